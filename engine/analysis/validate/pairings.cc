// Constraints that need a second one, or a setting, to do what is expected of them.

#include <algorithm>
#include <set>
#include <vector>

#include "engine/analysis/explain/names.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/companies.h"
#include "engine/analysis/validate/edits.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/analysis/validate/storage_ties.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {
namespace {

// Whether the record is the forward half of a mandatory rsc_order: `first`, then a start.
bool is_mandatory_start_after(const OrderingRecord& record, Task first) {
  return record.constraint != nullptr && record.constraint->name() == "rsc_order" &&
         record.first.resource != nullptr && record.then.resource != nullptr &&
         record.first.key.task == first && record.then.key.task == Task::kStart &&
         (record.traits.has(Trait::kFirstRequiresThen) || record.traits.has(Trait::kAsymmetric));
}

// Whether a rule, a pin or a colocation shows that its place was chosen some other way.
bool is_placed_on_purpose(const Resource& resource, const Resource& promotable) {
  const auto decides = [](const Location* location) {
    const Element* constraint = location->cause.element;
    if (constraint == nullptr || constraint->id().starts_with("cli-")) return false;
    return constraint->child("rule") != nullptr ||
           std::ranges::any_of(location->scores,
                               [](const auto& each) { return each.score >= kInfinity; });
  };
  const auto keeps_apart = [&](const Colocation* colocation) {
    return &outermost(*colocation->primary) == &promotable &&
           (colocation->score < 0 || colocation->primary_role == Role::kUnpromoted);
  };
  return any_in_tree(outermost(resource), [&](const Resource& part) {
    return std::ranges::any_of(part.locations, decides) ||
           std::ranges::any_of(part.primaries, keeps_apart);
  });
}

void check_order_after_promotion(const OrderingRecord& record, Companies& companies, FreshIds& ids,
                                 Findings& findings) {
  const Resource& first = outermost(*record.first.resource);
  const Resource& then = *record.then.resource;
  const Resource* clone = promotable_clone_of(first);
  if (clone == nullptr || clone->as<Clone>()->max_promoted != 1 ||
      is_clone_or_bundle(outermost(then)) || companies.together(first, then) ||
      is_placed_on_purpose(then, first)) {
    return;
  }
  const std::string id = ids.take(concat({then.id, "-with-promoted-", first.id}));
  findings.risk(
      "order-without-colocation", record.constraint->source(),
      concat({then.id, " starts after the promotion of ", first.id,
              ", but no colocation puts it on the promoted node"}),
      {concat({"If it belongs there, add an rsc_colocation with rsc=\"", then.id, "\" with-rsc=\"",
               first.id, "\" with-rsc-role=\"Promoted\" score=\"INFINITY\"."}),
       {add_constraint("rsc_colocation", {{"id", id},
                                          {"rsc", then.id},
                                          {"with-rsc", first.id},
                                          {"with-rsc-role", "Promoted"},
                                          {"score", "INFINITY"}})}});
}

// An order in either direction shows that the matter was considered. A mere preference, as in the
// guides for SAP HANA, is meant to let the dependent run without a promoted instance.
void check_promoted_colocation(const OrderGraph& graph, const Colocation& colocation, FreshIds& ids,
                               Findings& findings) {
  if (colocation.constraint == nullptr || colocation.primary_role != Role::kPromoted ||
      colocation.score < kInfinity) {
    return;
  }
  const Resource& primary = outermost(*colocation.primary);
  const Resource& dependent = *colocation.dependent;
  const Task task = colocation.dependent_role == Role::kPromoted ? Task::kPromote : Task::kStart;
  if (promotable_clone_of(primary) == nullptr ||
      (task == Task::kPromote && promotable_clone_of(dependent) == nullptr) ||
      graph.precedes(primary, Task::kPromote, dependent, task) ||
      graph.precedes(dependent, task, primary, Task::kPromote)) {
    return;
  }
  const std::string id = ids.take(concat({"promote-", primary.id, "-then-", dependent.id}));
  findings.risk(
      "colocation-without-order", colocation.constraint->source(),
      concat({dependent.id, " runs with promoted ", primary.id, ", but no order makes its ",
              task_name(task), " wait for the promotion"}),
      {concat({"Add an rsc_order with first=\"", primary.id, "\" first-action=\"promote\" then=\"",
               dependent.id, "\" then-action=\"", task_name(task), "\"."}),
       {add_constraint("rsc_order", {{"id", id},
                                     {"first", primary.id},
                                     {"first-action", "promote"},
                                     {"then", dependent.id},
                                     {"then-action", task_name(task)}})}});
}

// Interleaving stops each instance that has no partner on its node.
bool has_partner_everywhere(const WorkingSet& cluster, const Resource& then,
                            const Resource& first) {
  const Clone& mine = *then.as<Clone>();
  const Clone& theirs = *first.as<Clone>();
  const auto is_narrowing = [](const Colocation* colocation) {
    return !colocation->primary->is<Clone>() || colocation->primary_role != Role::kUnknown;
  };
  const std::set<const Node*> their_nodes = allowed_nodes(cluster, first);
  return mine.max_instances > 1 && theirs.max_instances >= mine.max_instances &&
         theirs.max_per_node == mine.max_per_node &&
         std::ranges::none_of(first.primaries, is_narrowing) &&
         std::ranges::includes(their_nodes, allowed_nodes(cluster, then));
}

void check_interleaving(WorkingSet& cluster, const OrderingRecord& record, Findings& findings) {
  const Resource& first = *record.first.resource;
  const Resource& then = *record.then.resource;
  // Whoever wrote interleave=false has considered it.
  if (!first.is<Clone>() || !then.is<Clone>() || then.meta.contains("interleave") ||
      !record.traits.has(Trait::kFirstRequiresThen)) {
    return;
  }
  cluster.budget.charge(cluster.nodes.size());
  if (!has_partner_everywhere(cluster, then, first)) return;
  findings.risk("clone-not-interleaved", then.source(),
                concat({then.id, " lacks interleave=true, so by ", record.constraint->id(),
                        " it restarts on every node when one instance of ", first.id, " does"}),
                {concat({"Set the meta-attribute interleave=true on ", then.id, "."}),
                 {set_meta(then.id, "interleave", "true")}});
}

}  // namespace

void check_pairings(WorkingSet& cluster, const OrderGraph& graph, Findings& findings) {
  FreshIds ids(cluster.document);
  const ResourcePairs untied = check_storage(cluster, storage_uses(cluster), graph, ids, findings);
  Companies companies(cluster, 1);
  const auto is_reported = [&](const Resource* dependent, const Resource* primary) {
    return untied.contains({&outermost(*dependent), &outermost(*primary)});
  };
  for (const Colocation& colocation : cluster.colocations) {
    if (!is_reported(colocation.dependent, colocation.primary))
      check_promoted_colocation(graph, colocation, ids, findings);
  }
  for (const OrderingRecord& record : cluster.transition.records()) {
    if (is_mandatory_start_after(record, Task::kPromote)) {
      if (!is_reported(record.then.resource, record.first.resource))
        check_order_after_promotion(record, companies, ids, findings);
    } else if (is_mandatory_start_after(record, Task::kStart)) {
      check_interleaving(cluster, record, findings);
    }
  }
}

}  // namespace forebeat::analysis
