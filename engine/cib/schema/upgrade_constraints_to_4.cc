#include <string>

#include "engine/cib/schema/rewriter.h"
#include "engine/cib/schema/upgrades.h"

namespace forebeat {
namespace {

std::string new_id(std::string_view stem, std::string_view ending = {}) {
  return concat({"pcmk__3_10_upgrade-", stem, ending});
}

// The first part defines the sets and the lifetime, and the others refer to them.
const Element& add_part(Rewriter& rewriter, Element& constraints, const Element& location,
                        const std::vector<const Element*>& shared, const Element& rule,
                        int number) {
  Element& part = rewriter.add(constraints, "rsc_location", {});
  for (const Attribute& each : location.attributes()) rewriter.set(part, each.name(), each.value());
  rewriter.set(part, "id", new_id(location.id(), "-" + std::to_string(number)));
  for (const Element* child : shared) {
    if (number == 1) {
      rewriter.add_copy(part, *child);
    } else if (child->name() == "resource_set") {
      rewriter.add_reference(part, *child);
    } else {
      Element& lifetime = rewriter.add(part, "lifetime", {});
      for (const Element* each : child->children()) rewriter.add_reference(lifetime, *each);
    }
  }
  rewriter.add_copy(part, rule);
  return part;
}

// A location with several rules becomes one location for each.
void split_locations(Rewriter& rewriter, Element& constraints) {
  std::vector<const Element*> result;
  bool has_split = false;
  for (Element* constraint : rewriter.children(&constraints)) {
    const std::vector<Element*> rules = rewriter.children(constraint, "rule");
    if (rules.size() < 2 || constraint->name() != "rsc_location") {
      result.push_back(constraint);
      continue;
    }
    std::vector<const Element*> shared(constraint->children().begin(),
                                       constraint->children().end());
    std::erase_if(shared, [](const Element* child) { return child->name() == "rule"; });
    int number = 0;
    for (const Element* rule : rules) {
      result.push_back(&add_part(rewriter, constraints, *constraint, shared, *rule, ++number));
    }
    has_split = true;
  }
  if (has_split) rewriter.set_children(constraints, result);
}

// Pacemaker nests everything under a rule that has no score, and so disables the constraint.
void nest_lifetime(Rewriter& rewriter, Element& location, const Element& lifetime) {
  const std::string_view id = location.id();
  const Element* const own_rule = location.child("rule");
  Element& both = rewriter.add(location, "rule",
                               {{"id", new_id(id, "-lifetime-and-rule")}, {"boolean-op", "and"}});
  if (own_rule != nullptr) {
    rewriter.add_copy(both, *own_rule);
  } else {
    Element& rule = rewriter.add(both, "rule",
                                 {{"id", new_id(id, "-node-score-rule")},
                                  {"score", location.attribute("score").value_or("0")}});
    rewriter.add(rule, "expression",
                 {{"id", new_id(id, "-node-score-rule-expr")},
                  {"attribute", "#uname"},
                  {"operation", "eq"},
                  {"value", location.attribute("node").value_or("")}});
    rewriter.unset(location, "node");
    rewriter.unset(location, "score");
  }
  Element& any =
      lifetime.children().size() < 2
          ? both
          : rewriter.add(both, "rule",
                         {{"id", new_id(id, "-lifetime-or-rule")}, {"boolean-op", "or"}});
  for (const Element* rule : lifetime.children()) rewriter.add_copy(any, *rule);
  rewriter.remove_if(&location,
                     [&](const Element& each) { return each.name() == "rule" && &each != &both; });
}

void drop_lifetime(Rewriter& rewriter, Element& constraint) {
  const Element* const lifetime = constraint.child("lifetime");
  if (lifetime == nullptr) return;
  if (constraint.name() == "rsc_location") {
    rewriter.report_dropped(constraint, "the whole effect of a location that has a lifetime");
    nest_lifetime(rewriter, constraint, *lifetime);
  } else {
    rewriter.report_dropped(constraint, "a lifetime, so that its constraint always applies");
  }
  rewriter.remove_if(&constraint, [](const Element& each) { return each.name() == "lifetime"; });
}

void ban_ping_nodes(Rewriter& rewriter, Element& constraints) {
  for (Element* node : rewriter.children(rewriter.section("nodes"))) {
    if (node->attribute("type") != "ping") continue;
    const std::string_view name = node->attribute("uname").value_or("");
    rewriter.set(*node, "type", "member");
    rewriter.add(constraints, "rsc_location",
                 {{"id", new_id("ping-node-ban-", name)},
                  {"rsc-pattern", ".*"},
                  {"node", name},
                  {"score", "-INFINITY"},
                  {"resource-discovery", "never"}});
  }
}

}  // namespace

void upgrade_constraints_to_4(Rewriter& rewriter) {
  Element* const constraints = rewriter.section("constraints");
  if (constraints == nullptr) return;
  split_locations(rewriter, *constraints);
  for (Element* constraint : rewriter.children(constraints)) drop_lifetime(rewriter, *constraint);
  ban_ping_nodes(rewriter, *constraints);
}

}  // namespace forebeat
