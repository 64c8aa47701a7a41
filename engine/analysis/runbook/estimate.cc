#include "engine/analysis/runbook/estimate.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/base/values.h"
#include "engine/base/words.h"

namespace forebeat::analysis {

Estimate& Estimate::operator+=(const Estimate& other) {
  milliseconds += other.milliseconds;
  recorded += other.recorded;
  inferred += other.inferred;
  unknown += other.unknown;
  return *this;
}

ExecutionTimes::ExecutionTimes(const Document& cib) {
  for (const Element* state : cib.root().child("status")->children("node_state")) {
    const Element* const lrm = state->child("lrm");
    const Element* const resources = lrm != nullptr ? lrm->child("lrm_resources") : nullptr;
    if (resources == nullptr) continue;
    for (const Element* history : resources->children()) note(*history);
  }
}

// A failure may have taken its whole timeout, and a simulated operation records 0.
void ExecutionTimes::note(const Element& history) {
  for (const Element* entry : history.children()) {
    const std::int64_t time = parse_integer(entry->attribute("exec-time")).value_or(0);
    if (time <= 0 || time > std::numeric_limits<IntervalMs>::max() ||
        entry->id().ends_with("_last_failure_0") ||
        parse_integer(entry->attribute("op-status")).value_or(0) != 0) {
      continue;
    }
    std::uint64_t& longest = times_[std::string(split_once(history.id(), ':').head)]
                                   [std::string(entry->attribute("operation").value_or(""))];
    longest = std::max(longest, static_cast<std::uint64_t>(time));
  }
}

std::uint64_t ExecutionTimes::time_of(const GraphAction& action, Estimate& counts) const {
  if (action.kind == GraphAction::Kind::kCluster && action.task == Task::kStonith) ++counts.unknown;
  // Nobody waits for a recurring monitor, and a notification leaves no record.
  if (action.kind != GraphAction::Kind::kResource || action.resource == nullptr ||
      action.interval > 0 || is_one_of(action.operation, {"cancel", "delete", "notify"})) {
    return 0;
  }
  const auto resource = times_.find(action.resource->configured_id);
  if (resource == times_.end()) {
    ++counts.unknown;
    return 0;
  }
  if (const auto own = resource->second.find(action.operation); own != resource->second.end()) {
    ++counts.recorded;
    return own->second;
  }
  // A probe or monitor says nothing of how long a start takes.
  std::uint64_t slowest = 0;
  for (const auto& [operation, time] : resource->second) {
    if ((operation == "monitor") == (action.operation == "monitor"))
      slowest = std::max(slowest, time);
  }
  ++(slowest > 0 ? counts.inferred : counts.unknown);
  return slowest;
}

Estimate ExecutionTimes::estimate(const world::Round& round) const {
  const std::vector<GraphAction>& actions = round.outcome.graph.actions;
  std::vector<std::uint64_t> ends(actions.size());
  Estimate estimate;
  for (const world::TriedAction& tried : round.tried) {
    std::uint64_t& end = ends[tried.index];
    for (const ActionIndex trigger : actions[tried.index].triggers) {
      if (trigger < ends.size()) end = std::max(end, ends[trigger]);
    }
    end += time_of(actions[tried.index], estimate);
    estimate.milliseconds = std::max(estimate.milliseconds, end);
  }
  return estimate;
}

}  // namespace forebeat::analysis
