#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "service/runtime/runtime.h"

namespace forebeat::service {

// Listens where the runtime's configuration says, on threads of its own, with the standard health
// and reflection services beside the runtime's methods.
absl::StatusOr<std::unique_ptr<FrontEnd>> start_grpc(Runtime& runtime);

}  // namespace forebeat::service
