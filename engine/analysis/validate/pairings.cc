// Constraints that need a second one, or a setting, to do what is expected of them.

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <vector>

#include "engine/analysis/explain/names.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/analysis/validate/storage.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {
namespace {

// Which top-level resources colocations draw to one node. A promotable clone stands for its
// promoted instance.
class Companies {
 public:
  // Only colocations of at least this score count.
  Companies(const WorkingSet& cluster, Score least) : leaders_(cluster.resources.created()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (const Colocation& colocation : cluster.colocations) {
      if (colocation.score >= least && narrows(colocation)) {
        leaders_[leader_of(*colocation.dependent)] = leader_of(*colocation.primary);
      }
    }
  }

  bool together(const Resource& a, const Resource& b) { return leader_of(a) == leader_of(b); }

 private:
  // To run with any instance of a clone that runs everywhere is to run anywhere.
  static bool narrows(const Colocation& colocation) {
    const Resource& primary = outermost(*colocation.primary);
    if (promotable_clone_of(primary) != nullptr) return colocation.primary_role == Role::kPromoted;
    return !primary.is<Clone>() || !primary.primaries.empty();
  }

  std::size_t leader_of(const Resource& resource) {
    std::size_t at = outermost(resource).index();
    while (leaders_[at] != at) at = leaders_[at] = leaders_[leaders_[at]];
    return at;
  }

  std::vector<std::size_t> leaders_;
};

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

// The nodes that its locations leave it, whichever of them are up.
std::set<const Node*> allowed_nodes(const WorkingSet& cluster, const Resource& resource) {
  std::set<const Node*> nodes;
  if (cluster.options.symmetric && !resource.exclusive_discovery) {
    nodes.insert(cluster.nodes.begin(), cluster.nodes.end());
  }
  for (const bool bans : {false, true}) {
    for (const Location* location : resource.locations) {
      if (location->role == Role::kPromoted) continue;
      for (const auto& [node, score] : location->scores) {
        if (!bans && score >= 0) nodes.insert(node);
        if (bans && score <= -kInfinity) nodes.erase(node);
      }
    }
  }
  return nodes;
}

// What a user of storage lacks to be sure of finding it.
struct Tie {
  int flaws() const { return static_cast<int>(!is_colocated) + static_cast<int>(!is_ordered); }

  const Resource* provider = nullptr;
  Task ready_after = Task::kStart;
  bool is_colocated = false;
  bool is_ordered = false;
};

Tie tie_to(const Resource& provider, const Resource& user, bool is_pinned, const OrderGraph& graph,
           Companies& companies) {
  const Resource& whole = outermost(provider);
  const bool is_drbd = provider.definition->agent.type == "drbd";
  const Task task = is_drbd ? Task::kPromote : Task::kStart;
  const auto* clone = whole.as<Clone>();
  const bool is_on_many = clone != nullptr && (!is_drbd || clone->max_promoted > 1);
  return {&provider, task, is_on_many || is_pinned || companies.together(user, provider),
          graph.precedes(provider, task, user, Task::kStart)};
}

Remedy remedy_for(const Tie& tie, const Resource& user, FreshIds& ids) {
  const std::string_view first = outermost(*tie.provider).id;
  const std::string_view then = outermost(user).id;
  if (first == then) {
    return concat({"Put ", name_of(*tie.provider), " before ", name_of(user), " in ", first,
                   ", and leave the group ordered."});
  }
  const bool promotes = tie.ready_after == Task::kPromote;
  Edits edits;
  std::vector<std::string> parts;
  if (!tie.is_colocated) {
    const std::string id = ids.take(concat({then, "-with-", first}));
    edits.push_back(
        add_constraint("rsc_colocation", {{"id", id},
                                          {"rsc", then},
                                          {"with-rsc", first},
                                          {"with-rsc-role", promotes ? "Promoted" : "Started"},
                                          {"score", "INFINITY"}}));
    parts.push_back(concat({"colocate ", then, " with ", promotes ? "promoted " : "", first}));
  }
  if (!tie.is_ordered) {
    const std::string id = ids.take(concat({first, "-then-", then}));
    edits.push_back(add_constraint("rsc_order", {{"id", id},
                                                 {"first", first},
                                                 {"first-action", task_name(tie.ready_after)},
                                                 {"then", then},
                                                 {"then-action", "start"}}));
    parts.push_back(concat({"order the start of ", then, " after the ",
                            promotes ? "promotion" : "start", " of ", first}));
  }
  return {concat({"If it needs that storage, ", list_text(parts), "."}), std::move(edits)};
}

// Of top-level resources, the one that needs the other first.
using Pairs = std::set<std::pair<const Resource*, const Resource*>>;

// Returns those that it has reported.
Pairs check_storage(WorkingSet& cluster, const OrderGraph& graph, FreshIds& ids,
                    Findings& findings) {
  Companies companies(cluster, kInfinity);
  Pairs reported;
  for (const StorageUse& use : storage_uses(cluster)) {
    cluster.budget.charge(use.providers.size() + cluster.nodes.size());
    // Each instance has a mount of its own, to which only a rule on an attribute can tie it.
    if (use.providers.size() > 1 && is_clone_or_bundle(outermost(*use.user)) &&
        !is_clone_or_bundle(outermost(*use.providers.front())))
      continue;
    const bool is_pinned = allowed_nodes(cluster, outermost(*use.user)).size() <= 1;
    std::optional<Tie> best;
    for (const Resource* provider : use.providers) {
      const Tie tie = tie_to(*provider, *use.user, is_pinned, graph, companies);
      if (!best || tie.flaws() < best->flaws()) best = tie;
    }
    if (best->flaws() == 0 ||
        !reported.emplace(&outermost(*use.user), &outermost(*best->provider)).second)
      continue;
    const std::string_view lack = best->is_colocated ? "makes it wait for that"
                                  : best->is_ordered ? "keeps them on one node"
                                                     : "orders them or keeps them on one node";
    findings.risk("storage-not-tied", use.user->source(),
                  concat({name_of(*use.user), " has its ", abridged(use.parameter), " on ",
                          name_of(*best->provider), ", but nothing ", lack}),
                  remedy_for(*best, *use.user, ids));
  }
  return reported;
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
  const Pairs untied = check_storage(cluster, graph, ids, findings);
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
