#pragma once

#include <string>

#include "api/validate.pb.h"
#include "engine/analysis/validate/validate.h"
#include "service/frame/context.h"
#include "service/render/style.h"

namespace forebeat::service {

void handle_validate(const CallContext& context, const v1::ValidateRequest& request,
                     v1::ValidateResponse& response);

void to_proto(const analysis::Finding& finding, v1::Finding& out);

// The report for people, made from a response in FORMAT_JSON.
std::string text_of(const v1::ValidateResponse& response, Style style);

}  // namespace forebeat::service
