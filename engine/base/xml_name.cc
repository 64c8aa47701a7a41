#include "engine/base/xml_name.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"

namespace forebeat {
namespace {

constexpr bool may_start(char c) {
  const bool letter = lower_case(c) >= 'a' && lower_case(c) <= 'z';
  return letter || c == '_' || c == ':' || static_cast<unsigned char>(c) >= 0x80;
}

constexpr bool may_follow(char c) { return may_start(c) || is_digit(c) || c == '-' || c == '.'; }

// A graph asks this of millions of names.
constexpr std::array<bool, 256> kMayFollow = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = may_follow(static_cast<char>(byte));
  }
  return table;
}();

}  // namespace

bool is_xml_name(std::string_view text) {
  return !text.empty() && may_start(text.front()) &&
         std::ranges::all_of(text, [](unsigned char c) { return kMayFollow[c]; });
}

std::string to_xml_name(std::string_view text) {
  std::string name(text.empty() ? "_" : text);
  if (!may_start(name.front())) name.front() = '_';
  std::ranges::replace_if(name, [](char c) { return !may_follow(c); }, '.');
  return name;
}

}  // namespace forebeat
