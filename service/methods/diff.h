#pragma once

#include "api/diff.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_diff(const CallContext& context, const v1::DiffRequest& request,
                 v1::DiffResponse& response);

}  // namespace forebeat::service
