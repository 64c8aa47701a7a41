#pragma once

#include <string>
#include <string_view>

#include "api/explain.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

std::string text_of(const v1::ExplainResponse& explanation, Style style);

// A line for each link, indented below what it causes.
std::string reasons_text(const google::protobuf::RepeatedPtrField<v1::Reason>& reasons,
                         std::string_view indent, Style style);

}  // namespace forebeat::service
