#pragma once

#include "absl/status/status.h"
#include "api/diff.pb.h"
#include "service/core/context.h"

namespace forebeat {

absl::Status handle_diff(const CallContext& context, const v1::DiffRequest& request,
                         v1::DiffResponse& response);

}  // namespace forebeat
