#include "engine/stages/ordering/records.h"

#include <algorithm>
#include <span>

#include "engine/model/resource_queries.h"
#include "engine/planning/requests.h"

namespace forebeat {
namespace {

using Actions = std::span<Action* const>;

Actions candidates(const Side& side) {
  if (side.action != nullptr) return {&side.action, 1};
  const ActionList& actions = side.resource->actions;
  const Actions found = actions.with_key(side.key);
  // Pacemaker tries again after splitting the key at its underscores, which leaves "delete".
  return found.empty() && side.key.task == Task::kLrmDelete ? actions.with_key(Task::kDelete)
                                                            : found;
}

bool needs_placeholder(const OrderingRecord& record) {
  const Resource& resource = *record.first.resource;
  if (&resource == record.then.resource) return false;
  if (record.first.key.task == Task::kStop) return current_role(resource) != Role::kStopped;
  if (record.first.key.task == Task::kDemote) return current_role(resource) != Role::kUnpromoted;
  return true;
}

class RecordResolver {
 public:
  explicit RecordResolver(WorkingSet& cluster) : cluster_(cluster) {}

  OmittedProbeEdges resolve() && {
    for (const OrderingRecord& record : cluster_.transition.records()) resolve(record);
    return std::move(omitted_);
  }

 private:
  void resolve(const OrderingRecord& record) {
    Actions firsts = candidates(record.first);
    if (firsts.empty()) {
      if (!needs_placeholder(record)) return;
      request(cluster_, *record.first.resource, record.first.key, nullptr, Need::kOptional);
      firsts = candidates(record.first);
    }
    const Actions thens = candidates(record.then);
    if (thens.size() == 1 && resolve_on_one_node(record, *thens.front())) return;
    for (Action* first : firsts) {
      const bool restarts_nothing = first->dangling && first->resource == record.then.resource;
      const Traits traits =
          restarts_nothing ? record.traits.without(Trait::kFirstRequiresThen) : record.traits;
      for (Action* then : thens)
        cluster_.transition.attach(*first, *then, traits, record.constraint);
    }
  }

  // Returns false unless the record is about all of a resource's probes, of which one can matter.
  bool resolve_on_one_node(const OrderingRecord& record, Action& then) {
    if (!record.traits.has(Trait::kSameNode) || record.first.action != nullptr ||
        record.first.key != ActionKey(Task::kMonitor) || then.node == nullptr ||
        !is_probed_only_on_cluster_nodes(*record.first.resource)) {
      return false;
    }
    const Resource& probed = *record.first.resource;
    omitted_[&probed].push_back(&then);
    if (Action* probe = probed.actions.exact(Task::kMonitor, *then.node)) {
      cluster_.transition.attach(*probe, then, record.traits, record.constraint);
    }
    return true;
  }

  bool is_probed_only_on_cluster_nodes(const Resource& resource) {
    return omitted_.contains(&resource) ||
           std::ranges::all_of(resource.actions.with_key(Task::kMonitor), [](const Action* probe) {
             return probe->node != nullptr && !probe->node->remote;
           });
  }

  WorkingSet& cluster_;
  OmittedProbeEdges omitted_;
};

}  // namespace

bool is_idle_probe_edge(const Action& probe, const Action& then) {
  return probe.node != nullptr && !probe.node->remote && then.node != nullptr &&
         then.node != probe.node;
}

OmittedProbeEdges resolve_records(WorkingSet& cluster) { return RecordResolver(cluster).resolve(); }

}  // namespace forebeat
