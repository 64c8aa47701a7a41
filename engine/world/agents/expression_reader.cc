#include "engine/world/agents/expression_reader.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"
#include "engine/world/agents/filters.h"
#include "engine/yaml/yaml.h"

namespace forebeat::world::agents {
namespace {

using Kind = Expression::Kind;

constexpr std::size_t kMaxParts = 20'000;
constexpr std::size_t kMaxDepth = 20;
constexpr std::size_t kMaxTextBytes = 1000;

// In the order of Filter::Kind. The first two take no argument.
constexpr auto kFilters = std::to_array<std::string_view>(
    {"lower", "count", "word", "before", "after", "index", "lookup", "plus", "times"});

constexpr auto kTallyKeys =
    std::to_array<std::string_view>({"count", "rank", "least", "most", "among"});

Expression combined(Kind kind, Expression operand) {
  Expression result{.kind = kind};
  result.operands.push_back(std::move(operand));
  return result;
}

bool has_key(const YAML::Node& map, std::span<const std::string_view> keys) {
  return map.IsMap() && std::any_of(map.begin(), map.end(), [&](const auto& pair) {
           return std::ranges::count(keys, pair.first.Scalar()) > 0;
         });
}

// The words of a ${...}. A bar is a word, and so is anything in single quotes.
std::vector<std::string_view> tokens_of(std::string_view source, int line) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    std::size_t size = 1;
    if (source.front() == '\'') {
      size = source.find('\'', 1) + 1;
      if (size == 0) refuse_yaml(line, "invalid-value", "a quote in ${...} is not closed");
    } else if (source.front() != '|' && source.front() != ' ') {
      size = std::min(source.find_first_of(" |'"), source.size());
    }
    if (source.front() != ' ') tokens.push_back(source.substr(0, size));
    source.remove_prefix(size);
  }
  return tokens;
}

}  // namespace

bool is_keyword(std::string_view word) {
  return is_one_of(word, {"any", "not", "peer", "no_peer", "if", "then"}) ||
         std::ranges::count(kTallyKeys, word) > 0;
}

class ExpressionReader::Part {
 public:
  Part(ExpressionReader& reader, int line) : reader_(reader) {
    if (++reader.parts_ > kMaxParts) {
      refuse_over_limit("model-too-large", {.line = line},
                        "the model has more than the limit of 20,000 parts");
    }
    if (++reader.depth_ > kMaxDepth) {
      refuse_over_limit("model-too-large", {.line = line},
                        "the model is nested deeper than the limit of 20 levels");
    }
  }
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  Part(Part&&) = delete;
  Part& operator=(Part&&) = delete;
  ~Part() { --reader_.depth_; }

 private:
  ExpressionReader& reader_;
};

VariableId ExpressionReader::variable(std::string_view name, int line) const {
  const auto found = std::ranges::find(variables_, name, &Variable::name);
  if (found != variables_.end()) return static_cast<VariableId>(found - variables_.begin());
  std::vector<std::string_view> known;
  known.reserve(variables_.size());
  for (const Variable& each : variables_) known.push_back(each.name);
  refuse_yaml(line, "unknown-name",
              concat({"the model declares no '", abridged(name), "'", did_you_mean(name, known)}));
}

Operand ExpressionReader::operand(std::string_view token, int line) const {
  if (token.starts_with('\'')) return {.literal = std::string(token.substr(1, token.size() - 2))};
  if (number_in(token)) return {.literal = std::string(token)};
  return {.variable = variable(token, line)};
}

Piece ExpressionReader::substitution(std::string_view source, int line) const {
  const std::vector<std::string_view> tokens = tokens_of(source, line);
  auto token = tokens.begin();
  const auto take = [&](std::string_view what) {
    if (token != tokens.end() && *token != "|") return *token++;
    refuse_yaml(line, "invalid-value", concat({"${", abridged(source), "} lacks ", what}));
  };
  Piece piece{.source = operand(take("a name"), line)};
  while (token != tokens.end()) {
    if (*token++ != "|") {
      refuse_yaml(line, "invalid-value", concat({"${", abridged(source), "} lacks a '|'"}));
    }
    const std::string_view name = take("a filter");
    const auto* found = std::ranges::find(kFilters, name);
    if (found == kFilters.end()) {
      refuse_yaml(
          line, "unknown-name",
          concat({"there is no filter '", abridged(name), "'", did_you_mean(name, kFilters)}));
    }
    Filter& filter = piece.filters.emplace_back();
    filter.kind = static_cast<Filter::Kind>(found - kFilters.begin());
    if (filter.kind > Filter::Kind::kCount) filter.argument = operand(take("an argument"), line);
  }
  return piece;
}

Expression ExpressionReader::text(std::string_view text, int line) {
  if (text.size() > kMaxTextBytes) {
    refuse_over_limit("model-too-large", {.line = line},
                      "a text is longer than the limit of 1,000 bytes");
  }
  while (text.ends_with('\n')) text.remove_suffix(1);
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == '\x7f'; })) {
    refuse_yaml(line, "invalid-value", "a text must be one line, without control characters");
  }
  Expression result;
  while (!text.empty()) {
    const Part part(*this, line);
    const std::size_t opening = text.find("${");
    if (opening > 0) {
      result.pieces.push_back({.source = {.literal = std::string(text.substr(0, opening))}});
      text.remove_prefix(std::min(opening, text.size()));
      continue;
    }
    const std::size_t closing = text.find('}');
    if (closing == std::string_view::npos) {
      refuse_yaml(line, "invalid-value",
                  "a '${' is not closed; inside {...} or [...], quote the text");
    }
    result.pieces.push_back(substitution(text.substr(2, closing - 2), line));
    text.remove_prefix(closing + 1);
  }
  return result;
}

