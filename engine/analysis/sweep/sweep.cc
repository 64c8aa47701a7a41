#include "engine/analysis/sweep/sweep.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

Failure failure_of_nodes(std::vector<std::string> nodes) {
  const bool pair = nodes.size() > 1;
  Failure failure{
      .kind = pair ? Failure::Kind::kNodePair : Failure::Kind::kNode,
      .name = pair ? concat({nodes[0], " and ", nodes[1], " fail"}) : nodes[0] + " fails",
      .nodes = std::move(nodes)};
  for (const std::string& node : failure.nodes) {
    failure.step.changes.push_back({.kind = scenario::Change::Kind::kNodeFail, .node = node});
  }
  return failure;
}

Failure failure_of_instance(Failure::Kind kind, std::string_view resource,
                            const Instance& instance) {
  const bool stop = kind == Failure::Kind::kStop;
  Failure failure{
      .kind = kind,
      .name = concat({resource, stop ? " fails to stop on " : " fails on ", instance.node}),
      .nodes = {instance.node},
      .resource = std::string(resource)};
  std::vector<scenario::Change>& changes = failure.step.changes;
  changes.push_back({.kind = scenario::Change::Kind::kResourceFail,
                     .resource = std::string(resource),
                     .node = instance.node});
  if (stop)
    changes.push_back({.kind = scenario::Change::Kind::kOpFail,
                       .resource = std::string(resource),
                       .node = instance.node,
                       .action = scenario::AgentAction::kStop});
  return failure;
}

void add_resource_failures(const Snapshot& snapshot, Failure::Kind kind,
                           std::vector<Failure>& failures) {
  for (const Snapshot::Resource& resource : snapshot.resources) {
    for (const Role role : {Role::kPromoted, Role::kUnpromoted, Role::kStarted}) {
      const auto found = std::ranges::find_if(resource.instances, [&](const Instance& instance) {
        return instance.working && instance.role == role;
      });
      if (found == resource.instances.end()) continue;
      failures.push_back(failure_of_instance(kind, resource.id, *found));
    }
  }
}

void check_count(std::size_t count, std::size_t limit) {
  if (count <= limit) return;
  refuse_over_limit("too-many-scenarios", {},
                    concat({"the sweep has ", std::to_string(count),
                            " failures to try; the limit is ", std::to_string(limit)}));
}

bool is_among(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool strikes_nodes(const Failure& failure) { return failure.resource.empty(); }

bool is_collateral(const Failure& failure, const Effect& effect) {
  return std::ranges::any_of(effect.interruptions, [&](const Instance& instance) {
    const bool at_the_scene =
        is_among(failure.nodes, instance.node) || is_among(failure.nodes, instance.host);
    const bool struck = strikes_nodes(failure) || effect.resource == failure.resource ||
                        effect.parent == failure.resource;
    return !(at_the_scene && struck);
  });
}

// `lifelines` are the connections and launchers of the nodes that fail.
void assess(const Failure& failure, const std::vector<std::string>& lifelines, const Effect& effect,
            Damage& damage) {
  const auto working = [](const std::vector<Instance>& instances) {
    return std::ranges::count_if(instances, &Instance::working);
  };
  if (effect.fence_device || working(effect.before) == 0) return;
  const auto note = [&](std::vector<std::string>& list, Impact impact) {
    list.push_back(effect.resource);
    damage.impact = std::max(damage.impact, impact);
  };
  if (is_among(lifelines, effect.resource)) return;
  if (effect.lost) return note(damage.lost, Impact::kLost);
  if (effect.lost_promoted) return note(damage.lost_promoted, Impact::kLostPromoted);
  if (working(effect.after) < working(effect.before)) note(damage.degraded, Impact::kDegraded);
  if (effect.kind != Effect::Kind::kDegraded && is_collateral(failure, effect)) {
    note(damage.collateral, Impact::kCollateral);
  }
}

std::vector<std::string> lifelines_of(const Failure& failure, const ClusterStatus& status) {
  std::vector<std::string> lifelines;
  for (const NodeStatus& node : status.nodes) {
    if (strikes_nodes(failure) && node.kind != NodeStatus::Kind::kCluster &&
        is_among(failure.nodes, node.name)) {
      lifelines.emplace_back(node.launcher.value_or(node.name));
    }
  }
  return lifelines;
}

struct Trial {
  Damage damage;
  world::Assumptions assumptions;
};

Trial try_failure(const world::Situation& start, const Failure& failure) {
  world::Plan plan = world::settle(start, {failure.step});
  Damage damage{.ending = plan.ending,
                .fenced_nodes = std::move(plan.fenced_nodes),
                .total_timeout_ms = plan.critical_path.total_ms};
  const std::vector<std::string> lifelines = lifelines_of(failure, *start.status);
  for (Effect& effect : effects_of(plan)) {
    if (!effect.changed()) continue;
    assess(failure, lifelines, effect, damage);
    damage.effects.push_back(std::move(effect));
  }
  return Trial{std::move(damage), std::move(plan.end.assumptions)};
}

}  // namespace

std::vector<Failure> list_failures(const ClusterStatus& status, const SweepScope& scope,
                                   std::size_t limit) {
  std::vector<std::string> nodes;
  for (const NodeStatus& node : status.nodes) {
    if (node.online && node.kind != NodeStatus::Kind::kBundle) nodes.emplace_back(node.name);
  }
  std::vector<Failure> failures;
  if (scope.nodes) {
    for (const std::string& node : nodes) failures.push_back(failure_of_nodes({node}));
  }
  const Snapshot snapshot = snapshot_of(status);
  if (scope.resources) add_resource_failures(snapshot, Failure::Kind::kResource, failures);
  if (scope.stops) add_resource_failures(snapshot, Failure::Kind::kStop, failures);
  const std::size_t paired = scope.node_pairs ? nodes.size() : 0;
  check_count(failures.size() + (paired * paired - paired) / 2, limit);
  for (std::size_t first = 0; first < paired; ++first) {
    for (std::size_t second = first + 1; second < paired; ++second) {
      failures.push_back(failure_of_nodes({nodes[first], nodes[second]}));
    }
  }
  return failures;
}

SweepVerdict sweep(const world::Situation& start, std::span<const Failure> failures,
                   const Executor& executor,
                   const std::function<void(std::size_t, const Damage&)>& report) {
  SweepVerdict verdict{.assumptions = start.assumptions};
  std::vector<std::array<std::size_t, 5>> severities;
  run_in_order<Trial>(
      executor, failures.size(),
      [&](std::size_t index) { return try_failure(start, failures[index]); },
      [&](std::size_t index, Trial& trial) {
        const Damage& damage = trial.damage;
        if (failures[index].kind == Failure::Kind::kNode && !damage.lost.empty()) {
          verdict.fatal_nodes.push_back(failures[index].nodes.front());
        }
        severities.push_back({damage.lost.size(), damage.lost_promoted.size(),
                              damage.ending == world::Ending::kQuiet ? 0U : 1U,
                              damage.collateral.size(), damage.degraded.size()});
        verdict.assumptions.merge(trial.assumptions);
        report(index, damage);
      });
  verdict.ranking.resize(failures.size());
  std::iota(verdict.ranking.begin(), verdict.ranking.end(), 0);
  std::ranges::stable_sort(verdict.ranking, std::greater(),
                           [&](std::size_t index) { return severities[index]; });
  return verdict;
}

}  // namespace forebeat::analysis
