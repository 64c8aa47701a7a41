#pragma once

#include "api/validate.pb.h"
#include "engine/analysis/validate/validate.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_validate(const CallContext& context, const v1::ValidateRequest& request,
                     v1::ValidateResponse& response);

void to_proto(const analysis::Finding& finding, v1::Finding& out);

}  // namespace forebeat::service
