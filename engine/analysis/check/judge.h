#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/check/roster.h"
#include "engine/analysis/check/suite.h"
#include "engine/analysis/effects/effects.h"
#include "engine/analysis/explain/replay.h"
#include "engine/analysis/plan/outages.h"

namespace forebeat::analysis {

struct Judgement {
  bool holds() const { return actual.empty(); }

  std::string_view kind;
  int line = 0;
  std::string expected;  // "web runs on node2".
  std::string actual;    // Empty if it holds.
  std::vector<Reason> reasons;
};

// What a scenario is judged with, besides its own course.
struct Background {
  const Cib& configuration;  // The file that is validated.
  std::span<const Waiver> waivers;
  // The cluster as it was saved. If it is null, hazards are not looked for.
  const world::Situation* saved = nullptr;
  // What a proposal has cost before the scenario begins. Unless it comes back, it counts as lost.
  std::span<const Effect> lost_by_push;
};

// Holds expectations against one settled scenario.
class Judge {
 public:
  // The first two must outlive the judge.
  Judge(Replay& replay, const Background& background, std::vector<Outage> outages);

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
  bool is_service(std::string_view resource) const;
  bool is_made_good(const Effect& loss) const;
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
  Finding examine_outages(const Expectation& expectation) const;
  Finding examine_double_activity(const Expectation& expectation) const;
  Finding examine_fenced(const Expectation& expectation) const;
  Finding examine_fencing();
  Finding examine_actions();
  Finding examine_timeouts(const Expectation& expectation) const;
  Finding examine_validity() const;

  Replay* replay_;
  const world::Plan* plan_;
  const Background* background_;
  Roster before_;
  Roster after_;
  std::vector<Effect> effects_;
  std::vector<Outage> outages_;
};

struct ScenarioJudgement {
  std::vector<Judgement> judgements;  // One for each expectation, and one more that fails for a
                                      // hazard or an unproven recovery.
  world::Assumptions assumptions;
  std::vector<Diagnostic> diagnostics;
};

// Settles the scenario and judges it. After a fence race, an expectation holds only if it does
// however the race ends. Without `explain`, judgements have no reasons. Throws as a Judge does.
ScenarioJudgement judge_scenario(world::Situation start, const scenario::Scenario& scenario,
                                 const Background& background,
                                 std::span<const Expectation> expectations, bool explain);

}  // namespace forebeat::analysis
