#pragma once

#include <span>

#include "engine/outcome/decision.h"
#include "engine/report/output.h"
#include "engine/simulation/simulate.h"

namespace forebeat {

struct ReportOptions {
  // The same as in the run's Environment.
  bool scores = false;
  bool utilization = false;
  // Text only: leaves out everything but scores and utilization.
  bool quiet = false;
  // The offset from UTC, in seconds, at which to show a time. Without it, times are in UTC.
  std::function<int(EpochSeconds)> utc_offset;
};

// What crm_simulate prints for the parts that the simulation has.
void write_text_report(const Simulation& simulation, const ReportOptions& options, Output& out);

// Just the lines of the transition summary, each of which starts with "  * ".
void write_decisions(std::span<const Decision> decisions, Output& out);

}  // namespace forebeat
