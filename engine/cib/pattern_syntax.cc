#include "engine/cib/pattern_syntax.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/values.h"

namespace forebeat {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kLongestPattern = 10'000;
constexpr std::int64_t kLargestBound = 32'767;

constexpr std::array<std::string_view, 12> kClasses = {"alnum", "alpha", "blank", "cntrl",
                                                       "digit", "graph", "lower", "print",
                                                       "punct", "space", "upper", "xdigit"};

// GNU's escapes, other than those that have no equivalent.
constexpr std::array<std::pair<char, std::string_view>, 4> kClassEscapes = {
    {{'w', "\\w"}, {'W', "\\W"}, {'s', "[[:space:]]"}, {'S', "[^[:space:]]"}}};
constexpr std::array<std::pair<char, std::string_view>, 4> kAnchorEscapes = {
    {{'b', "\\b"}, {'B', "\\B"}, {'`', "^"}, {'\'', "$"}}};

std::string literal(char c) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  const auto byte = static_cast<unsigned char>(c);
  return {'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
}

// Each method consumes one construct, and returns whether it is valid.
class Translator {
 public:
  explicit Translator(std::string_view text) : rest_(text) {}

  std::optional<TranslatedPattern> translate() {
    while (!rest_.empty()) {
      if (!construct()) return std::nullopt;
    }
    if (!open_groups_.empty()) return std::nullopt;
    return TranslatedPattern{std::move(out_), unsupported_};
  }

 private:
  struct BracketItem {
    std::string syntax;
    std::optional<unsigned char> byte;  // Set if the item can bound a range.
  };

  char next() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    next();
    return true;
  }

  bool construct() {
    const char c = next();
    switch (c) {
      case '(':
        open_groups_.push_back(out_.size());
        return unrepeatable("(");
      case ')':
        return close_group();
      case '|':
      case '^':
      case '$':
        return unrepeatable({&c, 1});
      case '*':
      case '+':
      case '?':
        return repeat({&c, 1});
      case '{':
        return bounds();
      case '[':
        return bracket();
      case '\\':
        return !rest_.empty() && escape(next());
      case '.':
        return atom(".");
      default:
        return atom(literal(c));
    }
  }

  bool atom(std::string_view syntax) {
    atom_start_ = out_.size();
    out_ += syntax;
    return true;
  }

  bool unrepeatable(std::string_view syntax) {
    atom_start_ = kNowhere;
    out_ += syntax;
    return true;
  }

  bool close_group() {
    if (open_groups_.empty()) return atom(literal(')'));
    atom_start_ = open_groups_.back();
    open_groups_.pop_back();
    ++closed_groups_;
    out_ += ')';
    return true;
  }

  // The wrapping makes a+? a repeat of a repeat, where RE2 would see a lazy one.
  bool repeat(std::string_view syntax) {
    if (atom_start_ == kNowhere) return false;
    out_.insert(atom_start_, "(?:").append(")").append(syntax);
    return true;
  }

  std::optional<std::int64_t> bound() {
    if (rest_.empty() || !is_digit(rest_.front())) return std::nullopt;
    return take_integer(rest_);
  }

  bool bounds() {
    const std::optional<std::int64_t> first = bound();
    const bool has_comma = take(',');
    const std::optional<std::int64_t> most = has_comma ? bound() : first;
    const std::int64_t least = first.value_or(0);
    if (!take('}') || (!first && !has_comma)) return false;
    if (most.value_or(least) < least || most.value_or(least) > kLargestBound) return false;
    return repeat(
        concat({"{", std::to_string(least), ",", most ? std::to_string(*most) : "", "}"}));
  }

  bool escape(char c) {
    if (c >= '1' && c <= '9') {
      unsupported_ = "back-references are unsupported";
      return c - '0' <= closed_groups_ && atom("");
    }
    if (c == '<' || c == '>') {
      unsupported_ = R"(\< and \> are unsupported; use \b)";
      return unrepeatable("");
    }
    for (const auto& [letter, syntax] : kClassEscapes) {
      if (c == letter) return atom(syntax);
    }
    for (const auto& [letter, syntax] : kAnchorEscapes) {
      if (c == letter) return unrepeatable(syntax);
    }
    return atom(literal(c));
  }

  bool bracket() {
    std::string syntax = take('^') ? "[^" : "[";
    for (bool first = true; first || !take(']'); first = false) {
      // A hyphen stands for itself only at either end.
      if (!first && rest_.starts_with('-') && !rest_.starts_with("-]")) return false;
      const std::optional<BracketItem> low = bracket_item();
      if (!low) return false;
      syntax += low->syntax;
      if (rest_.starts_with("-]") || !take('-')) continue;
      const std::optional<BracketItem> high = bracket_item();
      if (!high || !low->byte || !high->byte || *high->byte < *low->byte) return false;
      syntax.append("-").append(high->syntax);
    }
    return atom(syntax + "]");
  }

  // A byte, [:class:], [.x.] or [=x=]. A backslash is an ordinary byte here.
  std::optional<BracketItem> bracket_item() {
    if (rest_.empty()) return std::nullopt;
    const char c = next();
    if (c != '[' || rest_.find_first_of(":.=") != 0) return BracketItem{literal(c), c};
    const char kind = next();
    const std::size_t end = rest_.find(std::string{kind, ']'});
    if (end == kNowhere) return std::nullopt;
    const std::string_view name = rest_.substr(0, end);
    rest_.remove_prefix(end + 2);
    if (kind == ':') {
      if (std::find(kClasses.begin(), kClasses.end(), name) == kClasses.end()) return std::nullopt;
      return BracketItem{concat({"[:", name, ":]"})};
    }
    if (name.size() != 1) return std::nullopt;
    if (kind == '=') return BracketItem{literal(name[0])};
    return BracketItem{literal(name[0]), name[0]};
  }

  std::string_view rest_;
  std::string out_;
  std::string_view unsupported_;
  std::size_t atom_start_ = kNowhere;  // In out_: what a repeat would apply to.
  std::vector<std::size_t> open_groups_;
  int closed_groups_ = 0;
};

}  // namespace

std::optional<TranslatedPattern> translate_pattern(std::string_view text) {
  if (text.size() > kLongestPattern) {
    return TranslatedPattern{.unsupported = "it is longer than the limit of 10000 bytes"};
  }
  return Translator(text).translate();
}

}  // namespace forebeat
