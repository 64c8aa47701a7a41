#pragma once

// How to service every node in turn.
//
// Orders are compared by the steps at which something is down, and then by how many services they
// interrupt. The search keeps the best few beginnings at each length. With up to four nodes, that
// is all of them.

#include <cstddef>
#include <string>
#include <vector>

#include "engine/analysis/explain/standbys.h"
#include "engine/analysis/runbook/commands.h"
#include "engine/analysis/runbook/visit.h"
#include "engine/analysis/sweep/damage.h"
#include "engine/base/parallel_for.h"

namespace forebeat::analysis {

// What the loss of one more node would cost.
struct Exposure {
  std::string node;
  Damage damage;
};

struct RunbookStep {
  Move move;
  Commands commands;
  Commands way_back;
  std::vector<Standby> catching_up;  // The replicas that it starts, as they are once in sync.
  std::vector<Exposure> exposures;   // In node order.
  std::size_t untried_nodes = 0;     // On a large cluster, only the busiest are tried.
};

struct Runbook {
  bool keeps_services_up() const;

  std::vector<std::string> order;
  std::vector<std::string> skipped;  // The nodes that are not online.
  bool tried_every_order = true;
  std::vector<RunbookStep> steps;
  Readiness readiness;             // At the start.
  std::vector<Standby> held_back;  // The replicas that are out of sync at the start.
  world::Assumptions assumptions;
};

// `settled` is the plan that brings the cluster to where the runbook begins. May throw a Refusal.
Runbook rolling_runbook(const world::Plan& settled, const ExecutionTimes& times,
                        shells::Language language, const Executor& executor);

}  // namespace forebeat::analysis
