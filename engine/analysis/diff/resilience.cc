#include "engine/analysis/diff/resilience.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "engine/analysis/sweep/damage.h"
#include "engine/analysis/sweep/sites.h"

namespace forebeat::analysis {
namespace {

using Ids = std::set<std::string>;

struct Cost {
  bool fatal = false;
  Ids services;
  std::map<std::string, std::vector<Instance>> ends;  // Of the resources that it touches.
};

Cost cost_of_losing(const Baseline& baseline, const std::string& name) {
  const Snapshot::Node* node = baseline.snapshot.find_node(name);
  if (node == nullptr || !node->online) return {};
  const Damage damage = try_failure(baseline, failure_of_nodes({name}));
  Cost cost{damage.fatal(), {damage.lost.begin(), damage.lost.end()}};
  cost.services.insert(damage.lost_promoted.begin(), damage.lost_promoted.end());
  for (const Effect& effect : damage.effects) cost.ends.emplace(effect.resource, effect.after);
  return cost;
}

Ids split_by_cutting(const Baseline& baseline, const std::string& name) {
  SweepScope scope{{Failure::Kind::kPartition}};
  drop_cuts_if_partitioned(baseline.situation, scope);
  for (const Failure& cut :
       list_failures(baseline.snapshot, scope, baseline.snapshot.nodes.size())) {
    if (cut.nodes.front() != name) continue;
    const Damage damage = try_failure(baseline, cut);
    return {damage.split_brain.begin(), damage.split_brain.end()};
  }
  return {};
}

std::vector<std::string> newly_split(const Baseline& before, const Baseline& after,
                                     const std::string& node, const Ids& served) {
  if (!before.readiness.fencing_enabled || !after.may_split_brain) return {};
  Ids is = split_by_cutting(after, node);
  const Ids was = is.empty() ? Ids() : split_by_cutting(before, node);
  if (!was.empty()) {
    std::erase_if(is,
                  [&](const std::string& id) { return was.contains(id) || !served.contains(id); });
  }
  return {is.begin(), is.end()};
}

// What is down or without a primary already has nothing to lose, and so survives nothing.
Ids serving(const Baseline& baseline) {
  Ids ids;
  for (const Snapshot::Resource& resource : baseline.snapshot.resources) {
    if (resource.works()) ids.insert(resource.id);
  }
  for (const std::string& id : baseline.readiness.unpromoted) ids.erase(id);
  return ids;
}

using Standing = std::map<std::string_view, const std::vector<Instance>*>;

// The resources that run in the same places in both clusters.
Standing standing_alike(const Snapshot& before, const Snapshot& after) {
  Standing old;
  for (const Snapshot::Resource& each : before.resources) old.emplace(each.id, &each.instances);
  Standing alike;
  for (const Snapshot::Resource& each : after.resources) {
    const auto found = old.find(each.id);
    if (found != old.end() && *found->second == each.instances) alike.insert(*found);
  }
  return alike;
}

std::vector<Divergence> divergences(const Standing& alike, const Cost& was, const Cost& is) {
  std::vector<Divergence> found;
  for (const auto& [name, untouched] : alike) {
    const std::string id(name);
    const std::vector<Instance>& old_end = was.ends.contains(id) ? was.ends.at(id) : *untouched;
    const std::vector<Instance>& new_end = is.ends.contains(id) ? is.ends.at(id) : *untouched;
    if (old_end != new_end) found.push_back({id, old_end, new_end});
  }
  return found;
}

// The places of the online nodes to compare, in node order.
std::vector<std::size_t> choose_nodes(const Snapshot& cluster, const Ids& named,
                                      std::size_t& left_out) {
  std::set<std::string_view> involved;
  for (const Snapshot::Resource& resource : cluster.resources) {
    if (!named.contains(resource.id) && !named.contains(std::string(resource.parent()))) continue;
    for (const Instance& instance : resource.instances) involved.insert(instance.node);
  }
  std::vector<std::size_t> chosen;
  std::vector<std::size_t> remotes;
  for (std::size_t place = 0; place < cluster.nodes.size(); ++place) {
    const Snapshot::Node& node = cluster.nodes[place];
    if (!node.online || node.kind == NodeStatus::Kind::kBundle) continue;
    (node.kind == NodeStatus::Kind::kCluster ? chosen : remotes).push_back(place);
  }
  std::ranges::stable_partition(remotes, [&](std::size_t place) {
    return involved.contains(cluster.nodes[place].name) ||
           named.contains(cluster.nodes[place].lifeline);
  });
  left_out = remotes.size() - std::min(remotes.size(), kMostRemotesCompared);
  chosen.insert(chosen.end(), remotes.begin(),
                remotes.end() - static_cast<std::ptrdiff_t>(left_out));
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace

Resilience compare_resilience(const Baseline& before, const Baseline& after, const Ids& named,
                              const Executor& executor, Whereabouts places) {
  Resilience resilience;
  const std::vector<std::size_t> nodes =
      choose_nodes(after.snapshot, named, resilience.uncompared_nodes);
  const Ids served = serving(before);
  const Ids serves = serving(after);
  const Standing alike = places == Whereabouts::kCompared
                             ? standing_alike(before.snapshot, after.snapshot)
                             : Standing();
  const auto compare = [&](std::size_t index) {
    const std::string& node = after.snapshot.nodes[nodes[index]].name;
    const Cost was = cost_of_losing(before, node);
    const Cost is = cost_of_losing(after, node);
    NodeLossChange change{node, was.fatal, is.fatal};
    for (const std::string& id : is.services) {
      if (was.services.contains(id)) continue;
      change.now_lost.push_back(id);
      change.costs_a_survivor |= served.contains(id);
    }
    for (const std::string& id : was.services) {
      if (!is.services.contains(id) && serves.contains(id)) change.now_safe.push_back(id);
    }
    change.now_split = newly_split(before, after, node, served);
    change.divergences = divergences(alike, was, is);
    const bool unstuck = was.fatal && !is.fatal && was.services.empty();
    const bool differs = change.worse() || unstuck || !change.now_lost.empty() ||
                         !change.now_safe.empty() || !change.divergences.empty();
    return std::pair(differs, std::move(change));
  };
  run_in_order<std::pair<bool, NodeLossChange>>(
      executor, nodes.size(), compare, [&](std::size_t /*index*/, auto& result) {
        if (result.first) resilience.changes.push_back(std::move(result.second));
      });
  return resilience;
}

bool is_as_bad(const Baseline& baseline, const NodeLossChange& change) {
  if (!change.now_split.empty() &&
      !std::ranges::includes(split_by_cutting(baseline, change.node), change.now_split)) {
    return false;
  }
  if (!change.loss_is_worse()) return true;
  const Cost cost = cost_of_losing(baseline, change.node);
  return cost.fatal && std::ranges::includes(cost.services, change.now_lost);
}

}  // namespace forebeat::analysis
