#pragma once

#include "engine/base/parallel_for.h"
#include "service/frame/context.h"

namespace forebeat::service {

// Works on the calling thread and on as many more as the request may use. An exception from the
// work is thrown again on the calling thread.
Executor executor_for(const CallContext& context);

}  // namespace forebeat::service
