#pragma once

#include <memory>

#include "engine/base/budget.h"
#include "engine/base/date_time.h"

namespace forebeat {

class KnownHistory;

// Everything that a run depends on besides the CIB.
struct Environment {
  // The effective time, by which rules and expiry are judged.
  DateTime now;
  // The real time, which completes a configured date that names no day or no offset.
  DateTime wall_clock;
  // Whether passwords may have been masked, so that a matching secure digest counts as unchanged.
  bool secrets_may_be_masked = true;

  bool list_scores = false;
  bool list_utilization = false;
  // Whether to record the cause of every change of a score.
  bool keep_journal = false;

  WorkLimits limits;
  // Spares the run some reading, and changes no result. It may be null.
  std::shared_ptr<const KnownHistory> known_history;
};

}  // namespace forebeat
