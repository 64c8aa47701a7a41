#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/explain/explanation.h"
#include "engine/analysis/explain/names.h"
#include "engine/outcome/decision.h"

namespace forebeat::analysis {

// What is said of a primitive: its fate, as a verb and the nodes that follow it.
struct Predicate {
  std::string text() const;

  Fate fate = Fate::kStays;
  std::string verb;  // "runs on", "is being moved from node1 to", "is stopped".
  Nodes nodes;
};

// `decision` is the primitive's line in the transition summary, if it has one.
Predicate predicate_of(const Resource& primitive, const Decision* decision);

}  // namespace forebeat::analysis
