#pragma once

// The loop of one DC: when it runs the scheduler, and when it stops.
//
// A DC schedules when something has happened, not until there is nothing left to do. A transition
// during which nothing more happens is the last, and the cluster goes idle even if a fresh run
// would find work. That work waits for the next event or recheck. To learn what is left, the
// settler runs the scheduler once more on the idle cluster, and carries nothing out.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/world/record.h"

namespace forebeat::world {

// Its methods may throw a Refusal.
class Settler {
 public:
  Settler(Situation& situation, Record& record) : situation_(situation), record_(record) {}

  // Runs transitions until the cluster goes idle or is given up on. The situation's status is then
  // up to date.
  void settle();
  // The same, but it stops and returns true after a transition that fences a member. To go on, call
  // either again: nothing but the situation carries over.
  bool settle_until_fencing() { return run_until_fencing() == Progress::kFenced; }
  // Lets time pass, and settles after each recheck on the way. Call `settle` first.
  void pass_time(EpochSeconds duration);

  // These tell of the latest settling.
  bool is_idle() const { return ending_ == Ending::kQuiet || ending_ == Ending::kStuck; }
  Ending ending() const { return ending_; }
  const std::string& ending_reason() const { return ending_reason_; }
  // The scheduler's view of how it ended.
  WorkingSet& cluster() const { return run_->cluster(); }
  const Outcome& outcome() const { return *outcome_; }

 private:
  // What one transition did, as far as telling a loop from progress needs.
  struct Trace {
    std::size_t signature = 0;
    std::vector<std::string> story;
  };

  enum class Progress : std::uint8_t { kNone, kChanged, kFenced };

  static std::size_t repeating_length(std::span<const Trace> traces);

  // Returns whether any of them changed the status.
  bool run_transitions();
  Progress run_until_fencing();
  void run_scheduler();
  void stamp_time();
  void load();
  void decide();
  void note_diagnostics();
  bool has_dc() const;
  bool monitors_find_news();
  TransitionReport play_transition();
  void go_idle();
  void give_up(Ending ending, std::string_view opening, std::span<const Trace> traces);
  void skip_rechecks(EpochSeconds quiet_since, EpochSeconds end);

  Situation& situation_;
  Record& record_;
  Ending ending_ = Ending::kQuiet;
  std::string ending_reason_;
  // The latest run of the scheduler.
  std::shared_ptr<Run> run_;
  std::shared_ptr<Outcome> outcome_;
};

}  // namespace forebeat::world
