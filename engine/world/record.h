#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/world/controller.h"
#include "engine/world/settle.h"

namespace forebeat::world {

// Gathers what happens during a scenario into a Plan, and tells the observers.
class Record {
 public:
  Record(Plan& plan, const RoundObserver& observe, const RestObserver& observe_rest)
      : plan_(plan), observe_(observe), observe_rest_(observe_rest) {}

  Diagnostics& diagnostics() { return diagnostics_; }
  void begin_step() { ++step_; }

  // Throws a Refusal once the scenario has taken more than kMaxTransitions.
  void count_transition();
  // `outcome` is what scheduling `input` in `environment` gave, and `report` what came of it.
  void add_round(const Document& input, const Environment& environment, const Outcome& outcome,
                 const TransitionReport& report);
  void note_rest(const Situation& situation);

 private:
  Plan& plan_;
  const RoundObserver& observe_;
  const RestObserver& observe_rest_;
  Diagnostics diagnostics_;
  std::size_t step_ = 0;
  std::size_t transitions_ = 0;
  std::vector<std::string> last_failures_;
};

}  // namespace forebeat::world
