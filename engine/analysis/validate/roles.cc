// Constraints about the promoted role that cannot do what they say.

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "engine/analysis/explain/names.h"
#include "engine/analysis/explain/settings.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {
namespace {

// One place where a constraint speaks of a role, or of a change of role.
struct Mention {
  const Element* constraint = nullptr;
  const Resource* resource = nullptr;
  std::string_view attribute;    // In the constraint's simple form.
  std::string_view plain_value;  // What that would be without roles. Empty to leave it out.
  std::string consequence;
};

bool has_promoted_operation(const Resource& primitive) {
  return std::ranges::any_of(primitive.definition->operations, [](const Operation& operation) {
    return operation.name == "promote" ||
           parse_role(operation.element->attribute("role").value_or("")) == Role::kPromoted;
  });
}

bool has_ocf_agent(const Resource& resource) {
  return any_in_tree(resource,
                     [](const Resource& part) { return part.definition->agent.standard == "ocf"; });
}

// Whether its other settings show that only promotable=true was forgotten.
bool is_meant_to_be_promoted(const Resource& clone) {
  return clone.meta.contains("promoted-max") || clone.meta.contains("master-max") ||
         any_in_tree(clone, has_promoted_operation);
}

class RoleCheck {
 public:
  RoleCheck(WorkingSet& cluster, Findings& findings) : cluster_(cluster), findings_(findings) {}

  void check(const Colocation& colocation) {
    if (colocation.constraint == nullptr) return;
    const std::string idle =
        concat({"does not tie ", colocation.dependent->id, " to ", colocation.primary->id});
    if (colocation.dependent_role >= Role::kUnpromoted) {
      check({colocation.constraint, colocation.dependent, "rsc-role", "", idle});
    }
    if (colocation.primary_role >= Role::kUnpromoted) {
      check({colocation.constraint, colocation.primary, "with-rsc-role", "",
             colocation.primary->is<Clone>() ? "cannot single out one instance" : idle});
    }
  }

  void check(const OrderingRecord& record) {
    if (record.constraint == nullptr || record.constraint->name() != "rsc_order") return;
    const bool gates = record.traits.has(Trait::kFirstMustBeRunnable) && record.then.resource;
    check(
        record, record.first, "first-action",
        gates ? concat({"keeps ", record.then.resource->id, " waiting for ever"}) : "does nothing");
    check(record, record.then, "then-action", "does nothing");
  }

  void check(const Location& location) {
    const Element* constraint = location.cause.element;
    // A pattern is expected to match resources that its role does not apply to.
    if (location.role != Role::kPromoted || constraint->attribute("rsc-pattern")) return;
    check({constraint, location.resource, "role", "", "does nothing"});
  }

  void check_tickets(const Resource& resource) {
    for (const TicketDependency& dependency : resource.tickets) {
      if (dependency.role != Role::kPromoted) continue;
      check({dependency.constraint, &resource, "rsc-role", "", "has no role to withhold"});
    }
  }

 private:
  void check(const OrderingRecord& record, const Side& side, std::string_view attribute,
             std::string consequence) {
    const Task task = beginning_of(side.key.task);
    if (side.resource == nullptr || (task != Task::kPromote && task != Task::kDemote)) return;
    check({record.constraint, side.resource, attribute, task == Task::kPromote ? "start" : "stop",
           std::move(consequence)});
  }

  void check(const Mention& mention) {
    const Resource& whole = outermost(*mention.resource);
    // A symmetrical order is recorded a second time, backwards.
    if (!seen_.emplace(mention.constraint, &whole).second) return;
    const Resource* clone = promotable_clone_of(whole);
    if (clone == nullptr) return report_unpromotable(mention, whole);
    if (clone->as<Clone>()->max_promoted > 0 || !whole.is<Clone>()) return;
    findings_.error("impossible-role", meta_element(cluster_, *clone, "promoted-max")->source(),
                    concat({whole.id, " is never promoted, as its promoted-max is 0, but ",
                            mention.constraint->id(), " depends on that role"}),
                    {"Set promoted-max to 1.", {set_meta(whole.id, "promoted-max", "1")}});
  }

  void report_unpromotable(const Mention& mention, const Resource& whole) {
    const bool might_be = whole.is<Clone>() && has_ocf_agent(whole);
    findings_.error("impossible-role", mention.constraint->source(),
                    concat({whole.id, might_be ? " lacks promotable=true" : " is not promotable",
                            ", so ", mention.constraint->id(), " ", mention.consequence}),
                    might_be ? make_promotable(mention, whole) : drop_role(mention));
  }

  static Remedy make_promotable(const Mention& mention, const Resource& clone) {
    const std::string advice = concat({"Set the meta-attribute promotable=true on ", clone.id});
    if (is_meant_to_be_promoted(clone)) {
      return {advice + ".",
              {set_meta(clone.id, "promotable", "true")},
              concat({"set promotable=true on ", clone.id})};
    }
    return {concat({advice, " if its agent has roles. ", drop_role(mention).text})};
  }

  static Remedy drop_role(const Mention& mention) {
    const Element& constraint = *mention.constraint;
    const bool is_order = !mention.plain_value.empty();
    if (!constraint.children().empty()) {
      return {concat({"Name no ", is_order ? "promote or demote" : "role", " for ",
                      mention.resource->id, " in ", constraint.id(), "."})};
    }
    return {is_order ? concat({"Give ", constraint.id(), " ", mention.attribute, "=\"",
                               mention.plain_value, "\"."})
                     : concat({"Remove ", mention.attribute, " from ", constraint.id(), "."}),
            rewrite_constraint(constraint, mention.attribute, mention.plain_value),
            is_order ? concat({"set ", mention.attribute, "=", mention.plain_value, " in ",
                               constraint.id()})
                     : concat({"remove ", mention.attribute, " from ", constraint.id()})};
  }

  WorkingSet& cluster_;
  Findings& findings_;
  std::set<std::pair<const Element*, const Resource*>> seen_;
};

}  // namespace

void check_roles(WorkingSet& cluster, Findings& findings) {
  RoleCheck roles(cluster, findings);
  for (const Colocation& colocation : cluster.colocations) roles.check(colocation);
  for (const OrderingRecord& record : cluster.transition.records()) roles.check(record);
  for (const Location& location : cluster.locations) roles.check(location);
  for (const Resource* resource : cluster.resources) {
    for_each_in_tree(*resource, [&](const Resource& part) { roles.check_tickets(part); });
  }
}

}  // namespace forebeat::analysis
