#include "engine/shells/rules.h"

#include <string>

#include "engine/base/words.h"

namespace forebeat::shells {
namespace {

// Counts parentheses and changes between "and" and "or", each of which nests a rule.
constexpr int kMostNestings = 100;

bool is_comparison(std::string_view word) {
  return is_one_of(word, {"lt", "gt", "lte", "gte", "eq", "ne"});
}

bool is_type(std::string_view word) {
  return is_one_of(word, {"string", "integer", "number", "version"});
}

class RuleReader {
 public:
  RuleReader(Draft& draft, Language language, Words& words)
      : draft_(draft), language_(language), words_(words) {}

  // Neither operator binds more tightly: "a or b and c" is "(a or b) and c".
  void read(Item& rule) {
    read_operand(rule);
    std::string joiner;
    while (is_one_of(keyword(), {"and", "or"})) {
      if (!joiner.empty() && joiner != keyword()) {
        if (language_ == Language::kCrm) refuse_at(words_.line(), "a rule cannot mix and with or");
        const std::vector<Item*> operands = rule.each();
        Item& inner = nest(rule);
        draft_.set_all(inner, {{"boolean-op", joiner}});
        for (Item* operand : operands) draft_.move(*operand, inner);
      }
      joiner = lower_case(words_.take(""));
      read_operand(rule);
    }
    if (!joiner.empty()) draft_.set_all(rule, {{"boolean-op", joiner}});
  }

 private:
  std::string keyword(std::size_t ahead = 0) const { return lower_case(words_.peek(ahead)); }

  Item& nest(Item& rule) {
    if (++nestings_ > kMostNestings) {
      refuse_at(words_.line(), "a rule has more than the limit of 100 rules inside it");
    }
    return draft_.add_named(rule, "rule", {}, concat({rule.id(), "-rule"}), words_.line());
  }

  Item& add(Item& parent, std::string_view name, std::string_view ending, const Pairs& attributes) {
    Item& item = draft_.add_named(parent, name, {}, concat({parent.id(), ending}), words_.line());
    draft_.set_all(item, attributes);
    return item;
  }

  void read_operand(Item& rule) {
    const std::string first = keyword();
    const bool compares = is_comparison(keyword(1));
    if (words_.skip("(")) {
      read(nest(rule));
      words_.expect(")");
    } else if (first == "defined" || first == "not_defined") {
      words_.take("");
      add(rule, "expression", "-expr",
          {{"attribute", words_.take("an attribute")}, {"operation", first}});
    } else if (first == "date-spec" || (first == "date" && !is_one_of(keyword(1), {"eq", "ne"}))) {
      read_date(add(rule, "date_expression", "-expr", {}));
    } else if (first == "resource" && !compares) {
      read_agent_test(rule);
    } else if (first == "op" && !compares) {
      words_.take("");
      Item& test = add(rule, "op_expression", "-op", {{"name", words_.take_name("an operation")}});
      draft_.set_all(test, words_.take_pairs_named({"interval"}));
    } else {
      read_comparison(rule);
    }
  }

  void read_comparison(Item& rule) {
    Item& test = add(rule, "expression", "-expr", {{"attribute", words_.take_name("a condition")}});
    // crm has the type before the operator, as in "number:lt", and pcs after it.
    const std::string typed = keyword();
    const std::size_t colon = typed.find(':');
    std::string type = colon == std::string::npos ? "" : typed.substr(0, colon);
    const std::string operation = typed.substr(colon + 1);
    if (!is_comparison(operation)) words_.refuse_expected("lt, gt, lte, gte, eq or ne");
    words_.take("");
    if (language_ == Language::kPcs && is_type(keyword()) && words_.left() > 1 &&
        !is_one_of(keyword(1), {"and", "or", ")"})) {
      type = lower_case(words_.take(""));
    }
    std::string value = words_.take("a value");
    for (const std::string source : {"literal", "param", "meta"}) {
      if (language_ != Language::kCrm || !value.starts_with(source + "{") || !value.ends_with('}'))
        continue;
      draft_.set_all(test, {{"value-source", source}});
      value = value.substr(source.size() + 1, value.size() - source.size() - 2);
    }
    draft_.set_all(test, {{"operation", operation}, {"value", value}});
    if (!type.empty()) draft_.set_all(test, {{"type", type}});
  }

  // "resource ocf::Dummy".
  void read_agent_test(Item& rule) {
    words_.take("");
    Item& test = add(rule, "rsc_expression", "-rsc", {});
    const std::string agent = words_.take("an agent");
    std::string_view rest = agent;
    for (const char* name : {"class", "provider", "type"}) {
      const std::string_view part =
          name == std::string_view("type") ? rest : rest.substr(0, rest.find(':'));
      if (!part.empty()) draft_.set_all(test, {{name, std::string(part)}});
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
  }

  Pairs take_date_fields() {
    return words_.take_pairs_named({"years", "months", "weeks", "days", "hours", "minutes",
                                    "seconds", "monthdays", "weekdays", "yeardays", "yearsdays",
                                    "weekyears", "moon"});
  }

  void read_date(Item& date) {
    const bool is_spec = lower_case(words_.take("")) == "date-spec";
    const std::string operation = is_spec ? "spec" : lower_case(words_.take("lt, gt, in or spec"));
    if (operation == "spec" || operation == "date_spec") {
      draft_.set_all(date, {{"operation", "date_spec"}});
      add(date, "date_spec", "-datespec", take_date_fields());
    } else if (operation == "lt" || operation == "gt") {
      draft_.set_all(date, {{"operation", operation},
                            {operation == "lt" ? "end" : "start", words_.take_name("a date")}});
    } else if (operation == "in" || operation == "in_range") {
      draft_.set_all(date, {{"operation", "in_range"}});
      read_range(date);
    } else {
      refuse_at(words_.line(), "date must be followed by lt, gt, in_range or spec");
    }
  }

  void read_range(Item& date) {
    if (words_.at_pair()) {
      draft_.set_all(date, words_.take_pairs_named({"start", "end"}));
    } else {
      if (!words_.at({"to"})) draft_.set_all(date, {{"start", words_.take("a date")}});
      words_.expect("to");
      if (!words_.skip("duration")) return draft_.set_all(date, {{"end", words_.take("a date")}});
    }
    const Pairs duration = take_date_fields();
    if (!duration.empty()) add(date, "duration", "-duration", duration);
  }

  Draft& draft_;
  Language language_;
  Words& words_;
  int nestings_ = 0;
};

}  // namespace

void read_conditions(Draft& draft, Language language, Item& rule, Words& words) {
  RuleReader(draft, language, words).read(rule);
}

}  // namespace forebeat::shells
