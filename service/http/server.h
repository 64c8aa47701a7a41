#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "service/runtime/runtime.h"

namespace forebeat::service {

// Listens where the runtime's configuration says, on threads of its own.
absl::StatusOr<std::unique_ptr<FrontEnd>> start_http(Runtime& runtime);

}  // namespace forebeat::service
