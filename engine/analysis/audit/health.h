#pragma once

// How a cluster is at the moment of its CIB, before it does anything more.

#include <string>
#include <vector>

#include "engine/analysis/audit/aspect.h"
#include "engine/analysis/sweep/baseline.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct Health {
  Aspect aspect;
  bool lacks_service = false;             // One is down, or has no primary.
  std::vector<std::string> absent_nodes;  // Hosts that are offline, unclean or pending.
  std::vector<std::string> flapping;
};

// `rest` is `now` settled, and `at_rest` the baseline after that. May throw a Refusal.
Health health_of(const world::Situation& now, const world::Plan& rest, const Baseline& at_rest);

}  // namespace forebeat::analysis
