#pragma once

#include <span>

#include "api/explain.pb.h"
#include "engine/analysis/explain/explanation.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_explain(const CallContext& context, const v1::ExplainRequest& request,
                    v1::ExplainResponse& response);

void add_reasons(std::span<const analysis::Reason> reasons,
                 google::protobuf::RepeatedPtrField<v1::Reason>& out);

}  // namespace forebeat::service
