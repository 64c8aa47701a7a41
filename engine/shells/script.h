#pragma once

// Commands as a change to a running cluster.
//
// They are applied together, as one stage, as far as that hides nothing. Another stage begins where
// a command waits for the cluster, depends on where things run, or takes back what an earlier one
// did, as an enable does after a disable. One ends with a command that disturbs what runs, or is no
// edit, since a cluster does not wait for the next. The cluster must settle between stages.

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
  // Runs the commands before `end`. Returns where the stage has to end instead, if that is earlier.
  std::optional<std::size_t> run(Session& session, std::size_t& end);
  // Whether the cluster acts on the commands so far in a way that later ones must not hide.
  bool sets_something_off(Session& session);

  Diagnostics remarks_;
  std::vector<Command> commands_;
  std::size_t next_ = 0;
  std::size_t stages_ = 0;
  std::size_t tried_ = 0;
  int tried_batch_ = 0;              // The latest that has been found harmless.
  std::optional<int> untried_from_;  // A line.
  std::function<void(Session&)> afterwards_;
};

// The language of a change that holds commands, and otherwise nothing.
std::optional<Language> language_of(const scenario::Change& change);

}  // namespace forebeat::shells
