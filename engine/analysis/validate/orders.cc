#include <set>

#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

constexpr std::size_t kMostCycles = 40;

using Cycle = std::vector<OrderGraph::Step>;

std::string action_text(const OrderGraph::Step& step) {
  return concat({task_name(step.task), " ", abridged(step.resource->configured_id())});
}

// "start a -(a-then-b)-> start b -(b-then-a)-> start a".
std::string cycle_text(const Cycle& cycle) {
  std::string text;
  for (const OrderGraph::Step& step : cycle) {
    text += action_text(step);
    text += step.constraint != nullptr ? concat({" -(", abridged(step.constraint->id()), ")-> "})
                                       : " -> ";
  }
  return text + action_text(cycle.front());
}

void check_cycles(const OrderGraph& graph, Findings& findings) {
  // A cycle of starts comes with a cycle of stops, through the same constraints.
  std::set<std::set<std::string>> reported;
  for (const Cycle& cycle : graph.cycles(kMostCycles)) {
    std::set<std::string> ids;
    const Element* last = nullptr;
    for (const OrderGraph::Step& step : cycle) {
      if (step.constraint == nullptr) continue;
      ids.emplace(step.constraint->id());
      if (last == nullptr || step.constraint->line() > last->line()) last = step.constraint;
    }
    if (last == nullptr || !reported.insert(ids).second) continue;
    findings.error("order-cycle", last->source(),
                   "these actions wait for each other, so none can run: " + cycle_text(cycle),
                   concat({"Remove or reverse ", ids.size() > 1 ? "one of " : "",
                           list_text(std::vector(ids.begin(), ids.end())), "."}));
  }
}

// An order in either direction shows that the matter was considered.
void check_promoted_colocation(const OrderGraph& graph, const Colocation& colocation,
                               Findings& findings) {
  if (colocation.constraint == nullptr || colocation.primary_role != Role::kPromoted ||
      colocation.score <= 0) {
    return;
  }
  const Resource& primary = outermost(*colocation.primary);
  const Resource& dependent = *colocation.dependent;
  const Task task = colocation.dependent_role == Role::kPromoted ? Task::kPromote : Task::kStart;
  if (graph.precedes(primary, Task::kPromote, dependent, task) ||
      graph.precedes(dependent, task, primary, Task::kPromote)) {
    return;
  }
  findings.risk(
      "colocation-without-order", colocation.constraint->source(),
      concat({dependent.id, " runs with promoted ", primary.id, ", but no order makes its ",
              task_name(task), " wait for the promotion"}),
      concat({"Add an rsc_order with first=\"", primary.id, "\" first-action=\"promote\" then=\"",
              dependent.id, "\" then-action=\"", task_name(task), "\"."}));
}

}  // namespace

void check_orders(WorkingSet& cluster, Findings& findings) {
  const OrderGraph graph(cluster);
  check_cycles(graph, findings);
  for (const Colocation& colocation : cluster.colocations) {
    check_promoted_colocation(graph, colocation, findings);
  }
}

}  // namespace forebeat::analysis
