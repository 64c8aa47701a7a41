#pragma once

// The order in which to service the nodes: the one with the fewest steps at which something is
// down, and then the fewest interruptions. The search keeps the best few beginnings of each length.

#include <string>
#include <vector>

#include "engine/analysis/runbook/visit.h"
#include "engine/base/parallel_for.h"

namespace forebeat::analysis {

struct Order {
  std::vector<std::string> nodes;
  bool keeps_services_up = true;
  bool is_best_of_all = true;  // If not, it is the best that was tried.
};

// `visitor` must have a node. May throw a Refusal.
Order choose_order(const world::Situation& start, const Visitor& visitor, const Executor& executor);

// Stably, by how many instances each runs.
void sort_by_load(std::vector<std::string>& nodes, const Snapshot& cluster);

}  // namespace forebeat::analysis
