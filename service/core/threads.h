#pragma once

#include "engine/analysis/settle/executor.h"
#include "service/core/context.h"

namespace forebeat {

// Works on the calling thread and on as many more as the request may use. An exception from the
// work is thrown again on the calling thread.
Executor executor_for(const CallContext& context);

}  // namespace forebeat
