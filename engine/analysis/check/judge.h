#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/check/roster.h"
#include "engine/analysis/check/suite.h"
#include "engine/analysis/effects/effects.h"
#include "engine/analysis/explain/replay.h"

namespace forebeat::analysis {

struct Judgement {
  bool holds() const { return actual.empty(); }

  std::string_view kind;
  int line = 0;
  std::string expected;  // "web runs on node2".
  std::string actual;    // Empty if it holds.
  std::vector<Reason> reasons;
};

// Holds expectations against one settled scenario.
class Judge {
 public:
  // `configuration` is the file that is validated. Both must outlive the judge.
  Judge(Replay& replay, const Cib& configuration);

  // Throws a Refusal for a name that is unknown, or a role that the resource cannot have.
  Judgement judge(const Expectation& expectation, bool explain);

 private:
  // What happened instead, and where to look for its causes.
  struct Finding {
    std::string actual;
    std::function<std::vector<Reason>()> causes;
  };

  void check_names(const Expectation& expectation) const;
  std::vector<Copy> on_its_nodes(const Expectation& expectation, std::vector<Copy> copies) const;
  // The names under which effects are reported on the resource.
  std::set<std::string_view> parts_of(std::string_view resource) const;
  std::string state_of(const Target& target) const;
  std::vector<Reason> causes_in(std::size_t transition, std::string_view resource,
                                std::string_view node = {});

  Finding examine(const Expectation& expectation);
  Finding examine_count(const Expectation& expectation);
  Finding examine_stopped(const Expectation& expectation);
  Finding examine_together(const Expectation& expectation);
  Finding examine_apart(const Expectation& expectation);
  Finding examine_untouched(const Expectation& expectation);
  Finding examine_blocked(const Expectation& expectation) const;
  Finding examine_losses();
  Finding examine_double_activity(const Expectation& expectation) const;
  Finding examine_fenced(const Expectation& expectation) const;
  Finding examine_fencing();
  Finding examine_actions();
  Finding examine_timeouts(const Expectation& expectation) const;
  Finding examine_validity(const Expectation& expectation) const;

  Replay* replay_;
  const world::Plan* plan_;
  const Cib* configuration_;
  Roster before_;
  Roster after_;
  std::vector<Effect> effects_;
};

struct ScenarioJudgement {
  std::vector<Judgement> judgements;  // One for each expectation.
  world::Assumptions assumptions;
  std::vector<Diagnostic> diagnostics;
};

// Settles the scenario and judges it. After a fence race, an expectation holds only if it does
// however the race ends. Without `explain`, judgements have no reasons. Throws as a Judge does.
ScenarioJudgement judge_scenario(const world::Situation& start, const scenario::Scenario& scenario,
                                 const Cib& configuration,
                                 std::span<const Expectation> expectations, bool explain);

}  // namespace forebeat::analysis
