#include "engine/base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

namespace forebeat {
namespace {

int compare_letters(char a, char b) {
  return static_cast<unsigned char>(lower_case(a)) - static_cast<unsigned char>(lower_case(b));
}

int compare_sizes(std::size_t a, std::size_t b) { return a < b ? -1 : static_cast<int>(a > b); }

std::string_view take_digits(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && is_digit(text[size])) ++size;
  const std::string_view digits = text.substr(0, size);
  text.remove_prefix(size);
  return digits;
}

// By value, and then the one with fewer leading zeros first.
int compare_digit_runs(std::string_view a, std::string_view b) {
  const std::string_view a_value = a.substr(std::min(a.find_first_not_of('0'), a.size()));
  const std::string_view b_value = b.substr(std::min(b.find_first_not_of('0'), b.size()));
  if (a_value.size() != b_value.size()) return compare_sizes(a_value.size(), b_value.size());
  if (a_value != b_value) return a_value.compare(b_value);
  return compare_sizes(a.size(), b.size());
}

// Takes one byte, or a vector of them.
template <typename Bytes>
constexpr auto needs_escape(Bytes c) {
  return c < 0x20 || c == 0x7f || c == '<' || c == '>' || c == '&' || c == '"';
}

constexpr std::array<bool, 256> kNeedsEscape = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = needs_escape(byte);
  return table;
}();

// The length of the start of `text` that needs no escape. The lists in notifications run to
// kilobytes, so whole blocks are tested first.
std::size_t plain_length(std::string_view text) {
  using Block = unsigned char __attribute__((vector_size(16)));
  std::size_t length = 0;
  for (Block block; length + sizeof block <= text.size(); length += sizeof block) {
    std::memcpy(&block, text.data() + length, sizeof block);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(needs_escape(block));
    if ((low | high) != 0) break;
  }
  while (length < text.size() && !kNeedsEscape[static_cast<unsigned char>(text[length])]) ++length;
  return length;
}

void append_escape(std::string& out, unsigned char c) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  switch (c) {
    case '<':
      out += "&lt;";
      break;
    case '>':
      out += "&gt;";
      break;
    case '&':
      out += "&amp;";
      break;
    case '"':
      out += "&quot;";
      break;
    default:
      out += {'&', '#', 'x', kHexDigits[c >> 4], kHexDigits[c & 15], ';'};
  }
}

bool same_letter(char a, char b) {
  const auto folded = [](char c) { return c == '_' ? '-' : lower_case(c); };
  return folded(a) == folded(b);
}

// Insertions, deletions, changes and swaps of neighbours. Case, and _ for -, cost nothing.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = lower_case(c);
  return lowered;
}

int compare_ignoring_case(std::string_view a, std::string_view b) {
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (const int order = compare_letters(a[i], b[i])) return order;
  }
  return compare_sizes(a.size(), b.size());
}

int compare_naturally(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (is_digit(a.front()) && is_digit(b.front())) {
      if (const int order = compare_digit_runs(take_digits(a), take_digits(b))) return order;
      continue;
    }
    if (const int order = compare_letters(a.front(), b.front())) return order;
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  return compare_sizes(a.size(), b.size());
}

std::string concat(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  std::string joined(size, '\0');
  char* end = joined.data();
  for (const std::string_view piece : pieces) end = std::ranges::copy(piece, end).out;
  return joined;
}

std::string abridged(std::string_view text) {
  std::size_t size = 120;
  if (text.size() <= size) return std::string(text);
  const auto continues_character = [](char c) { return (c & 0xC0) == 0x80; };
  while (size > 0 && continues_character(text[size])) --size;
  return concat({text.substr(0, size), "..."});
}

void append_xml_escaped(std::string& out, std::string_view text) {
  for (;;) {
    const std::size_t length = plain_length(text);
    out += text.substr(0, length);
    if (length == text.size()) return;
    append_escape(out, text[length]);
    text.remove_prefix(length + 1);
  }
}

MaybeText nearest_name(std::string_view typed, std::span<const std::string_view> candidates) {
  constexpr std::size_t kLongestName = 200;
  if (typed.size() > kLongestName) return std::nullopt;
  // One slip is allowed in a short name, and two in a long one.
  std::size_t to_beat =
      1 + static_cast<std::size_t>(typed.size() >= 3) + static_cast<std::size_t>(typed.size() >= 8);
  MaybeText nearest;
  for (const std::string_view candidate : candidates) {
    const std::size_t longer = std::max(typed.size(), candidate.size());
    if (longer - std::min(typed.size(), candidate.size()) >= to_beat) continue;
    if (const std::size_t distance = edit_distance(typed, candidate); distance < to_beat) {
      to_beat = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace forebeat
