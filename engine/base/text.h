#pragma once

#include <cstring>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace forebeat {

// Text that may be absent. An empty value is a value.
using MaybeText = std::optional<std::string_view>;

// Case means ASCII case throughout.
std::string lower_case(std::string_view text);
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Absent text equals nothing.
constexpr bool equals_ignoring_case(MaybeText a, std::string_view b) {
  if (!a || a->size() != b.size()) return false;
  for (std::size_t i = 0; i < b.size(); ++i) {
    if ((*a)[i] != b[i] && lower_case((*a)[i]) != lower_case(b[i])) return false;
  }
  return true;
}

// The same as ==. Names are so short that a call of memcmp would take most of the time.
[[gnu::always_inline]] inline bool same_name(std::string_view a, std::string_view b) {
  const std::size_t size = b.size();
  if (a.size() != size) return false;
  const auto same = [&](std::size_t at, std::size_t bytes) {
    return std::memcmp(a.data() + at, b.data() + at, bytes) == 0;
  };
  if (size < 4) {
    return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
  }
  if (size < 8) return same(0, 4) && same(size - 4, 4);
  for (std::size_t at = 0; at + 8 < size; at += 8) {
    if (!same(at, 8)) return false;
  }
  return same(size - 8, 8);
}

// Orders bytes as if lower-cased. Returns <0, 0 or >0.
int compare_ignoring_case(std::string_view a, std::string_view b);

// Orders node names: case is ignored and runs of digits count as numbers. Returns <0, 0 or >0.
int compare_naturally(std::string_view a, std::string_view b);

std::string concat(std::initializer_list<std::string_view> pieces);

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (text == word) return true;
  }
  return false;
}

// The text, or its beginning and "..." if it is too long for a message.
std::string abridged(std::string_view text);

// Appends `text` as the value of an XML attribute, escaped the way Pacemaker does.
void append_xml_escaped(std::string& out, std::string_view text);

// The candidate that `typed` is most likely a slip for, if any is close enough.
MaybeText nearest_name(std::string_view typed, std::span<const std::string_view> candidates);

}  // namespace forebeat
