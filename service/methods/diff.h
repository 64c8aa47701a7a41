#pragma once

#include <span>

#include "api/diff.pb.h"
#include "service/frame/context.h"

namespace forebeat::analysis {
struct LaterHarm;
struct NodeLossChange;
struct ValueChange;
}  // namespace forebeat::analysis

namespace forebeat::service {

void add_values(std::span<const analysis::ValueChange> values,
                google::protobuf::RepeatedPtrField<v1::ValueChange>& out);

void to_proto(const analysis::NodeLossChange& loss, v1::NodeLossChange& out);
void to_proto(const analysis::LaterHarm& harm, v1::LaterHarm& out);

void handle_diff(const CallContext& context, const v1::DiffRequest& request,
                 v1::DiffResponse& response);

}  // namespace forebeat::service
