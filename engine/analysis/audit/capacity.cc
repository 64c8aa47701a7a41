#include "engine/analysis/audit/capacity.h"

#include <algorithm>

#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/activity.h"

namespace forebeat::analysis {
namespace {

template <typename Amounts>
Amounts amounts_of(const Utilization& utilization) {
  Amounts amounts;
  for (const Utilization::Amount& each : utilization.amounts()) {
    amounts.emplace(each.name, each.value);
  }
  return amounts;
}

template <typename Amounts>
void add(const Amounts& amounts, std::int64_t times, Amounts& total) {
  for (const auto& [name, value] : amounts) total[name] += value * times;
}

}  // namespace

CapacityLedger::CapacityLedger(const Baseline& baseline) {
  const Run run = world::load_run(baseline.situation);
  const WorkingSet& cluster = run.cluster();
  if (cluster.options.placement_strategy == PlacementStrategy::kDefault) return;
  for (const Node* node : cluster.nodes) {
    // What a guest offers is part of what its host does.
    if (!node->available() || is_guest(*node)) continue;
    add(offers_[std::string(node->name)] = amounts_of<Amounts>(node->capacity), 1, offered_);
  }
  for (const Resource* outermost : cluster.resources) {
    for_each_primitive(*outermost, [&](const Resource& primitive) {
      if (primitive.demand.empty()) return;
      demands_.emplace(world::reported_id(primitive), amounts_of<Amounts>(primitive.demand));
    });
  }
  for (const Snapshot::Resource& resource : baseline.snapshot.resources) {
    const auto demand = demands_.find(resource.id);
    if (demand == demands_.end()) continue;
    const bool is_down = std::ranges::count(baseline.readiness.down, resource.id) > 0;
    instances_[resource.id] = is_down ? 1 : count_on_hosts(resource.instances);
    add(demand->second, instances_[resource.id], needed_);
  }
}

std::int64_t CapacityLedger::count_on_hosts(const std::vector<Instance>& instances) const {
  return std::ranges::count_if(
      instances, [&](const Instance& each) { return each.working && offers_.contains(each.node); });
}

void CapacityLedger::note_loss(const std::string& node, const Damage& damage) {
  const auto lost = offers_.find(node);
  if (lost == offers_.end()) return;
  Amounts offered = offered_;
  add(lost->second, -1, offered);
  Amounts needed = needed_;
  for (const Effect& effect : damage.effects) {
    const auto before = instances_.find(effect.resource);
    if (before == instances_.end()) continue;
    // A clone may serve on with fewer instances, but every service needs room for one.
    const std::int64_t after =
        std::max(count_on_hosts(effect.after), std::min<std::int64_t>(before->second, 1));
    add(demands_.at(effect.resource), after - before->second, needed);
  }
  for (const auto& [attribute, need] : needed) {
    const SpareCapacity spare{attribute, offered[attribute] - need, offered[attribute], node};
    SpareCapacity& least = least_.try_emplace(attribute, spare).first->second;
    if (spare.amount < least.amount) least = spare;
  }
}

std::vector<SpareCapacity> CapacityLedger::spare() const {
  std::vector<SpareCapacity> all;
  all.reserve(least_.size());
  for (const auto& [attribute, least] : least_) all.push_back(least);
  std::ranges::stable_sort(all, {}, [](const SpareCapacity& each) {
    return static_cast<double>(each.amount) /
           static_cast<double>(std::max<std::int64_t>(each.capacity, 1));
  });
  return all;
}

}  // namespace forebeat::analysis
