#include "engine/analysis/sweep/baseline.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "engine/analysis/effects/effects.h"
#include "engine/model/known_history.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/leftovers.h"

namespace forebeat::analysis {
namespace {

using Ids = std::set<std::string_view>;

// What lies in a promotable clone whose promoted-max is 0.
Ids never_promoted(const WorkingSet& cluster) {
  Ids ids;
  for (Resource* outermost : cluster.resources) {
    for_each_in_tree(*outermost, [&](Resource& part) {
      const auto* clone = std::get_if<Clone>(&part.kind);
      if (clone == nullptr || clone->max_promoted > 0) return;
      for_each_primitive(part, [&](const Resource& each) { ids.insert(each.configured_id()); });
    });
  }
  return ids;
}

bool may_split_brain(const WorkingSet& cluster) {
  const auto can_run_twice = [](const Resource& part) {
    return part.is<Primitive>() && !part.fence_device &&
           (!part.needs_fencing || part.active_nodes.size() > 1);
  };
  const ClusterOptions& options = cluster.options;
  return !options.fencing_enabled || options.have_watchdog ||
         std::ranges::any_of(cluster.resources, [&](const Resource* each) {
           return any_in_tree(*each, can_run_twice);
         });
}

void sort_services(const Snapshot& snapshot, const Ids& never_promoted, Readiness& readiness) {
  for (const Snapshot::Resource& resource : snapshot.resources) {
    if (resource.fence_device || resource.orphan) continue;
    const bool left_alone = resource.maintenance || resource.unmanaged;
    readiness.serves_anything |= resource.works();
    if (resource.disabled) {
      readiness.disabled.push_back(resource.id);
      continue;
    }
    if (left_alone) readiness.in_maintenance.push_back(resource.id);
    if (left_alone && resource.instances.empty()) continue;
    if (!resource.works()) {
      readiness.down.push_back(resource.id);
    } else if (resource.promotable && !resource.works_promoted() && !resource.kept_unpromoted &&
               !never_promoted.contains(resource.id)) {
      readiness.unpromoted.push_back(resource.id);
    }
  }
}

std::vector<std::string> lost_at_next_recheck(const world::Plan& plan, const Snapshot& now) {
  std::vector<std::string> ids;
  const std::optional<EpochSeconds> time = world::next_busy_recheck(plan);
  if (!time || time > plan.end.controller.recheck_at) return ids;
  for (Effect& effect : changed_effects_of(world::settle_recheck_at(plan.end, *time), now)) {
    const bool works = std::ranges::any_of(effect.before, &Instance::working);
    if (works && !effect.fence_device && (effect.lost || effect.lost_promoted))
      ids.push_back(std::move(effect.resource));
  }
  return ids;
}

// The cluster leaves such a resource as it is if it is unmanaged, or has multiple-active=block.
std::vector<std::string> multiply_active(const WorkingSet& cluster) {
  std::vector<std::string> names;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& each) {
      if (each.unique && !each.fence_device &&
          std::ranges::count_if(each.active_nodes, &Node::online) > 1)
        names.emplace_back(each.configured_id());
    });
  }
  return names;
}

}  // namespace

Baseline baseline_after(const world::Plan& plan) {
  world::Situation end = plan.end;
  end.truth.deaths_are_reported = false;
  end.environment.known_history = std::make_shared<const KnownHistory>(end.cib);
  const Run run = world::load_run(end);
  const WorkingSet& cluster = run.cluster();
  Baseline baseline{.situation = std::move(end),
                    .snapshot = snapshot_of(plan.end),
                    .readiness = {.has_quorum = plan.end.status->has_quorum,
                                  .fencing_enabled = cluster.options.fencing_enabled,
                                  .ending = plan.ending,
                                  .ending_reason = plan.ending_reason,
                                  .unproven = world::unproven_recoveries(plan)}};
  sort_services(baseline.snapshot, never_promoted(cluster), baseline.readiness);
  baseline.readiness.about_to_stop = lost_at_next_recheck(plan, baseline.snapshot);
  baseline.readiness.active_twice = multiply_active(cluster);
  for (world::Leftover& each : world::leftovers_of(plan.end)) {
    std::vector<std::string>& names = baseline.readiness.active_twice;
    if (each.has_rival && std::ranges::count(names, each.resource) == 0)
      names.push_back(std::move(each.resource));
  }
  baseline.may_split_brain = may_split_brain(cluster);
  return baseline;
}

}  // namespace forebeat::analysis
