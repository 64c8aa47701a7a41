#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/world/controller.h"
#include "engine/world/scheduling.h"
#include "engine/world/settle.h"

namespace forebeat::world {

// The side of a partition whose turn it is.
struct Turn {
  std::vector<std::string> members;
  // If the side is about to be fenced, why its work may not be done. What it does then adds nothing
  // to the critical path, and what its scheduler remarks is dropped.
  std::string cut_short;
};

// Gathers what happens during a scenario into a Plan, and tells the observers.
class Record {
 public:
  Record(Plan& plan, RoundObserver observe, RestObserver observe_rest)
      : plan_(plan), observe_(std::move(observe)), observe_rest_(std::move(observe_rest)) {}
  Record(Plan& plan, Scheduling scheduling) : plan_(plan), scheduling_(std::move(scheduling)) {}

  Outcome schedule(Run& run, const OutcomeOptions& options) const {
    return scheduling_.schedule ? scheduling_.schedule(run, options) : run.schedule(options);
  }
  // Null if there is none, and from the first transition on, where scenarios go their own ways.
  RunCache* cache() const { return transitions_ == 0 ? scheduling_.cache : nullptr; }

  Diagnostics& diagnostics() { return is_cut_short() ? dropped_ : diagnostics_; }
  void begin_step() { ++step_; }
  std::size_t step() const { return step_; }

  // Between these two, rounds are that side's, and that it comes to rest is not noted.
  void begin_turn(Turn turn) { turn_ = std::move(turn); }
  void end_turn() { turn_.reset(); }

  // Throws a Refusal once the scenario has taken more than kMaxTransitions.
  void count_transition();
  // `outcome` is what scheduling `input` in `environment` gave, and `report` what came of it. Its
  // activities are taken from it.
  void add_round(const Document& input, const Environment& environment, const Outcome& outcome,
                 TransitionReport& report);
  // If so, what the next round adds depends on them.
  bool last_round_had_failures() const { return !last_failures_.empty(); }
  // The rounds of a plan that begins where this one has come to. No observer is told.
  void add_rounds_of(const Plan& sequel);
  // Of nodes that go down outside any transition. `loaded` shows what ran on them.
  void add_fenced(std::span<const std::string> nodes, const WorkingSet& loaded);
  bool observes_rounds() const { return observe_ != nullptr; }
  bool observes_rest() const { return observe_rest_ != nullptr; }
  void note_rest(const Situation& situation);

 private:
  bool is_cut_short() const { return turn_ && !turn_->cut_short.empty(); }
  void list_as_fenced(const std::string& node);
  void add_to_path(PathAction action);
  void add_activities(Activities latest);
  void add_double_activity(std::span<const DoubleActivity> latest);

  Plan& plan_;
  RoundObserver observe_;
  RestObserver observe_rest_;
  Scheduling scheduling_;
  Diagnostics diagnostics_;
  Diagnostics dropped_;
  std::optional<Turn> turn_;
  std::size_t step_ = 0;
  std::size_t transitions_ = 0;
  std::vector<std::string> last_failures_;
};

}  // namespace forebeat::world
