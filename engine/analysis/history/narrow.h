#pragma once

#include <optional>

#include "engine/analysis/history/timeline.h"

namespace forebeat::history {

// What is empty or absent leaves everything in.
struct Focus {
  std::optional<EpochSeconds> from;
  std::optional<EpochSeconds> to;
  Names resources;  // A group, clone or bundle stands for its parts.
  Names nodes;
};

// Keeps the incidents and entries that lie in the time and concern one of the resources and one of
// the nodes. An incident that is kept keeps its number and its cause. Throws a Refusal for a name
// that no input has.
void narrow(Timeline& timeline, const Focus& focus);

}  // namespace forebeat::history
