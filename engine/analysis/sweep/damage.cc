#include "engine/analysis/sweep/damage.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "engine/analysis/sweep/trials.h"
#include "engine/world/outcomes.h"

namespace forebeat::analysis {
namespace {

bool is_among(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_collateral(const Failure& failure, const Effect& effect) {
  const bool struck = failure.resource.empty() || effect.resource == failure.resource ||
                      effect.parent == failure.resource;
  return std::ranges::any_of(effect.interruptions, [&](const Instance& instance) {
    return !struck ||
           !(is_among(failure.nodes, instance.node) || is_among(failure.nodes, instance.host));
  });
}

// A guest's launcher is a service, since the cluster could start the guest again.
bool is_service(const Snapshot& cluster, const Failure& failure, const Effect& effect) {
  if (effect.fence_device) return false;
  if (!failure.resource.empty() || !is_among(failure.nodes, effect.resource)) return true;
  return cluster.find_node(effect.resource)->kind != NodeStatus::Kind::kRemote;
}

void assess(const Snapshot& cluster, const Failure& failure, const Effect& effect, Damage& damage) {
  const auto working = [](const std::vector<Instance>& instances) {
    return std::ranges::count_if(instances, &Instance::working);
  };
  const auto note = [&](std::vector<std::string>& list, Impact impact) {
    list.push_back(effect.resource);
    damage.impact = std::max(damage.impact, impact);
  };
  if (working(effect.before) == 0) return;
  damage.unnoticed |= std::ranges::count_if(effect.after, &Instance::unnoticed) >
                      std::ranges::count_if(effect.before, &Instance::unnoticed);
  const bool service = is_service(cluster, failure, effect);
  if (service && effect.lost) return note(damage.lost, Impact::kLost);
  if (service && effect.lost_promoted) return note(damage.lost_promoted, Impact::kLostPromoted);
  if (working(effect.after) < working(effect.before) || effect.kind == Effect::Kind::kDemoted) {
    note(damage.degraded, Impact::kDegraded);
  }
  if (service && effect.kind != Effect::Kind::kDegraded && is_collateral(failure, effect)) {
    note(damage.collateral, Impact::kCollateral);
  }
}

Damage damage_of(const Baseline& baseline, const Failure& failure, const world::Plan& plan) {
  Damage damage{
      .impact = plan.ending == world::Ending::kQuiet ? Impact::kRecovered : Impact::kDegraded,
      .ending = plan.ending,
      .ending_reason = plan.ending_reason,
      .fenced_nodes = plan.fenced_nodes,
      .total_timeout_ms = plan.critical_path.total_ms,
      .assumptions = plan.end.assumptions,
      .race_outcome = world::outcome_text(plan.races)};
  damage.effects = changed_effects_of(plan, baseline.snapshot);
  // A result may wait long for its turn, and a filtered list still has the room for all.
  damage.effects.shrink_to_fit();
  for (const Effect& effect : damage.effects) assess(baseline.snapshot, failure, effect, damage);
  for (const world::DoubleActivity& activity : plan.split_brain) {
    const std::string& id = activity.reported_as.empty() ? activity.resource : activity.reported_as;
    if (!is_among(damage.split_brain, id)) damage.split_brain.push_back(id);
    damage.impact = Impact::kSplitBrain;
  }
  return damage;
}

}  // namespace

Damage try_failure(const Baseline& baseline, const Failure& failure) {
  return try_failure_with({}, baseline, failure);
}

Damage try_failure_with(const world::Scheduling& scheduling, const Baseline& baseline,
                        const Failure& failure) {
  Damage worst;
  world::for_each_outcome(baseline.situation, [&](const world::Situation& start) {
    const world::Plan plan = world::settle_with(scheduling, start, failure.step);
    Damage damage = damage_of(baseline, failure, plan);
    if (start.race_winners.empty() || damage.gravity() > worst.gravity()) {
      damage.assumptions.merge(worst.assumptions);
      worst = std::move(damage);
    }
    return plan.races;
  });
  return worst;
}

}  // namespace forebeat::analysis
