#pragma once

#include "api/plan.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_plan(const CallContext& context, const v1::PlanRequest& request,
                 v1::PlanResponse& response);

}  // namespace forebeat::service
