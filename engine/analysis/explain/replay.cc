#include "engine/analysis/explain/replay.h"

#include "engine/base/text.h"

namespace forebeat::analysis {

Replay::Replay(const world::Situation& start, const scenario::Scenario& scenario)
    : plan_(world::settle(start, scenario, [this](const world::Round& round) {
        inputs_.push_back({round.input, round.environment, round.step});
      })) {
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

Explanation Replay::explain(std::size_t transition, const Question& question) {
  const Explainer& run = explainer(transition);
  Explanation explanation = run.explain(question);
  // The scheduler wants something that the cluster around it does not deliver.
  if (transition == end() && plan_.ending != world::Ending::kQuiet &&
      run.acts_on(question.resource)) {
    const bool stuck = plan_.ending == world::Ending::kStuck;
    const std::string message = concat(
        {stuck ? "the cluster is stuck: " : "the cluster does not settle: ", plan_.ending_reason});
    explanation.summary += concat({". But ", message});
    explanation.reasons.insert(explanation.reasons.begin(),
                               Reason{.code = stuck ? "stuck" : "unsettled", .message = message});
  }
  return explanation;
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
    explainer_.emplace(inputs_[transition].cib, inputs_[transition].environment);
    explained_ = transition;
  }
  return *explainer_;
}

}  // namespace forebeat::analysis
