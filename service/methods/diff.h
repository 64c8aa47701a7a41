#pragma once

#include "api/diff.pb.h"
#include "service/frame/context.h"

namespace forebeat::analysis {
struct NodeLossChange;
}  // namespace forebeat::analysis

namespace forebeat::service {

void to_proto(const analysis::NodeLossChange& loss, v1::NodeLossChange& out);

void handle_diff(const CallContext& context, const v1::DiffRequest& request,
                 v1::DiffResponse& response);

}  // namespace forebeat::service
