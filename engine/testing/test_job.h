#pragma once

#include <string>
#include <string_view>

#include "engine/simulate/job/job.h"
#include "engine/testing/test_cib.h"

namespace forebeat {

// Everything that one call of crm_simulate produces.
struct JobResult {
  // The lines under a heading of the text report, such as "Transition Summary".
  std::string section(std::string_view heading) const;

  int exit_code = 0;
  std::string report;
  std::string graph;
  std::string dot;
  std::string input;
  std::string output;
  std::string complaints;
};

// The wall clock stands at TestCib::kNow.
JobResult run_job(std::string cib, const simulate::SimulateJob& job);
inline JobResult run_job(const TestCib& cib, const simulate::SimulateJob& job) {
  return run_job(cib.xml(), job);
}

// The lines that hold `part`, each without its indent and bullet.
std::string lines_with(std::string_view text, std::string_view part);

// For EXPECT_PRED2.
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
inline bool lacks(std::string_view text, std::string_view part) { return !contains(text, part); }

}  // namespace forebeat
