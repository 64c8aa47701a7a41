#include "engine/cib/schema/validation.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/cib/schema/grammar.h"
#include "engine/cib/schema/value_syntax.h"

namespace forebeat {
namespace {

using grammar::AttributeRule;
using grammar::Choice;
using grammar::ElementRule;
using grammar::Form;
using grammar::Type;
using grammar::Words;

// Each suggestion for a reference looks at every id.
constexpr int kMostSuggestedIds = 20;

bool contains(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

// Whether constraints and history know the element by its id.
bool is_named_by_id(const Element& element) {
  return is_one_of(element.name(), {"primitive", "group", "clone", "bundle", "template", "tag"});
}

// "<op> db-monitor at line 12".
std::string describe(const Element& element) {
  std::string text = concat({"<", abridged(element.name()), ">"});
  if (!element.id().empty()) text += " " + abridged(element.id());
  if (element.line() != 0) text += " at line " + std::to_string(element.line());
  return text;
}

std::string suggestion(std::string_view typed, const Words& candidates) {
  const MaybeText nearest = nearest_name(typed, candidates);
  return nearest ? concat({"; did you mean ", *nearest, "?"}) : "";
}

// `name` is an attribute, or a child in angle brackets.
bool has(const Element& element, std::string_view name) {
  if (!name.starts_with('<')) return element.attribute(name).has_value();
  return element.child(name.substr(1, name.size() - 2)) != nullptr;
}

bool fits(const Element& element, const Form& form, const Choice& choice) {
  const auto is_present = [&](std::string_view name) { return has(element, name); };
  const auto is_foreign = [&](std::string_view name) {
    return !contains(form.required, name) && !contains(form.optional, name) && is_present(name);
  };
  return std::ranges::all_of(form.required, is_present) &&
         std::ranges::none_of(choice, [&](const Form& other) {
           return &other != &form && (std::ranges::any_of(other.required, is_foreign) ||
                                      std::ranges::any_of(other.optional, is_foreign));
         });
}

std::string describe(const Choice& choice) {
  std::string text;
  for (const Form& form : choice) {
    const Words& names = form.required.empty() ? form.optional : form.required;
    text += concat({text.empty() ? "" : ", or ", grammar::listed(names, "and")});
  }
  return choice.front().required.empty() ? concat({"may have ", text, ", but not both"})
                                         : concat({"needs ", text, ", and no mixture of these"});
}

// What the operation of a date_expression needs, if the element does not have just that.
std::string_view unmet_date_need(const Element& date) {
  const MaybeText operation = date.attribute("operation");
  const bool start = has(date, "start");
  const bool end = has(date, "end");
  const bool duration = has(date, "<duration>");
  const bool specification = has(date, "<date_spec>");
  if (operation == "in_range" && (specification || (!start && !end))) return "start, end or both";
  if (operation == "gt" && (!start || end || duration || specification)) return "only start";
  if (operation == "lt" && (start || !end || duration || specification)) return "only end";
  if (operation == "date_spec" && (start || end || duration || !specification)) {
    return "only <date_spec>";
  }
  return {};
}

class Validator {
 public:
  Validator(Document& document, Diagnostics& diagnostics)
      : document_(document), diagnostics_(diagnostics) {}

  void run() {
    Element& cib = document_.edit_root();
    check(cib);
    check_references();
    const Element* const configuration = cib.child("configuration");
    if (configuration == nullptr) return;
    if (cib.children().front() != configuration && cib.children().front()->name() == "status") {
      tolerate("schema-misplaced-element", *cib.children().front(), "comes before <configuration>");
    }
    for (const std::string_view section : {"crm_config", "nodes", "resources", "constraints"}) {
      if (configuration->child(section) != nullptr) continue;
      tolerate("schema-missing-element", *configuration,
               concat({"has no <", section, ">, which is read as empty"}));
    }
  }

 private:
  struct Definition {
    const Element* element = nullptr;
    const Element* duplicate = nullptr;
  };

  struct Reference {
    const Element* element = nullptr;
    Attribute attribute;
    bool matters = true;
  };

  void tolerate(std::string_view code, const Element& element, std::string_view flaw) {
    diagnostics_.warning(
        code, element.source(),
        concat({describe(element), " ", flaw, "; a cluster would refuse this CIB"}));
  }

  void refuse(std::string_view code, const Element& element, std::string_view flaw) {
    diagnostics_.add({matters_ ? Severity::kError : Severity::kWarning, std::string(code),
                      concat({describe(element), " ", flaw}), std::string(element.id()),
                      element.line()});
  }

  void check(Element& element) {
    const ElementRule& rule = *grammar::find_rule(element.name(), document_.release());
    const bool is_reference = rule.may_be_reference && element.attribute("id-ref");
    if (is_reference && (element.attributes().size() > 1 || !element.children().empty())) {
      refuse("schema-conflict", element, "has an id-ref, and so may have nothing else");
    }
    check_attributes(element, rule);
    if (is_reference) return;
    for (const std::string_view name : rule.required_attributes) {
      if (!element.attribute(name)) supply_attribute(element, name);
    }
    check_combinations(element, rule);
    check_children(element, rule);
  }

  void check_attributes(Element& element, const ElementRule& rule) {
    for (const Attribute& attribute : element.attributes()) {
      const auto known = std::ranges::find(rule.attributes, attribute.name(), &AttributeRule::name);
      if (known == rule.attributes.end()) {
        report_unknown_attribute(element, rule, attribute.name());
      } else if (known->type == Type::kReference) {
        references_.push_back({&element, attribute, matters_});
      } else if (known->type != Type::kText) {
        if (!grammar::accepts(*known, attribute.value())) mend(element, *known, attribute.value());
        if (known->type == Type::kId) define(element, attribute.value());
      }
    }
  }

  void report_unknown_attribute(const Element& element, const ElementRule& rule,
                                std::string_view name) {
    Words names;
    for (const AttributeRule& each : rule.attributes) names.push_back(each.name);
    const std::string hint = suggestion(name, names);
    const std::string flaw = concat({"has the unknown attribute ", abridged(name)});
    // Tools stamp the root with attributes of their own.
    if (element.name() == "cib" && hint.empty()) {
      tolerate("schema-unknown-attribute", element, flaw + ", which is ignored");
    } else {
      refuse("schema-unknown-attribute", element, flaw + hint);
    }
  }

  void mend(Element& element, const AttributeRule& rule, std::string_view value) {
    const std::string flaw = concat({"has ", rule.name, "=\"", abridged(value), "\""});
    const std::string need = concat({", which must be ", grammar::expected_values(rule)});
    const std::string_view intended = grammar::intended_value(rule, value);
    if (!intended.empty()) {
      tolerate("schema-invalid-value", element, concat({flaw, ", which is read as ", intended}));
      document_.set_attribute(element, rule.name, intended);
    } else if (rule.type == Type::kId && !value.empty() && !is_named_by_id(element)) {
      tolerate("schema-invalid-value", element, flaw + need);
    } else {
      refuse("schema-invalid-value", element, flaw + need);
    }
  }

  void supply_attribute(Element& element, std::string_view name) {
    const std::string flaw = concat({"has no ", name});
    const bool is_label = name == "id" && !is_named_by_id(element) &&
                          !is_one_of(element.name(), {"node", "resource_ref", "obj_ref"});
    if (!is_label && element.name() != "cib") {
      refuse("schema-missing-attribute", element, flaw);
      return;
    }
    tolerate("schema-missing-attribute", element, flaw);
    document_.set_attribute(
        element, name,
        is_label ? concat({"unnamed-", element.name(), "-", std::to_string(++unnamed_)}) : "0");
  }

  void check_combinations(const Element& element, const ElementRule& rule) {
    for (const Choice& choice : rule.choices) {
      const auto is_met = [&](const Form& form) { return fits(element, form, choice); };
      if (std::ranges::none_of(choice, is_met))
        refuse("schema-conflict", element, describe(choice));
    }
    if (rule.name == "primitive" || rule.name == "template") {
      const MaybeText standard = element.attribute("class");
      if (standard && (standard == "ocf") != has(element, "provider")) {
        refuse("schema-conflict", element, "needs a provider if, and only if, its class is ocf");
      }
    } else if (rule.name == "rsc_location") {
      if (has(element, "<rule>") && element.children().back()->name() == "resource_set") {
        tolerate("schema-misplaced-element", element, "has its rule before a set");
      }
    } else if (rule.name == "date_expression") {
      const std::string_view need = unmet_date_need(element);
      if (!need.empty()) {
        refuse("schema-conflict", element, concat({"needs ", need, " for its operation"}));
      }
    }
  }

  void check_children(Element& element, const ElementRule& rule) {
    bool is_complete = rule.needs_one_of.empty();
    std::uint32_t singles_seen = 0;
    for (const Element* child : element.children()) {
      const std::string_view name = child->name();
      is_complete = is_complete || contains(rule.needs_one_of, name);
      if (!contains(rule.repeatable_children, name)) {
        const auto single = std::ranges::find(rule.single_children, name);
        if (single == rule.single_children.end()) {
          report_unknown_child(rule, *child);
          continue;
        }
        const std::uint32_t bit = 1U << (single - rule.single_children.begin());
        if ((std::exchange(singles_seen, singles_seen | bit) & bit) != 0) {
          refuse("schema-repeated-element", *child,
                 concat({"is the second of its kind in <", rule.name, ">, which may have one"}));
        }
      }
      if (name == "status") continue;
      const bool mattered = std::exchange(matters_, matters_ && name != "acls" && name != "alerts");
      check(document_.edit_child(element, *child));
      matters_ = mattered;
    }
    if (is_complete) return;
    refuse("schema-missing-element", element,
           concat({"has no ", grammar::listed(rule.needs_one_of, "or"), " in it"}));
  }

  void report_unknown_child(const ElementRule& parent, const Element& child) {
    Words names = parent.repeatable_children;
    names.insert(names.end(), parent.single_children.begin(), parent.single_children.end());
    refuse("schema-unknown-element", child,
           concat({"is not an element that <", parent.name, "> may have",
                   suggestion(child.name(), names)}));
  }

  void define(const Element& element, std::string_view id) {
    const auto [entry, is_new] = ids_.try_emplace(id, Definition{&element});
    if (is_new) return;
    Definition& first = entry->second;
    const std::string flaw = concat({"has the same id as ", describe(*first.element)});
    if (is_named_by_id(element) && is_named_by_id(*first.element)) {
      refuse("schema-duplicate-id", element, flaw);
      return;
    }
    tolerate("schema-duplicate-id", element, flaw);
    if (element.name() == first.element->name()) first.duplicate = &element;
    if (is_named_by_id(element)) first = {&element};
  }

  void check_references() {
    int suggestions = 0;
    for (const auto& [element, attribute, matters] : references_) {
      const auto target = ids_.find(attribute.value());
      const bool is_known = target != ids_.end();
      if (is_known && (attribute.name() != "id-ref" || target->second.duplicate == nullptr))
        continue;
      matters_ = matters;
      const std::string flaw =
          concat({"has ", attribute.name(), "=\"", abridged(attribute.value()), "\", but "});
      if (is_known) {
        refuse("schema-duplicate-id", *element, flaw + "several elements have that id");
        continue;
      }
      const Words candidates = ++suggestions <= kMostSuggestedIds ? resource_ids() : Words();
      refuse("schema-unknown-reference", *element,
             concat({flaw, "nothing has that id", suggestion(attribute.value(), candidates)}));
    }
  }

  Words resource_ids() const {
    Words ids;
    for (const auto& [id, definition] : ids_) {
      if (is_named_by_id(*definition.element)) ids.push_back(id);
    }
    std::ranges::sort(ids);
    return ids;
  }

  Document& document_;
  Diagnostics& diagnostics_;
  absl::flat_hash_map<std::string_view, Definition, std::hash<std::string_view>, std::equal_to<>>
      ids_;
  std::vector<Reference> references_;
  bool matters_ = true;  // Whether scheduling reads the part being checked.
  int unnamed_ = 0;
};

}  // namespace

void validate_schema(Document& document, Diagnostics& diagnostics) {
  Validator(document, diagnostics).run();
}

}  // namespace forebeat
