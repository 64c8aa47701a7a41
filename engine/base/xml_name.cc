#include "engine/base/xml_name.h"

#include <algorithm>

#include "engine/base/text.h"

namespace forebeat {
namespace {

constexpr bool may_start(char c) {
  const bool letter = lower_case(c) >= 'a' && lower_case(c) <= 'z';
  return letter || c == '_' || c == ':' || static_cast<unsigned char>(c) >= 0x80;
}

constexpr bool may_follow(char c) { return may_start(c) || is_digit(c) || c == '-' || c == '.'; }

}  // namespace

bool is_xml_name(std::string_view text) {
  return !text.empty() && may_start(text.front()) &&
         std::ranges::all_of(text, [](char c) { return may_follow(c); });
}

std::string to_xml_name(std::string_view text) {
  std::string name(text.empty() ? "_" : text);
  if (!may_start(name.front())) name.front() = '_';
  std::ranges::replace_if(name, [](char c) { return !may_follow(c); }, '.');
  return name;
}

}  // namespace forebeat
