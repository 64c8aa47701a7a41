#pragma once

// The first line of each report. People act on it without reading further, so it says the worst
// first, and reassures only where nothing below contradicts it.

#include <string>
#include <vector>

#include "engine/analysis/diff/diff.h"
#include "engine/analysis/plan/forecast.h"
#include "engine/analysis/sweep/sweep.h"

namespace forebeat::service {

std::string headline_of(const analysis::Forecast& forecast);
std::string headline_of(const analysis::SweepVerdict& verdict);
std::string headline_of(const analysis::Diff& diff);

// What a sweep's headline is made of.
struct SweepSentences {
  std::vector<std::string> readiness;  // What is wrong before anything fails.
  std::vector<std::string> splits;
  std::vector<std::string> losses;
  std::vector<std::string> cuts;  // Those that do more than the loss of the same nodes.
};

SweepSentences sentences_of(const analysis::SweepVerdict& verdict);

// "db and vip are down for 2h, from step 1 to step 3".
std::string describe(const analysis::Outage& outage);
// "web starts on node1". Empty if it would change nothing.
std::string describe(const analysis::NextRecheck& recheck);
// "losing node1 now costs vip".
std::string describe(const analysis::NodeLossChange& change);
// "once maintenance ends", "at a recheck in 15m".
std::string occasion_of(const analysis::LaterHarm& harm);
// What a comparison has left untried, as sentences to append. Empty if nothing.
std::string untried_remarks(const analysis::Resilience& resilience, bool later_is_partial);

}  // namespace forebeat::service
