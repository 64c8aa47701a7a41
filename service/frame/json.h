#pragma once

// Protobuf's JSON mapping, as every transport and the command line use it.

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

namespace forebeat::service {

// Fields at their default are printed too, so that readers need no schema. Ends in a line break,
// and has no other unless it is `indented`.
std::string to_json(const google::protobuf::Message& message, bool indented = false);

// A Refusal names the field or the line, and never quotes a value.
void parse_json(std::string_view text, google::protobuf::Message& message);

}  // namespace forebeat::service
