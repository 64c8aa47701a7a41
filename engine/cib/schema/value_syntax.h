#pragma once

#include <string>
#include <string_view>

#include "engine/cib/schema/grammar.h"

namespace forebeat::grammar {

// Whether the schema accepts this value of the attribute.
bool accepts(const AttributeRule& rule, std::string_view value);

// What a refused value can only have meant, as "Mandatory" for "mandatory". Empty if it is unclear.
std::string_view intended_value(const AttributeRule& rule, std::string_view value);

// What the attribute takes, for a message: "true or false".
std::string expected_values(const AttributeRule& rule);

// "a", "a or b", "a, b or c".
std::string listed(const Words& words, std::string_view conjunction);

}  // namespace forebeat::grammar
