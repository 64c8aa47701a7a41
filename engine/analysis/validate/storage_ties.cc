#include "engine/analysis/validate/storage_ties.h"

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/explain/names.h"
#include "engine/analysis/validate/companies.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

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

// Whether a constraint, and not the mere number of instances, makes one of the two ties.
bool is_half_tied(const Tie& tie, const Resource& user, Companies& companies) {
  return tie.is_ordered || companies.together(user, *tie.provider);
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

}  // namespace

ResourcePairs check_storage(WorkingSet& cluster, std::span<const StorageUse> uses,
                            const OrderGraph& graph, FreshIds& ids, Findings& findings) {
  Companies companies(cluster, kInfinity);
  ResourcePairs reported;
  for (const StorageUse& use : uses) {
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
        (use.is_only_possible && !is_half_tied(*best, *use.user, companies)) ||
        !reported.emplace(&outermost(*use.user), &outermost(*best->provider)).second)
      continue;
    const std::string_view lack = best->is_colocated ? "makes it wait for that"
                                  : best->is_ordered ? "keeps them on one node"
                                                     : "orders them or keeps them on one node";
    findings.risk("storage-not-tied", use.user->source(),
                  concat({name_of(*use.user), " has its ", abridged(use.parameter), " on ",
                          name_of(*best->provider), ", but nothing ", lack}),
                  remedy_for(*best, *use.user, ids),
                  {std::string(best->provider->source().xml_id)});
  }
  return reported;
}

}  // namespace forebeat::analysis
