// A probe can find a resource running that was thought to be stopped, which changes the plan. So
// nothing that would be regretted may run before it. Two kinds of edge are added. The stop in a
// restart that the resource's start would cause waits for the probe. And whatever waits for the
// resource's stop also waits for its probe, since no stop is planned for a resource that is not
// known to run.

#include "engine/stages/ordering/probe_edges.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/rules.h"
#include "engine/model/partners.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

using enum Trait;
using Actions = std::span<Action* const>;

Actions omitted_successors(const OmittedProbeEdges& omitted, const Resource& resource) {
  const auto found = omitted.find(&resource);
  return found != omitted.end() ? found->second : Actions{};
}

// Finds the stops and demotes that belong to restarts which an action can set off.
class RestartFinder {
 public:
  explicit RestartFinder(WorkingSet& cluster)
      : cluster_(cluster), visited_in_(cluster.transition.actions().size() + 1) {}

  void begin_with(const Resource& probed) {
    probed_ = &probed;
    found_.clear();
    partners_of_probed_.clear();
  }

  // The answer is the same for all probes of one primitive.
  const std::vector<Action*>& downstream_of(std::span<Action* const> origins) {
    const auto [entry, added] = found_.try_emplace(origins.size() == 1 ? origins.front() : nullptr);
    if (added) {
      ++walk_;
      for (const Action* origin : origins) walk(*origin, entry->second);
    }
    return entry->second;
  }

 private:
  void walk(const Action& action, std::vector<Action*>& found) {
    if (std::exchange(visited_in_[action.id], walk_) == walk_) return;
    cluster_.budget.check_stack();
    collect_undoing(action, found);
    for (const Edge* edge = action.successors; edge != nullptr; edge = edge->next_successor) {
      cluster_.budget.charge();
      if (edge->original_traits.has(kFirstRequiresThen) || descends(action, *edge->then))
        walk(*edge->then, found);
    }
  }

  void collect_undoing(const Action& action, std::vector<Action*>& found) const {
    const Resource* resource = action.resource;
    if (resource == nullptr || resource == probed_ || !resource->is<Primitive>()) return;
    if (action.task != Task::kStart && action.task != Task::kPromote) return;
    const Task undoing = action.task == Task::kStart ? Task::kStop : Task::kDemote;
    for (Action* other : resource->actions.with_key(undoing)) {
      if (!other->pseudo) found.push_back(other);
    }
  }

  // Whether the edge leads from a group, clone or bundle to a child that would restart with it.
  bool descends(const Action& outer, const Action& inner) {
    const Resource* collective = outer.resource;
    const Resource* child = inner.resource;
    if (collective == nullptr || child == nullptr || child->parent != collective) return false;
    if (collective == probed_->parent || is_clone_or_bundle(*child)) return false;
    return !is_clone_or_bundle(*collective) || !collective->interleave ||
           child == partner_in(*collective);
  }

  const Resource* partner_in(const Resource& collective) {
    const auto [partner, added] = partners_of_probed_.try_emplace(&collective);
    if (added) {
      const auto index =
          partners_.try_emplace(&collective, cluster_, collective, Partners::Nodes::kNext);
      partner->second = index.first->second.of(*probed_);
    }
    return partner->second;
  }

  WorkingSet& cluster_;
  const Resource* probed_ = nullptr;
  std::vector<std::uint32_t> visited_in_;  // By action id: the latest walk that reached it.
  std::uint32_t walk_ = 0;
  std::map<const Action*, std::vector<Action*>> found_;
  std::map<const Resource*, const Resource*> partners_of_probed_;
  std::map<const Resource*, Partners> partners_;
};

