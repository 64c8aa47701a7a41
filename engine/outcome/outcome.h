#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/model/listing.h"
#include "engine/outcome/cluster_status.h"
#include "engine/outcome/decision.h"
#include "engine/outcome/diagram.h"
#include "engine/outcome/storage.h"
#include "engine/outcome/transition_graph.h"

namespace forebeat {

struct StageTime {
  std::string_view stage;  // A constant, such as "load" or "placement".
  std::chrono::nanoseconds duration{};
};

// What one scheduling run found and decided. The parts that were not asked for are empty.
struct Outcome {
  ClusterStatus before;
  std::vector<Placement> placements;  // Of every primitive, in the order of the decisions.
  std::vector<Decision> decisions;
  TransitionGraph graph;
  Diagram diagram;
  std::vector<ListingLine> listing;  // What arose after loading.
  std::vector<Diagnostic> diagnostics;
  std::vector<StageTime> stage_times;  // Only if the run had a clock.
  Storage storage;
};

}  // namespace forebeat
