#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/analysis/explain/explainer.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// For Surroundings::blind_spots.
std::vector<Reason> blind_spots_of(const world::Situation& situation);

// For explaining the state in which a plan ends.
Surroundings surroundings_at_end(const world::Plan& plan);

// A settled scenario, any of whose transitions can be run again to explain it. They are counted
// from 0, and the last is the one in which nothing more happens. Throws as Explainer does.
class Replay {
 public:
  Replay(const world::Situation& start, const scenario::Scenario& scenario,
         const world::RestObserver& observe_rest = {});

  const world::Plan& plan() const { return plan_; }
  std::size_t size() const { return inputs_.size(); }
  std::size_t end() const { return size() - 1; }

  // Both give end() if no transition acts on the resource. The latest is looked for in the last
  // step alone, since the causes of an earlier one may be gone.
  std::size_t first_acting_on(std::string_view resource);
  std::size_t latest_acting_on(std::string_view resource);

  // The transition that says most about how things end for the question's subject: one that takes
  // it to where it stays, or else end(). Without a scenario the first is preferred.
  std::size_t deciding(const Question& question);

  // A question that names nothing is about everything that is down when the transition begins.
  Explanation explain(std::size_t transition, const Question& question);
  // It is valid until another transition is asked about.
  const Explainer& explainer(std::size_t transition);
  // Why nodes are fenced, in the first transition that fences any.
  std::vector<Reason> explain_fencing();

 private:
  struct Input {
    Document cib;
    Environment environment;
    std::size_t step = 0;
  };

  std::size_t fencing_of(std::string_view node);

  std::vector<Input> inputs_;
  world::Plan plan_;
  // Only the latest is kept, as each holds a whole run.
  std::optional<Explainer> explainer_;
  std::size_t explained_ = 0;
};

}  // namespace forebeat::analysis
