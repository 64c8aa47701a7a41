#pragma once

#include "api/fix.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_fix(const CallContext& context, const v1::FixRequest& request,
                v1::FixResponse& response);

}  // namespace forebeat::service
