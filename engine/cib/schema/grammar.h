#pragma once

#include "engine/base/release.h"

// Schema pacemaker-4.0, and what schema 3 has besides, as data.

#include <cstdint>
#include <string_view>
#include <vector>

namespace forebeat::grammar {

using Words = std::vector<std::string_view>;

enum class Type : std::uint8_t {
  kText,
  kId,         // Unique in the configuration.
  kReference,  // To an id.
  kBoolean,
  kScore,
  kInteger,
  kCount,
  kKeyword,
  kDeviceList,
  kPortRange,
};

struct AttributeRule {
  std::string_view name;
  Type type = Type::kText;
  Words keywords;
};

// The attributes, and the children in angle brackets, that go together.
struct Form {
  Words required;
  Words optional;
};

// Of the names in any of the forms, an element must have exactly what one form allows.
using Choice = std::vector<Form>;

struct ElementRule {
  std::string_view name;
  std::vector<AttributeRule> attributes;
  Words required_attributes;
  Words repeatable_children;
  Words single_children;
  Words needs_one_of;  // Among its children.
  std::vector<Choice> choices;
  bool may_be_reference = false;  // Whether it may have an id-ref instead of all else.
};

// Null for an unknown element.
const ElementRule* find_rule(std::string_view name, const Release& release = {});

}  // namespace forebeat::grammar
