#include "engine/analysis/history/passage.h"

#include <algorithm>
#include <tuple>

#include "engine/base/words.h"

namespace forebeat::history {
namespace {

std::string title_of(const Step& step) {
  return concat({"the ", step.operation, " on ", step.node});
}

// A failure is recorded twice, as the last operation and as the last failure.
bool is_same_result(const Operation* a, const Operation* b) {
  return std::tie(a->node, a->resource, a->operation, a->interval, a->exit_code) ==
             std::tie(b->node, b->resource, b->operation, b->interval, b->exit_code) &&
         a->transition_key == b->transition_key;
}

void judge_fencing(const Passage& passage, const Plan& plan, Intent& intent) {
  const std::string& node = intent.nodes.front();
  if (intent.is_fencing() ? passage.shows_fenced(node) : passage.went_on_after(plan)) {
    intent.result = Result::kDone;
  } else if (intent.is_fencing() && passage.after.is_unclean(node) && !passage.restarted) {
    intent.result = Result::kInterrupted;
    intent.detail = "it is still unclean";
  } else if (!plan.steps.empty() && !passage.restarted) {
    intent.result = Result::kInterrupted;
    intent.detail = "nothing that waited for it was done";
  }
}

// A resource's history on a node keeps only its latest start, stop, promotion or demotion, so a
// step that is shown vouches for all before it.
void judge_steps(const Passage& passage, const Plan& plan, Intent& intent) {
  std::size_t done = plan.steps.size();
  while (done > 0 && passage.result_of(plan.steps[done - 1]) == nullptr) --done;
  for (const Step& step : plan.steps) {
    const Operation* result = passage.result_of(step);
    if (result == nullptr || !result->failed) continue;
    intent.result = Result::kFailed;
    intent.detail = title_of(step) + " failed";
    return;
  }
  if (done == plan.steps.size()) {
    intent.result = Result::kDone;
    return;
  }
  const Step& next = plan.steps[done];
  // What a node did last goes with it, and a cleanup erases it too.
  const bool is_hidden = passage.restarted || passage.has_rebooted(next.node) ||
                         !passage.after.is_online(next.node) ||
                         (passage.before.has_history(next.node, next.resource) &&
                          !passage.after.has_history(next.node, next.resource));
  const bool never_began =
      passage.after.is_unclean(next.node) && passage.before.is_unclean(next.node);
  intent.result = is_hidden && !never_began ? Result::kUnknown : Result::kInterrupted;
  if (done > 0) intent.detail = concat({"it got as far as ", title_of(plan.steps[done - 1])});
}

// A stop on a node that is fenced is no operation, and shares the fate of the fencing.
Result result_by_fencing(const Entry& entry, const Intent& intent) {
  for (const Intent& other : entry.intents) {
    if (other.action == "fence" && !intent.nodes.empty() && other.nodes[0] == intent.nodes[0]) {
      return other.result;
    }
  }
  return Result::kUnknown;
}

Result result_of_all(const std::vector<Intent>& intents) {
  const auto any_is = [&](Result result) {
    return std::ranges::find(intents, result, &Intent::result) != intents.end();
  };
  if (any_is(Result::kInterrupted) || any_is(Result::kFailed)) return Result::kInterrupted;
  if (any_is(Result::kUnknown)) return Result::kUnknown;
  return any_is(Result::kDone) ? Result::kDone : Result::kNone;
}

}  // namespace

bool has_restarted(const Sighting& before, const Sighting& after) {
  if (std::ranges::any_of(after.operations,
                          [&](const Operation& each) { return before.has(each); }))
    return false;
  const auto is_newcomer = [&](const std::string& node) {
    return after.record(node)->joined_at > before.time;
  };
  const auto is_forgotten = [&](const std::string& node) {
    return after.record(node) == nullptr && after.snapshot.find_node(node) != nullptr;
  };
  const Names were = before.members();
  const Names are = after.members();
  if (were.empty() || are.empty()) return false;
  const bool counts_anew = after.counters < before.counters && after.has_member(before.dc);
  return counts_anew || before.is_shutting_down() || std::ranges::all_of(are, is_newcomer) ||
         std::ranges::any_of(were, is_forgotten);
}

bool has_started_anything(const Sighting& sighting) {
  return std::ranges::any_of(sighting.operations,
                             [](const Operation& each) { return each.operation == "start"; });
}

Passage::Passage(const Sighting& before, const Sighting& after, bool has_gap,
                 std::span<const Sighting* const> others)
    : before(before), after(after), has_gap(has_gap), since(before.time) {
  for (const Sighting* side : others) since = std::min(since, side->time);
  std::size_t kept = 0;
  // Most are where they were: just behind the one before.
  const Operation* expected = before.operations.data();
  const Operation* const end = expected + before.operations.size();
  for (const Operation& operation : after.operations) {
    const auto has_it = [&](const Sighting* side) { return side->has(operation); };
    const bool is_expected = expected != end && expected->is_same_execution(operation);
    const Operation* const old = is_expected ? expected : before.find(operation);
    const bool is_old = old != nullptr;
    if (is_old) expected = old + 1;
    kept += is_old ? 1 : 0;
    if (is_old || operation.in_flight || std::ranges::any_of(others, has_it)) continue;
    if (results.empty() || !is_same_result(results.back(), &operation))
      results.push_back(&operation);
  }
  keeps_all = kept == before.operations.size();
  restarted = kept == 0 && has_restarted(before, after) && !has_started_anything(after);
  std::ranges::stable_sort(results, {}, &Operation::ended);
  if (has_gap || restarted) return;
  for (const Operation* result : results) {
    if (!is_one_of(result->operation, {"start", "stop", "promote", "demote", "migrate_to"}))
      continue;
    const auto plans_it = [&](const Sighting* side) {
      return side->planned.contains(result->step());
    };
    // A node that joins reports what it did long ago.
    const bool is_recent = result->ended >= before.time && before.is_online(result->node);
    if (is_recent && !plans_it(&before) && std::ranges::none_of(others, plans_it)) {
      unplanned.push_back(result);
    }
  }
}

const Operation* Passage::result_of(const Step& step) const {
  const auto found = std::ranges::find_if(results, [&](const Operation* each) {
    return each->resource == step.resource && each->node == step.node &&
           each->operation == step.operation;
  });
  return found != results.end() ? *found : nullptr;
}

bool Passage::has_come_back(std::string_view node) const {
  const NodeRecord* was = before.record(node);
  const NodeRecord* is = after.record(node);
  return was != nullptr && is != nullptr && was->is_shutting_down() && !is->is_shutting_down() &&
         is->is_member;
}

bool Passage::has_rebooted(std::string_view node) const {
  if (!after.is_online(node)) return false;
  // A refresh leaves no more of the history than a reboot does, but nobody plans to fence for it.
  const bool was_leaving = before.fences(node) || !before.is_online(node) || has_come_back(node);
  return was_leaving && std::ranges::none_of(after.operations_on(node), [&](const Operation& each) {
           return before.has(each);
         });
}

bool Passage::went_on_after(const Plan& fencing) const {
  return std::ranges::any_of(fencing.steps, [&](const Step& step) { return result_of(step); });
}

bool Passage::shows_fenced(std::string_view node) const {
  const auto is_proved = [&](const Plan& plan) {
    return plan.intent.is_fencing() && plan.intent.nodes.front() == node && went_on_after(plan);
  };
  if (!has_gap && !restarted && std::ranges::any_of(before.plans, is_proved)) return true;
  const NodeRecord* was = before.record(node);
  const NodeRecord* is = after.record(node);
  if (is == nullptr || restarted || after.is_unclean(node)) return false;
  if (is->is_remote) return is->fenced_at > (was != nullptr ? was->fenced_at : 0);
  // Fencing erases a node's history, which a crash and a shutdown keep.
  if (!is->is_member) {
    const bool is_erased = !is->has_history && !is->is_expected;
    return is_erased && (before.fences(node) || (was != nullptr && was->has_history &&
                                                 !was->is_shutting_down() && was->is_expected));
  }
  // A node that was lost may have come back by itself, but a live one has no cause to reboot.
  return before.fences(node) && before.has_member(node) && !before.operations_on(node).empty() &&
         has_rebooted(node);
}

std::vector<const Operation*> Passage::erased() const {
  std::vector<const Operation*> found;
  if (keeps_all || restarted) return found;
  for (const Operation& each : before.operations) {
    const bool is_known = !found.empty() && found.back()->node == each.node &&
                          found.back()->resource == each.resource;
    if (is_known || after.has_history(each.node, each.resource)) continue;
    if (before.is_online(each.node) && after.is_online(each.node)) found.push_back(&each);
  }
  return found;
}

void judge_plans(const Passage& passage, Entry& entry) {
  const std::vector<Plan>& plans = passage.before.plans;
  if (passage.has_gap) return;
  // Fencing comes first among the decisions.
  for (std::size_t place = 0; place < plans.size(); ++place) {
    Intent& intent = entry.intents[place];
    if (intent.result == Result::kBlocked) continue;
    if (intent.action.ends_with("fence")) {
      judge_fencing(passage, plans[place], intent);
    } else if (plans[place].steps.empty()) {
      intent.result = result_by_fencing(entry, intent);
    } else {
      judge_steps(passage, plans[place], intent);
    }
  }
  entry.result = result_of_all(entry.intents);
  for (const Operation* result : passage.results) {
    if (passage.before.planned.contains(result->step())) {
      entry.done_at = std::max(entry.done_at, result->ended);
    }
  }
  for (const Operation* result : passage.unplanned) {
    entry.unplanned.push_back(
        concat({"the ", result->operation, " of ", result->resource, " on ", result->node}));
  }
}

}  // namespace forebeat::history
