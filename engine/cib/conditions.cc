#include "engine/cib/conditions.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <string>

#include "engine/base/rules.h"

namespace forebeat {
namespace {

// Which outcomes of a comparison an operation accepts.
struct Comparison {
  std::string_view name;
  bool less;
  bool equal;
  bool greater;

  bool orders() const { return less != greater; }
  bool accepts(int order) const {
    if (order == 0) return equal;
    return order < 0 ? less : greater;
  }
};

constexpr std::array<Comparison, 6> kComparisons = {{{"eq", false, true, false},
                                                     {"ne", true, false, true},
                                                     {"lt", true, false, false},
                                                     {"lte", true, true, false},
                                                     {"gt", false, false, true},
                                                     {"gte", false, true, true}}};

const Comparison* find_comparison(MaybeText operation) {
  for (const Comparison& comparison : kComparisons) {
    if (equals_ignoring_case(operation, comparison.name)) return &comparison;
  }
  return nullptr;
}

// Pacemaker takes a zero that is written with anything else, such as -0, for an underflow.
std::optional<double> parse_number(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(terminated.c_str(), &end);
  const std::string_view used(terminated.c_str(), end);
  if (used.empty() || errno == ERANGE) return std::nullopt;
  if (number == 0 && used.find_first_not_of("0.eE") != std::string_view::npos) return std::nullopt;
  return number;
}

// What does not parse is compared as text.
template <typename Parse>
int compare_parsed(std::string_view left, std::string_view right, Parse parse) {
  const auto a = parse(left);
  const auto b = parse(right);
  if (!a || !b) return compare_ignoring_case(left, right);
  return static_cast<int>(*a > *b) - static_cast<int>(*a < *b);
}

std::string_view default_type(const Comparison& comparison, MaybeText left, MaybeText right) {
  if (!comparison.orders()) return "string";
  const auto has_dot = [](MaybeText text) {
    return text && text->find('.') != std::string_view::npos;
  };
  return has_dot(left) || has_dot(right) ? "number" : "integer";
}

std::optional<int> compare_as(std::string_view type, std::string_view left, std::string_view right,
                              const Release& release) {
  if (equals_ignoring_case(type, "string")) return compare_ignoring_case(left, right);
  if (equals_ignoring_case(type, "integer")) return compare_parsed(left, right, parse_integer);
  if (equals_ignoring_case(type, "number")) return compare_parsed(left, right, parse_number);
  if (!equals_ignoring_case(type, "version")) return std::nullopt;
  if (!release.has(Rule::kStricterParsing)) return compare_versions(left, right);
  return compare_versions(left.empty() ? "0" : left, right.empty() ? "0" : right);
}

MaybeText look_up(const NameValues* table, std::string_view name) {
  return table != nullptr ? table->find(name) : std::nullopt;
}

bool compares(const Element& expression, MaybeText left, const RuleInput& input,
              const Release& release, Diagnostics& diagnostics) {
  const Comparison* const comparison = find_comparison(expression.attribute("operation"));
  if (comparison == nullptr) {
    return reject_condition(expression, "its operation is unknown", diagnostics);
  }
  MaybeText right = expression.attribute("value");
  if (right == "" && release.has(Rule::kEmptyValueIsAbsent)) right.reset();
  if (!right && !release.has(Rule::kLenientRules)) {
    return reject_condition(expression, "it has no value to compare with", diagnostics);
  }
  const auto named_in = [&](const NameValues* table) {
    const MaybeText found = right ? look_up(table, *right) : std::nullopt;
    return found || !release.has(Rule::kValueSourceNeedsPattern) ? found : right;
  };

  const MaybeText source = expression.attribute("value-source");
  if (equals_ignoring_case(source, "param")) {
    right = named_in(input.parameters);
  } else if (equals_ignoring_case(source, "meta")) {
    right = named_in(input.meta_attributes);
  } else if (source && !equals_ignoring_case(source, "literal")) {
    return reject_condition(expression, "its value-source is unknown", diagnostics);
  }

  const MaybeText type = expression.attribute("type");
  const std::optional<int> order = compare_as(type ? *type : default_type(*comparison, left, right),
                                              left.value_or(""), right.value_or(""), release);
  if (!order) return reject_condition(expression, "its type is unknown", diagnostics);
  if (left && right) return comparison->accepts(*order);
  return !comparison->orders() && comparison->accepts(left || right ? 1 : 0);
}

}  // namespace

bool attribute_expression_passes(const Element& expression, const RuleInput& input,
                                 const Release& release, Diagnostics& diagnostics) {
  const MaybeText name = expression.attribute("attribute");
  if (!name) return reject_condition(expression, "it names no attribute", diagnostics);
  if (release.has(Rule::kExpressionNeedsNode) &&
      (input.node_attributes == nullptr || name == "#role")) {
    return false;
  }
  const MaybeText left =
      input.submatches.empty()
          ? look_up(input.node_attributes, *name)
          : look_up(input.node_attributes, expand_submatches(*name, input.submatches));

  const MaybeText operation = expression.attribute("operation");
  const bool wants_defined = equals_ignoring_case(operation, "defined");
  if (!wants_defined && !equals_ignoring_case(operation, "not_defined")) {
    return compares(expression, left, input, release, diagnostics);
  }
  if (expression.attribute("value") && !release.has(Rule::kLenientRules)) {
    return reject_condition(expression, "defined and not_defined take no value", diagnostics);
  }
  return left.has_value() == wants_defined;
}

bool resource_expression_passes(const Element& expression, const Agent& agent,
                                const Release& release) {
  if (release.has(Rule::kProviderMustMatch) && agent.provider != expression.attribute("provider")) {
    return false;
  }
  const auto matches = [&](std::string_view attribute, MaybeText actual) {
    const MaybeText wanted = expression.attribute(attribute);
    return !wanted || wanted == actual;
  };
  return matches("class", agent.standard) && matches("provider", agent.provider) &&
         matches("type", agent.type);
}

bool operation_expression_passes(const Element& expression, const RuleInput& input,
                                 Diagnostics& diagnostics) {
  const MaybeText name = expression.attribute("name");
  if (!name) return reject_condition(expression, "it names no operation", diagnostics);
  const MaybeText interval_text = expression.attribute("interval");
  const std::optional<IntervalMs> interval = parse_interval(interval_text);
  if (!interval) return reject_condition(expression, "its interval is invalid", diagnostics);
  return name == input.operation && (!interval_text || interval == input.interval);
}

bool reject_condition(const Element& condition, std::string_view fault, Diagnostics& diagnostics) {
  diagnostics.error(
      "invalid-rule", condition.source(),
      concat({condition.name(), " ", condition.id(), " never passes because ", fault}));
  return false;
}

std::string expand_submatches(std::string_view text, std::span<const std::string_view> submatches) {
  if (submatches.empty()) return std::string(text);
  std::string expanded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%' || i + 1 == text.size() || !is_digit(text[i + 1])) {
      expanded += text[i];
    } else if (const std::size_t group = text[++i] - '0'; group < submatches.size()) {
      expanded += submatches[group];
    }
  }
  return expanded;
}

}  // namespace forebeat
