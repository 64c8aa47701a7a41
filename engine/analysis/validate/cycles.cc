#include <set>

#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/base/words.h"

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

}  // namespace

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
                   {concat({"Remove or reverse ", ids.size() > 1 ? "one of " : "",
                            list_text(std::vector(ids.begin(), ids.end())), "."}),
                    {remove_constraint(*last)},
                    concat({"remove ", last->id()})});
  }
}

}  // namespace forebeat::analysis
