#pragma once

#include <absl/synchronization/mutex.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>

namespace forebeat::service {

// Sets up gRPC for this process, as a client or a server. Call it before any other use of gRPC.
inline void prepare_grpc(gpr_log_func log) {
  // These two would write plain text to standard error, and may quote what the peer sent.
  google::protobuf::SetLogHandler(nullptr);
  gpr_set_log_function(log);
  // Debian's Abseil has its debugging aid on, which puts every lock of gRPC behind a global one
  // and aborts the process on a suspicion.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
}

}  // namespace forebeat::service
