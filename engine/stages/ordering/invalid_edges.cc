#include "engine/stages/ordering/invalid_edges.h"

#include <ranges>
#include <utility>
#include <vector>

#include "engine/model/resource_queries.h"
#include "engine/planning/triggers.h"

namespace forebeat {
namespace {

// Something inside a guest cannot go before an action of the very resource that is the guest.
bool precedes_own_guest(const Edge& edge) {
  const Action& first = *edge.first;
  return first.node != nullptr && first.node->remote && first.resource != nullptr &&
         edge.then->resource != nullptr && launcher_of(*first.node) == edge.then->resource &&
         !edge.traits.has(Trait::kInsideGuest);
}

void report_guest_loop(WorkingSet& cluster, const Edge& edge) {
  if (edge.constraint == nullptr) return;
  cluster.diagnostics.warning(
      "ordered-before-own-guest", edge.constraint->source(),
      concat({edge.first->resource->id, " runs inside ", edge.then->resource->id,
              ", so it cannot be ordered before it"}));
}

// Two resources that swap nodes would each wait for the other to free its capacity.
class CycleSearch {
 public:
  explicit CycleSearch(WorkingSet& cluster)
      : cluster_(cluster), visited_in_(cluster.transition.actions().size() + 1) {}

  bool lies_on_cycle(Edge& edge) {
    goal_ = edge.then;
    ++search_;
    return leads_back(edge);
  }

 private:
  // As in Pacemaker, the search disables the edges that it finds not to hold.
  bool leads_back(Edge& edge) {
    cluster_.budget.charge();
    Action& first = *edge.first;
    const InputFate fate = judge_input(first, *edge.then, edge.traits);
    if (fate == InputFate::kDisabled) edge.traits = {};
    if (fate != InputFate::kTrigger) return false;
    if (&first == goal_) return true;
    if (std::exchange(visited_in_[first.id], search_) == search_) return false;
    cluster_.budget.check_stack();
    for (Edge* input = first.inputs; input != nullptr; input = input->next_input) {
      if (leads_back(*input)) return true;
    }
    return false;
  }

  WorkingSet& cluster_;
  const Action* goal_ = nullptr;
  std::vector<std::uint32_t> visited_in_;  // By action id: the latest search that reached it.
  std::uint32_t search_ = 0;
};

}  // namespace

void disable_invalid_edges(WorkingSet& cluster) {
  CycleSearch cycles(cluster);
  const bool has_guests = cluster.nodes.any_remote();
  for (Action& action : std::views::reverse(cluster.transition.actions())) {
    const bool migrates = action.task == Task::kMigrateTo;
    if (!has_guests && !migrates) continue;
    for (Edge* edge = action.inputs; edge != nullptr; edge = edge->next_input) {
      if (precedes_own_guest(*edge)) {
        report_guest_loop(cluster, *edge);
        edge->traits = {};
      } else if (migrates && edge->traits == Trait::kSameNodeOrTarget &&
                 cycles.lies_on_cycle(*edge)) {
        edge->traits = {};
      }
    }
  }
}

}  // namespace forebeat
