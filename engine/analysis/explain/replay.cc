#include "engine/analysis/explain/replay.h"

#include "engine/base/text.h"
#include "engine/world/leftovers.h"
#include "engine/world/monitoring.h"

namespace forebeat::analysis {

std::vector<Reason> blind_spots_of(const world::Situation& situation) {
  std::vector<Reason> reasons;
  const auto add = [&](std::string_view code, const std::string& resource, std::string_view verb,
                       const std::string& node, std::string_view belief) {
    reasons.push_back(
        {.code = code,
         .message = concat({resource, verb, node, ", where the cluster takes it ", belief}),
         .resource = resource,
         .nodes = {node},
         .weight = Weight::kHalt});
  };
  for (const auto& [resource, node, name] : world::unnoticed_failures(situation))
    add("unnoticed", resource, " has died on ", node, "to work");
  for (const world::Leftover& each : world::leftovers_of(situation))
    add("left-running", each.resource, " still runs on ", each.node, "to have stopped");
  return reasons;
}

Replay::Replay(const world::Situation& start, const scenario::Scenario& scenario,
               const world::RestObserver& observe_rest)
    : plan_(world::settle(
          start, scenario,
          [this](const world::Round& round) {
            inputs_.push_back({round.input, round.environment, round.step});
          },
          observe_rest)) {
  inputs_.push_back({plan_.end.cib, plan_.end.environment, scenario.size()});
}

std::size_t Replay::first_acting_on(std::string_view resource) {
  std::size_t transition = 0;
  while (transition < end() && !explainer(transition).acts_on(resource)) ++transition;
  return transition;
}

std::size_t Replay::latest_acting_on(std::string_view resource) {
  for (std::size_t transition = size(); transition-- > 0;) {
    if (inputs_[transition].step != inputs_.back().step) break;
    if (explainer(transition).acts_on(resource)) return transition;
  }
  return end();
}

std::size_t Replay::fencing_of(std::string_view node) {
  for (std::size_t transition = size(); transition-- > 0;) {
    if (inputs_[transition].step != inputs_.back().step) break;
    if (explainer(transition).fences(node)) return transition;
  }
  return end();
}

std::size_t Replay::deciding(const Question& question) {
  const std::string_view resource = question.resource;
  if (resource.empty()) return question.node.empty() ? end() : fencing_of(question.node);
  if (!explainer(end()).knows(resource) && !explainer(0).knows(resource)) {
    return fencing_of(resource);
  }
  const std::vector<std::string> last = explainer(end()).destination(resource);
  const bool hindered = plan_.ending != world::Ending::kQuiet && explainer(end()).acts_on(resource);
  if (hindered) return end();
  if (inputs_.back().step == 0 && explainer(0).destination(resource) == last) return 0;
  // Of the transitions that all head there, the first has the cause; the rest only finish its work.
  std::size_t chosen = end();
  for (std::size_t transition = end(); transition-- > 0;) {
    if (inputs_[transition].step != inputs_.back().step) break;
    const Explainer& run = explainer(transition);
    if (run.destination(resource) != last) break;
    if (run.acts_on(resource)) chosen = transition;
  }
  return chosen;
}

Explanation Replay::explain(std::size_t transition, const Question& question) {
  const Explainer& run = explainer(transition);
  if (!question.resource.empty() || !question.node.empty()) return run.explain(question);
  const Input& input = inputs_[transition];
  const Snapshot state = transition == end()
                             ? snapshot_of(plan_.end)
                             : snapshot_of(load_status(input.cib, input.environment));
  return run.explain_absences(absences_of(state));
}

Surroundings surroundings_at_end(const world::Plan& plan) {
  Surroundings surroundings{
      .agents = plan.end.agents,
      .blind_spots = blind_spots_of(plan.end),
      .awaits_recheck = plan.ending == world::Ending::kQuiet && plan.has_work_left};
  // The scheduler wants something that the cluster around it does not deliver.
  if (plan.ending != world::Ending::kQuiet) {
    const bool stuck = plan.ending == world::Ending::kStuck;
    surroundings.hindrance = {
        .code = stuck ? "stuck" : "unsettled",
        .message = concat({stuck ? "the cluster is stuck: " : "the cluster does not settle: ",
                           plan.ending_reason}),
        .weight = world::is_only_a_symptom(plan.ending_reason) ? Weight::kNodeDown : Weight::kHalt};
  }
  return surroundings;
}

std::vector<Reason> Replay::explain_fencing() {
  std::vector<Reason> reasons;
  for (std::size_t transition = 0; transition < size() && reasons.empty(); ++transition) {
    reasons = explainer(transition).explain_fencing();
  }
  return reasons;
}

const Explainer& Replay::explainer(std::size_t transition) {
  if (!explainer_ || explained_ != transition) {
    explainer_.emplace(inputs_[transition].cib, inputs_[transition].environment,
                       transition == end() ? surroundings_at_end(plan_)
                                           : Surroundings{.agents = plan_.end.agents});
    explained_ = transition;
  }
  return *explainer_;
}

}  // namespace forebeat::analysis
