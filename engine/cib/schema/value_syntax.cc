#include "engine/cib/schema/value_syntax.h"

#include <algorithm>

#include "engine/base/values.h"

namespace forebeat::grammar {
namespace {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool starts_name(char c) {
  return (lower_case(c) >= 'a' && lower_case(c) <= 'z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool continues_name(char c) { return starts_name(c) || is_digit(c) || c == '-' || c == '.'; }

template <typename Allowed>
bool consists_of(std::string_view text, Allowed allowed) {
  return !text.empty() && std::all_of(text.begin(), text.end(), allowed);
}

bool is_integer(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return consists_of(text, is_digit);
}

bool is_device_list(std::string_view text) {
  return consists_of(text, [](char c) { return continues_name(c) || c == ','; }) &&
         !text.starts_with(',') && !text.ends_with(',') &&
         text.find(",,") == std::string_view::npos;
}

std::string_view intended_infinity(std::string_view value) {
  const bool negative = value.starts_with('-');
  if (negative || value.starts_with('+')) value.remove_prefix(1);
  if (!equals_ignoring_case(value, "INFINITY") && !equals_ignoring_case(value, "inf")) return {};
  return negative ? "-INFINITY" : "INFINITY";
}

}  // namespace

bool accepts(const AttributeRule& rule, std::string_view value) {
  value = trimmed(value);
  switch (rule.type) {
    case Type::kText:
    case Type::kReference:
      return true;
    case Type::kId:
      return consists_of(value, continues_name) && starts_name(value.front());
    case Type::kBoolean:
      return is_one_of(value, {"true", "false", "1", "0"});
    case Type::kScore:
      return is_integer(value) || is_one_of(value, {"INFINITY", "+INFINITY", "-INFINITY"});
    case Type::kInteger:
      return is_integer(value);
    case Type::kCount:
      return is_integer(value) && !value.starts_with('-');
    case Type::kKeyword:
      return std::ranges::find(rule.keywords, value) != rule.keywords.end();
    case Type::kDeviceList:
      return is_device_list(value);
    case Type::kPortRange:
      return consists_of(value, [](char c) { return is_digit(c) || c == '-'; });
  }
  return false;
}

std::string_view intended_value(const AttributeRule& rule, std::string_view value) {
  value = trimmed(value);
  if (rule.type == Type::kScore) return intended_infinity(value);
  if (rule.type == Type::kBoolean && parse_boolean(value)) return is_true(value) ? "true" : "false";
  for (const std::string_view keyword : rule.keywords) {
    if (equals_ignoring_case(value, keyword)) return keyword;
  }
  return {};
}

std::string expected_values(const AttributeRule& rule) {
  switch (rule.type) {
    case Type::kBoolean:
      return "true or false";
    case Type::kScore:
      return "a whole number, INFINITY or -INFINITY";
    case Type::kInteger:
      return "a whole number";
    case Type::kCount:
      return "a whole number that is not negative";
    case Type::kKeyword:
      return listed(rule.keywords, "or");
    case Type::kDeviceList:
      return "ids with commas, and no spaces, between them";
    case Type::kPortRange:
      return "a range such as 8000-8010";
    default:
      return "a name that begins with a letter and has no spaces or colons";
  }
}

std::string listed(const Words& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : concat({" ", conjunction, " "});
    text += words[i];
  }
  return text;
}

}  // namespace forebeat::grammar
