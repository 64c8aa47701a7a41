#pragma once

#include "absl/status/status.h"
#include "api/diff.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

absl::Status handle_diff(const CallContext& context, const v1::DiffRequest& request,
                         v1::DiffResponse& response);

}  // namespace forebeat::service
