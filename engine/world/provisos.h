#pragma once

// A CIB can show a cluster in the middle of something: a node waits to be fenced, a service that
// has failed is about to be tried again, probes are out. Settling takes all that to go well. But
// the cluster may have been at it in vain for hours, so these assumptions are provisos, which a
// good answer repeats in its first line.

#include <string>
#include <string_view>
#include <vector>

#include "engine/world/settle.h"

namespace forebeat::world {

// `loaded` is a load of `start`. May throw a Refusal.
void add_provisos(const WorkingSet& loaded, Situation& start);
// Fits them to what the plan has done. It must have its end.
void update_provisos(Plan& plan);

bool is_proviso(std::string_view assumption_code);
// Their sentences, each after a space.
std::string provisos_text(const Assumptions& assumptions);
// For a summary that lacks its full stop, as the result does.
std::string with_provisos(std::string summary, const Plan& plan);

// What was in trouble when someone saved the CIB, and is over it at the plan's end only by a
// proviso. A scheduler input has none: it is saved just because the cluster is about to act.
struct Recoveries {
  bool empty() const { return unfenced.empty() && failed.empty() && flapping.empty(); }
  // "node1 is unclean, and yet to be fenced".
  std::vector<std::string> clauses() const;

  std::vector<std::string> unfenced;  // Nodes.
  std::vector<std::string> failed;    // Resources that are not up.
  std::vector<std::string> flapping;  // Those that are, for now.
};

Recoveries unproven_recoveries(const Plan& plan);

}  // namespace forebeat::world