Expression ExpressionReader::value(const YAML::Node& node, int line) {
  const Part part(*this, line);
  if (node.IsNull()) return {};
  if (node.IsScalar()) return text(scalar_of(node, "a value", line), line_of(node));
  if (node.IsSequence()) return cases(node);
  return has_key(node, kTallyKeys) ? tally(node) : condition(node, line);
}

Expression ExpressionReader::cases(const YAML::Node& list) {
  constexpr auto kKeys = std::to_array<std::string_view>({"if", "then"});
  Expression result{.kind = Kind::kCases};
  for (std::size_t place = 0; place < list.size(); ++place) {
    const YAML::Node item = list[place];
    const int line = item.IsNull() ? line_of(list) : line_of(item);
    const bool is_case = has_key(item, kKeys);
    if (is_case ? entries_of(item, kKeys, "a case").size() < 2 : place + 1 < list.size()) {
      refuse_yaml(line, "missing-key", "every case but the last needs 'if' and 'then'");
    }
    result.operands.push_back(is_case ? condition(item["if"], line) : always_true());
    result.operands.push_back(is_case ? value(item["then"], line) : value(item, line));
  }
  return result;
}

Expression ExpressionReader::tally(const YAML::Node& map) {
  Expression result = combined(Kind::kText, always_true());
  bool has_among = false;
  const std::vector<YamlEntry> entries = entries_of(map, kTallyKeys, "a count");
  for (const YamlEntry& entry : entries) {
    if (entry.key == "least" || entry.key == "most") {
      result.kind = entry.key == "least" ? Kind::kLeast : Kind::kMost;
      result.variable = variable(scalar_of(entry.value, entry.key, entry.line), entry.line);
      continue;
    }
    result.operands.front() = condition(entry.value, entry.line);
    has_among |= entry.key == "among";
    if (entry.key != "among") result.kind = entry.key == "count" ? Kind::kCount : Kind::kRank;
  }
  const bool takes_among = result.kind == Kind::kLeast || result.kind == Kind::kMost;
  if (entries.size() != (takes_among && has_among ? 2U : 1U) || result.kind == Kind::kText) {
    refuse_yaml(line_of(map), "invalid-value",
                "write one of count, rank, least and most; only the last two take 'among'");
  }
  return result;
}

Expression ExpressionReader::condition(const YAML::Node& node, int line) {
  const Part part(*this, line);
  if (!node.IsMap()) {
    refuse_yaml(line, "invalid-value", "a condition must be written as {name: value}");
  }
  Expression result = always_true();
  std::set<std::string> seen;
  for (const auto& pair : node) {
    const int key_line = line_of(pair.first);
    const std::string key = scalar_of(pair.first, "a name", line);
    if (!seen.insert(key).second) {
      refuse_yaml(key_line, "repeated-key", concat({"a condition has '", key, "' twice"}));
    }
    result.operands.push_back(clause(key, pair.second, key_line));
  }
  return result;
}

Expression ExpressionReader::clause(const std::string& key, const YAML::Node& node, int line) {
  if (key == "not") return combined(Kind::kNot, condition(node, line));
  if (key == "peer") return combined(Kind::kPeer, condition(node, line));
  if (key == "no_peer") return combined(Kind::kNot, combined(Kind::kPeer, condition(node, line)));
  if (key != "any") return test(variable(key, line), node, line);
  if (!node.IsSequence()) refuse_yaml(line, "invalid-value", "'any' takes a list of conditions");
  Expression result{.kind = Kind::kAny};
  for (const YAML::Node& item : node) result.operands.push_back(condition(item, line));
  return result;
}

Expression ExpressionReader::test(VariableId subject, const YAML::Node& node, int line) {
  if (!node.IsMap()) return comparison(Kind::kIs, subject, node, line);
  constexpr auto kKeys = std::to_array<std::string_view>({"is", "not", "at_least", "below"});
  Expression result = always_true();
  for (const YamlEntry& entry : entries_of(node, kKeys, "a comparison")) {
    Kind kind = Kind::kIs;
    if (entry.key == "at_least") kind = Kind::kAtLeast;
    if (entry.key == "below") kind = Kind::kBelow;
    Expression part = comparison(kind, subject, entry.value, entry.line);
    result.operands.push_back(entry.key == "not" ? combined(Kind::kNot, std::move(part))
                                                 : std::move(part));
  }
  return result;
}

Expression ExpressionReader::comparison(Kind kind, VariableId subject, const YAML::Node& node,
                                        int line) {
  const Variable& variable = variables_[subject];
  const bool is_role = variable.kind == Variable::Kind::kFact &&
                       (variable.fact == Fact::kRole || variable.fact == Fact::kPlanned);
  Expression result{.kind = kind, .variable = subject};
  for (const YAML::Node& item : kind == Kind::kIs ? items_of(node) : std::vector{node}) {
    const Part part(*this, line);
    const bool missing = kind == Kind::kIs && item.IsNull();
    const std::string wanted = missing ? "" : scalar_of(item, variable.name, line);
    const bool plain = wanted.find("${") == std::string::npos;
    if (plain && kind != Kind::kIs && !number_in(wanted)) {
      refuse_yaml(line, "invalid-value", "'at_least' and 'below' take a number");
    }
    if (plain && is_role && !is_one_of(lower_case(wanted), {"stopped", "unpromoted", "promoted"})) {
      refuse_yaml(line, "invalid-value", "a role is stopped, unpromoted or promoted");
    }
    result.operands.push_back(text(wanted, line));
  }
  return result;
}

}  // namespace forebeat::world::agents
