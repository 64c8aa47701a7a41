#pragma once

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

  // Both throw a Refusal for a name that is unknown, or a role that the resource cannot have.
  Judgement judge(const Expectation& expectation);
  bool holds(const Expectation& expectation);

 private:
  // What happened instead, and where to look for its causes.
  struct Finding {
    std::string actual;
    std::function<std::vector<Reason>()> causes;
  };

  void check_names(const Expectation& expectation) const;
  std::vector<Copy> on_its_nodes(const Expectation& expectation, std::vector<Copy> copies) const;
  std::string state_of(const Target& target) const;
  std::vector<Reason> causes_in(std::size_t transition, std::string_view resource,
                                std::string_view node = {});

  Finding examine(const Expectation& expectation);
  Finding examine_count(const Expectation& expectation);
  Finding examine_stopped(const Expectation& expectation);
  Finding examine_together(const Expectation& expectation);
  Finding examine_apart(const Expectation& expectation);
  Finding examine_untouched(const Expectation& expectation);
  Finding examine_fencing();
  Finding examine_actions();
  Finding examine_timeouts(const Expectation& expectation) const;
  Finding examine_validity() const;

  Replay* replay_;
  const world::Plan* plan_;
  const Cib* configuration_;
  Roster before_;
  Roster after_;
  std::vector<Effect> effects_;
};

}  // namespace forebeat::analysis
