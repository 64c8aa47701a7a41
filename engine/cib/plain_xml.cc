#include "engine/cib/plain_xml.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/text_arena.h"
#include "engine/cib/document_builder.h"

namespace forebeat {
namespace {

// Sixteen bytes, which GCC and Clang compare all at once. Those beyond ASCII are negative.
using Bytes = signed char __attribute__((vector_size(16)));

// Each of these takes a byte or Bytes.
constexpr auto kEndsName = [](auto c) {
  return ((c < 'a') | (c > 'z')) & ((c < 'A') | (c > 'Z')) & ((c < '0') | (c > ':')) & (c != '_') &
         (c != '-') & (c != '.');
};
constexpr auto kEndsPlainValue = [](auto c) {
  return (c < ' ') | (c == '"') | (c == '\'') | (c == '&') | (c == '<');
};
constexpr auto kEndsPlainComment = [](auto c) { return (c < ' ') | (c == '-'); };

constexpr auto kEntities = std::to_array<std::pair<std::string_view, char>>(
    {{"&quot;", '"'}, {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&apos;", '\''}});

int first_set_byte(std::uint64_t word) {
  return (std::endian::native == std::endian::little ? std::countr_zero(word)
                                                     : std::countl_zero(word)) /
         8;
}

// The methods that return a bool say whether the text was plain, and have then passed over it.
class Scanner {
 public:
  Scanner(std::string_view text, const ReadLimits& limits, int first_line)
      : at_(text.data()), end_(at_ + text.size()), limits_(limits), line_(first_line) {}

  std::optional<Document> read() && {
    if (!take(R"(<?xml version="1.0"?>)")) take(R"(<?xml version="1.0" encoding="UTF-8"?>)");
    for (skip_spaces(); at_ != end_; skip_spaces()) {
      if (!take("<")) return std::nullopt;
      const bool plain = take("/") ? end_tag() : (take("!--") ? comment() : start_tag());
      if (!plain) return std::nullopt;
    }
    if (!builder_.root_is_closed()) return std::nullopt;
    return std::move(builder_).finish();
  }

 private:
  [[gnu::always_inline]] bool take(std::string_view expected) {
    const bool found = static_cast<std::size_t>(end_ - at_) >= expected.size() &&
                       std::memcmp(at_, expected.data(), expected.size()) == 0;
    if (found) at_ += expected.size();
    return found;
  }

  template <typename Test>
  [[gnu::always_inline]] std::string_view take_until(const Test& ends) {
    const char* const start = at_;
    for (; end_ - at_ >= 16; at_ += 16) {
      Bytes bytes;
      std::memcpy(&bytes, at_, sizeof bytes);
      const auto [first, second] = std::bit_cast<std::array<std::uint64_t, 2>>(ends(bytes));
      if ((first | second) == 0) continue;
      at_ += first != 0 ? first_set_byte(first) : 8 + first_set_byte(second);
      return {start, at_};
    }
    while (at_ != end_ && !ends(static_cast<signed char>(*at_))) ++at_;
    return {start, at_};
  }

  // A carriage return without its line feed is left, as it would count as a line.
  [[gnu::always_inline]] bool skip_spaces() {
    const char* const start = at_;
    while (at_ != end_ && *at_ <= ' ') {
      if (take(" ") || take("\t")) continue;
      if (!take("\n") && !take("\r\n")) break;
      ++line_;
    }
    return at_ != start;
  }

  // Empty if there is none.
  [[gnu::always_inline]] std::string_view take_name() {
    return at_ == end_ || *at_ < 'A' ? std::string_view() : take_until(kEndsName);
  }

  bool start_tag() {
    const int line = line_;
    const std::string_view name = take_name();
    attributes_.clear();
    while (skip_spaces() && at_ != end_ && *at_ != '/' && *at_ != '>') {
      if (attributes_.size() == limits_.attributes_per_element || !attribute()) return false;
    }
    const bool is_empty = take("/");
    if (name.empty() || !take(">") || builder_.root_is_closed()) return false;
    if (builder_.depth() >= limits_.depth || ++elements_ > limits_.elements) return false;
    if (!builder_.open(name, attributes_, line)) return false;
    if (is_empty) builder_.close();
    return true;
  }

  bool attribute() {
    const std::string_view name = take_name();
    if (name.empty() || (!take("=\"") && !take("='"))) return false;
    const std::string_view quote(at_ - 1, 1);
    const std::string_view value = take_until(kEndsPlainValue);
    attributes_.push_back({name, value});
    return take(quote) || rest_of_value(quote, attributes_.back().value);
  }

  bool rest_of_value(std::string_view quote, std::string_view& value) {
    std::string decoded(value);
    while (!take(quote)) {
      if (take("'") || take("\"")) {
        decoded += at_[-1];
      } else if (!entity(decoded)) {
        return false;
      }
      decoded += take_until(kEndsPlainValue);
    }
    value = decoded_.keep(decoded);
    return true;
  }

  bool entity(std::string& decoded) {
    for (const auto& [written, meant] : kEntities) {
      if (!take(written)) continue;
      decoded += meant;
      return true;
    }
    return false;
  }

  bool end_tag() {
    if (builder_.depth() == 0 || !take(builder_.innermost().name()) || !take(">")) return false;
    builder_.close();
    return true;
  }

  bool comment() {
    const char* const start = at_;
    for (take_until(kEndsPlainComment); !take("--"); take_until(kEndsPlainComment)) {
      if (take("\n")) {
        ++line_;
      } else if (!take("-") && !take("\t")) {
        return false;
      }
    }
    builder_.comment({start, at_ - 2});
    return take(">");
  }

  const char* at_;
  const char* const end_;
  const ReadLimits limits_;
  int line_;
  std::size_t elements_ = 0;
  std::vector<NameValue> attributes_;
  TextArena decoded_;
  DocumentBuilder builder_;
};

}  // namespace

std::optional<Document> read_plain_xml(std::string_view text, const ReadLimits& limits,
                                       int first_line) {
  return Scanner(text, limits, first_line).read();
}

}  // namespace forebeat
