// Which conditions of a location's rule hold on a node, and with what values.

#include <algorithm>
#include <string>
#include <vector>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/settings.h"
#include "engine/cib/conditions.h"
#include "engine/cib/pattern.h"
#include "engine/cib/secrets.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// One condition that holds on some nodes, which all have the same value for it.
struct Match {
  const Element* condition = nullptr;
  std::string attribute;  // Empty for a date.
  MaybeText value;
  Nodes nodes;
};

class Matcher {
 public:
  Matcher(WorkingSet& cluster, const Cause& location)
      : cluster_(cluster), resource_(*location.resource), constraint_(*location.element) {
    const MaybeText text = constraint_.attribute("rsc-pattern");
    if (!text || text->starts_with('!')) return;
    if (const auto pattern = Pattern::compile(*text, constraint_.source())) {
      submatches_ = pattern->search(resource_.id).value_or(submatches_);
    }
  }

  std::vector<Match> on(const Nodes& nodes) && {
    // Before Pacemaker 3.0 a location may have several.
    for (const Element* written : constraint_.children("rule")) {
      const Element* rule = cluster_.evaluator.resolve(*written);
      if (rule == nullptr) continue;
      for (const Node* node : nodes) match(*rule, *node);
    }
    return std::move(matches_);
  }

 private:
  void match(const Element& rule, const Node& node) {
    const RuleInput input{.node_attributes = &node.attributes,
                          .parameters = &parameters_of(cluster_, resource_, &node),
                          .meta_attributes = &resource_.meta,
                          .submatches = submatches_};
    if (!cluster_.evaluator.passes(rule, input)) return;
    collect(rule, node, input);
    if (const MaybeText name = rule.attribute("score-attribute")) note(rule, *name, node);
  }

  void collect(const Element& rule, const Node& node, const RuleInput& input) {
    cluster_.budget.check_stack();
    Evaluator& evaluator = cluster_.evaluator;
    for (const Element* written : rule.children()) {
      const Element* child = evaluator.resolve(*written);
      if (child == nullptr) continue;
      if (child->name() == "rule") {
        if (evaluator.passes(*child, input)) collect(*child, node, input);
      } else if (child->name() == "expression") {
        if (attribute_expression_passes(*child, input, cluster_.release, ignored_)) {
          note(*child, child->attribute("attribute").value_or(""), node);
        }
      } else if (child->name() == "date_expression" &&
                 evaluate_date_expression(*child, evaluator.now(), evaluator.wall_clock(),
                                          cluster_.release, ignored_)
                     .passes) {
        note(*child, "", node);
      }
    }
  }

  void note(const Element& condition, std::string_view written_name, const Node& node) {
    std::string name = expand_submatches(written_name, submatches_);
    const MaybeText value = name == "#uname" ? std::nullopt : node.attributes.find(name);
    auto same = std::ranges::find_if(matches_, [&](const Match& each) {
      return each.condition == &condition && each.value == value;
    });
    if (same == matches_.end()) same = matches_.insert(same, {&condition, std::move(name), value});
    same->nodes.push_back(&node);
  }

  WorkingSet& cluster_;
  const Resource& resource_;
  const Element& constraint_;
  std::vector<std::string_view> submatches_;
  std::vector<Match> matches_;
  Diagnostics ignored_;  // The scheduler has reported them.
};

std::string shown(const Match& match, std::string_view value) {
  return abridged(SecretFilter::setting(match.attribute, value));
}

// "pingd lt 1", "not_defined pingd".
std::string expression_text(const Match& match) {
  const Element& expression = *match.condition;
  const std::string_view operation = expression.attribute("operation").value_or("");
  const MaybeText value = expression.attribute("value");
  if (!value) return concat({operation, " ", match.attribute});
  const std::string_view source = expression.attribute("value-source").value_or("literal");
  return concat({match.attribute, " ", operation, " ",
                 source == "literal" ? shown(match, *value) : concat({source, "{", *value, "}"})});
}

// "in_range start=2030-01-01 months=2", "date_spec hours=9-16".
std::string date_text(const Element& expression) {
  std::string text(expression.attribute("operation").value_or("in_range"));
  const auto append = [&](const Element& element) {
    for (const Attribute& each : element.attributes()) {
      if (is_one_of(each.name(), {"id", "operation"})) continue;
      text += concat({" ", each.name(), "=", abridged(each.value())});
    }
  };
  append(expression);
  for (const Element* child : expression.children()) append(*child);
  return text;
}

std::string match_text(const WorkingSet& cluster, const Match& match) {
  if (match.attribute.empty()) {
    return concat(
        {"the time, ", utc_text(cluster.now()), ", matches '", date_text(*match.condition), "'"});
  }
  if (match.attribute == "#uname") {
    return concat({"'", expression_text(match), "' holds on ", names_of(match.nodes)});
  }
  const std::string fact =
      concat({match.attribute, " is ", match.value ? shown(match, *match.value) : "not defined",
              " on ", names_of(match.nodes)});
  if (match.condition->name() == "rule") return fact + ", which is the rule's score";
  return concat({fact, ", which matches '", expression_text(match), "'"});
}

}  // namespace

void why_rule_matches(Inquiry& inquiry, const Cause& location, const Nodes& nodes) {
  for (const Match& match : Matcher(inquiry.cluster(), location).on(nodes)) {
    const bool of_nodes = !match.attribute.empty();
    inquiry.add({"expression", match_text(inquiry.cluster(), match), match.condition, nullptr,
                 of_nodes ? match.nodes : Nodes{}},
                [&] {
                  for (const Node* node : match.nodes)
                    why_attribute(inquiry, *node, match.attribute);
                });
  }
}

void why_attribute(Inquiry& inquiry, const Node& node, std::string_view name) {
  std::string why = inquiry.agents().why(node.name, name, node.attributes.find(name).value_or(""));
  if (why.empty()) return;
  const Element* pair = node_attribute_element(inquiry.cluster(), node, name);
  inquiry.add(
      {"attribute", std::move(why), pair != nullptr ? pair : element_of(node), nullptr, {&node}});
}

void why_promotion_score(Inquiry& inquiry, const Resource& instance, const Node& node) {
  for_each_primitive(instance, [&](const Resource& each) {
    why_attribute(inquiry, each.attributes_from_host ? *host_of(&node) : node,
                  concat({"master-", each.configured_id()}));
  });
}

bool matches_for_lack_of_attribute(Inquiry& inquiry, const Cause& location, const Node& node) {
  return std::ranges::any_of(
      Matcher(inquiry.cluster(), location).on({&node}), [](const Match& match) {
        return !match.attribute.empty() && match.attribute != "#uname" && !match.value;
      });
}

}  // namespace forebeat::analysis
