#pragma once

// Query parameters, which stand for the fields of a request.

#include <string_view>
#include <vector>

#include "service/frame/method.h"

namespace forebeat::service {

// The fields that lead from a request to one of its values.
using FieldPath = std::vector<const google::protobuf::FieldDescriptor*>;

// The parameter that starts another element of a list of messages, such as a scenario's steps.
inline constexpr std::string_view kNextStep = "then";

// What a query can set. Each parameter is named after the last field of its path.
std::vector<FieldPath> query_parameters(const google::protobuf::Descriptor& request);

// Whether the request has steps, and so takes kNextStep.
bool has_steps(const google::protobuf::Descriptor& request);

// Adds to repeated fields, and sets the others. Throws a Refusal.
void apply_query(std::string_view query, Message& request);

}  // namespace forebeat::service
