#include "engine/analysis/history/evidence.h"

#include <algorithm>
#include <set>
#include <span>

#include "engine/model/resource_queries.h"

namespace forebeat::history {
namespace {

std::span<const Operation> history_of(const Sighting& sighting,
                                      const analysis::Instance& instance) {
  return sighting.history_of(instance.node, base_name(instance.id));
}

// Under on-fail=ignore the cluster counts it as running, though nothing has succeeded since.
bool has_failed_for_good(const Sighting& sighting, const analysis::Instance& instance) {
  const Operation* failure = instance.failure_ignored ? last_failure(sighting, instance) : nullptr;
  return failure != nullptr &&
         std::ranges::none_of(history_of(sighting, instance), [&](const Operation& each) {
           return !each.failed && each.began > failure->recorded_at;
         });
}

// Empty unless it is in a group that is not cloned.
std::string_view plain_group_of(const Sighting& sighting, std::string_view id) {
  const auto& resources = sighting.snapshot.resources;
  const auto found = std::ranges::find(resources, id, &analysis::Snapshot::Resource::id);
  if (found == resources.end() || found->holders.size() != 1) return {};
  return found->group;
}

}  // namespace

bool is_in_flight(const Sighting& sighting, const analysis::Instance& instance,
                  std::string_view operation) {
  return std::ranges::any_of(history_of(sighting, instance), [&](const Operation& each) {
    return each.in_flight && each.operation == operation;
  });
}

const Operation* last_failure(const Sighting& sighting, const analysis::Instance& instance) {
  const std::span<const Operation> all = history_of(sighting, instance);
  const auto found = std::ranges::find_if(all, &Operation::failed);
  return found != all.end() ? &*found : nullptr;
}

std::optional<EpochSeconds> last_pass(const Operation& failure,
                                      std::optional<EpochSeconds> last_input) {
  const std::optional time = failure.began - to_seconds(failure.interval);
  return failure.got_no_answer && failure.began == failure.ended ? std::min(time, last_input)
                                                                 : time;
}

bool works(const Sighting& sighting, const analysis::Snapshot::Resource& resource,
           const analysis::Instance& instance) {
  if (instance.working)
    return !is_in_flight(sighting, instance, "start") && !has_failed_for_good(sighting, instance);
  // One that is active on several nodes counts as failed on all.
  if (std::ranges::count(resource.instances, instance.id, &analysis::Instance::id) > 1) {
    const auto has_failed = [&](const analysis::Instance& each) {
      const Operation* failure = last_failure(sighting, each);
      // After a failed migration it counts as active at both ends, and works at neither.
      return failure != nullptr &&
             (&each == &instance || failure->operation.starts_with("migrate_"));
    };
    return sighting.is_online(instance.node) &&
           std::ranges::none_of(resource.instances, has_failed);
  }
  return (resource.maintenance || resource.unmanaged) && !sighting.is_online(instance.node) &&
         !sighting.is_unclean(instance.node);
}

EpochSeconds last_alive(const Passage& passage, std::string_view node) {
  EpochSeconds time = passage.before.time;
  for (const Operation* result : passage.results) {
    if (result->node == node) time = std::max(time, result->ended);
  }
  return time;
}

EpochSeconds restart_time(const Passage& passage) {
  EpochSeconds time = passage.after.time;
  for (const auto& [node, record] : passage.after.records) {
    if (record.is_member && record.joined_at > passage.before.time)
      time = std::min(time, record.joined_at);
  }
  return time;
}

bool is_takeover(const Sighting& before, const Operation& result, const std::string& node) {
  return std::ranges::any_of(before.plans, [&](const Plan& plan) {
    return plan.intent.is_fencing() && plan.intent.nodes.front() == node &&
           std::ranges::find(plan.steps, result.step()) != plan.steps.end();
  });
}

std::vector<const Operation*> kept_while_away(const Passage& passage) {
  std::vector<const Operation*> kept;
  for (const analysis::Snapshot::Node& node : passage.after.snapshot.nodes) {
    if (node.kind != NodeStatus::Kind::kCluster || !node.online ||
        !passage.after.has_member(node.name) || passage.before.is_online(node.name))
      continue;
    for (const Operation& each : passage.after.operations_on(node.name)) {
      const bool has_failed_since = std::ranges::any_of(
          passage.after.history_of(node.name, each.resource),
          [&](const Operation& other) { return other.failed && other.began >= each.began; });
      if (!has_failed_since && !each.in_flight && each.ended < passage.since) kept.push_back(&each);
    }
  }
  return kept;
}

HiddenPlans hidden_plans(const Passage& passage, std::span<const Intent> judged) {
  HiddenPlans hidden;
  std::set<std::string_view> held_groups;  // An earlier member is shown not to have started.
  for (std::size_t place = 0; place < passage.before.plans.size(); ++place) {
    const Plan& plan = passage.before.plans[place];
    const Result result = judged[place].result;
    if (plan.intent.action.ends_with("fence") || plan.steps.empty() || result == Result::kDone)
      continue;
    const bool starts = plan.steps.back().operation == "start";
    const std::string_view group =
        starts ? plain_group_of(passage.before, plan.intent.resource) : "";
    if (result != Result::kUnknown && !group.empty()) held_groups.insert(group);
    if (result != Result::kUnknown || held_groups.contains(group)) continue;
    const Operation* shown = nullptr;
    for (const Step& step : plan.steps) {
      if (const Operation* each = passage.result_of(step)) shown = each;
    }
    hidden.emplace_back(&plan, shown);
  }
  std::ranges::stable_sort(
      hidden, {}, [](const auto& each) { return activates(each.first->steps.back().operation); });
  return hidden;
}

bool activates(std::string_view operation) {
  return is_one_of(operation, {"start", "promote", "migrate_from"});
}

}  // namespace forebeat::history
