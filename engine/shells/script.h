#pragma once

// Commands as a change to a running cluster.
//
// They are applied together, as one stage, as far as that hides nothing. Another stage begins where
// a command waits for the cluster, depends on where things run, or takes back what an earlier one
// did, as an enable does after a disable. One ends with a command that is no edit, or that the
// cluster acts on, since a cluster does not wait for the next. Nor does the next wait for a start
// to finish, so it joins that stage if it would then disturb something. The cluster must settle
// between stages.

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/scenario/scenario.h"
#include "engine/shells/session.h"

namespace forebeat::shells {

// The most that one script may have, since each stage reads the whole configuration.
inline constexpr std::size_t kMostStages = 1000;

// After so many commands, the rest are not tried one by one, since each try schedules the cluster.
inline constexpr std::size_t kMostCommandsTried = 500;

// How many commands may come while a start is still under way.
inline constexpr std::size_t kMostCommandsDuringAStart = 3;

struct Stage {
  scenario::Step step;  // The new configuration, and what is done besides.
  std::vector<Diagnostic> diagnostics;
  std::vector<Diagnostic> assumptions;
  Removals removals;
};

// All that can go wrong throws a Refusal that names the line.
class Script {
 public:
  Script(std::string_view text, Language language);

  // There is always a first stage, though it may change nothing.
  bool done() const { return stages_ > 0 && next_ == commands_.size() && !afterwards_; }
  // `lines` says whether what the commands change has their lines, or none.
  Stage next(const Cluster& cluster, const WorkLimits& limits, Draft::Lines lines);

 private:
  struct Ending {
    std::size_t place = 0;      // Of the first command that is left for the next stage.
    bool is_overrun = false;    // The session has run commands from there on.
    bool is_by_timing = false;  // Nothing in the text waits there.
  };

  void resume(Session& session) const;
  // Runs commands until it is clear where the stage ends.
  Ending find_ending(Session& session);
  Reaction reaction_to(Session& session, const Command& last);

  Diagnostics remarks_;
  std::vector<Command> commands_;
  std::size_t next_ = 0;
  std::size_t stages_ = 0;
  std::size_t tried_ = 0;
  int tried_batch_ = 0;              // The latest among them.
  std::optional<int> untried_from_;  // A line.
  std::function<void(Session&)> afterwards_;
};

// The language of a change that holds commands, and otherwise nothing.
std::optional<Language> language_of(const scenario::Change& change);

}  // namespace forebeat::shells
