#pragma once

#include "api/schedule.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_schedule(const CallContext& context, const v1::ScheduleRequest& request,
                     v1::ScheduleResponse& response);

}  // namespace forebeat::service