// While it is unknown whether an instance runs on some node, no further one may start.
void hold_back_inactive_instances(Transition& plan, Action& probe, const Edge& edge) {
  if (probe.resource->release.has(Rule::kProbeGatesClone)) return;
  const Resource& clone = top(*probe.resource);
  const Action& clone_start = *edge.then;
  if (probe.runnable || edge.original_traits.has(kFirstMustBeRunnable) || !clone.is<Clone>() ||
      clone_start.resource != &clone || clone_start.task != Task::kStart) {
    return;
  }
  for (const Edge* next = clone_start.successors; next != nullptr; next = next->next_successor) {
    Action& start = *next->then;
    if (start.task == Task::kStart && &top(*start.resource) == &clone &&
        start.resource->active_nodes.empty()) {
      plan.attach(probe, start, kPlain | kFirstMustBeRunnable);
    }
  }
}

void order_before_restarts(WorkingSet& cluster, const OmittedProbeEdges& omitted) {
  RestartFinder finder(cluster);
  const auto order_before = [&](Action& probe, Actions origins) {
    for (Action* undoing : finder.downstream_of(origins)) {
      cluster.transition.attach(probe, *undoing, kPlain);
    }
  };
  for (Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& primitive) {
      finder.begin_with(primitive);
      for (Action* probe : primitive.actions.with_key(Task::kMonitor)) {
        for (Edge* edge = probe->successors; edge != nullptr; edge = edge->next_successor) {
          hold_back_inactive_instances(cluster.transition, *probe, *edge);
          order_before(*probe, {&edge->then, 1});
        }
        if (!omitted.empty()) order_before(*probe, omitted_successors(omitted, primitive));
      }
    });
  }
}

bool is_stop(const Side& side) { return side.resource != nullptr && side.task() == Task::kStop; }

bool waits_for_stop_of_another(const OrderingRecord& record) {
  if (!is_stop(record.first) || record.traits.empty()) return false;
  const Resource& stopping = *record.first.resource;
  if (record.then.resource == &stopping) return false;
  return !is_stop(record.then) || record.then.resource != stopping.launcher;
}

Traits traits_for_probe(Traits of_stop) {
  if (of_stop == kSameNodeIfRequired || of_stop == kSameNodeOrTarget) return of_stop;
  Traits traits = kPlain;
  for (const Trait kept : {kUnlessMigrating, kSameNode}) {
    if (of_stop.has(kept)) traits |= kept;
  }
  return traits;
}

bool may_precede(const Action& probe, const Action& then) {
  if (then.task == Task::kShutdown) return probe.node == nullptr || probe.node == then.node;
  const bool unfences = then.task == Task::kStonith && then.meta("stonith_action") == "on";
  return !unfences || probe.node != then.node;
}

void stand_in_for_stop(WorkingSet& cluster, const OrderingRecord& record, Actions omitted) {
  const Traits traits = traits_for_probe(record.traits);
  const Actions thens = record.then.action != nullptr
                            ? Actions(&record.then.action, 1)
                            : record.then.resource->actions.with_key(record.then.key);
  for (Action* probe : record.first.resource->actions.with_key(Task::kMonitor)) {
    cluster.budget.charge(1 + omitted.size());
    for (Action* then : thens) {
      if (traits.has(kSameNode) && is_idle_probe_edge(*probe, *then)) continue;
      // Pacemaker has an edge here that we leave out for speed, and would drop this one as its
      // duplicate.
      if (traits.has(kPlain) && std::ranges::find(omitted, then) != omitted.end()) continue;
      if (may_precede(*probe, *then))
        cluster.transition.attach(*probe, *then, traits, record.constraint);
    }
  }
}

}  // namespace

void order_probes(WorkingSet& cluster, const OmittedProbeEdges& omitted) {
  order_before_restarts(cluster, omitted);
  for (const OrderingRecord& record : cluster.transition.records()) {
    if (waits_for_stop_of_another(record) &&
        !record.first.resource->actions.with_key(Task::kMonitor).empty()) {
      stand_in_for_stop(cluster, record, omitted_successors(omitted, *record.first.resource));
    }
  }
}

}  // namespace forebeat
