#include "engine/stages/ordering/ordering.h"

#include <ranges>

#include "engine/stages/ordering/invalid_edges.h"
#include "engine/stages/ordering/probe_edges.h"
#include "engine/stages/ordering/propagation.h"
#include "engine/stages/ordering/records.h"

namespace forebeat {

void order_actions(WorkingSet& cluster) {
  const OmittedProbeEdges omitted = resolve_records(cluster);
  const auto newest_first = std::views::reverse(cluster.transition.actions());
  Propagation propagation(cluster);
  for (Action& action : newest_first) propagation.block_dependents(action);
  order_probes(cluster, omitted);
  propagation.note_new_edges();
  // One sweep, and not a loop to a fixed point: all repetition comes from nested visits.
  for (Action& action : newest_first) propagation.visit(action);
  disable_invalid_edges(cluster);
}

}  // namespace forebeat
