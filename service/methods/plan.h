#pragma once

#include "absl/status/status.h"
#include "api/plan.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

absl::Status handle_plan(const CallContext& context, const v1::PlanRequest& request,
                         v1::PlanResponse& response);

}  // namespace forebeat::service
