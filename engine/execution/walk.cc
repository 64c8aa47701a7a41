#include "engine/execution/walk.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace forebeat::execution {
namespace {

using Pass = std::uint32_t;

// The actions that wait for each action.
class Waiters {
 public:
  explicit Waiters(const TransitionGraph& graph)
      : starts_(graph.actions.size() + graph.missing.size() + 1) {
    for (const GraphAction& action : graph.actions) {
      for (const ActionIndex trigger : action.triggers) ++starts_[trigger];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    waiters_.resize(starts_.back());
    for (ActionIndex waiter = 0; waiter < graph.actions.size(); ++waiter) {
      for (const ActionIndex trigger : graph.actions[waiter].triggers) {
        waiters_[--starts_[trigger]] = waiter;
      }
    }
  }

  std::span<const ActionIndex> of(ActionIndex action) const {
    return std::span(waiters_).subspan(starts_[action], starts_[action + 1] - starts_[action]);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<ActionIndex> waiters_;
};

// By action: whether `last` waits for it, directly or not.
std::vector<bool> leading_to(const TransitionGraph& graph, std::optional<ActionIndex> last) {
  std::vector<bool> leads(graph.actions.size());
  std::vector<ActionIndex> open;
  if (last) open.push_back(*last);
  while (!open.empty()) {
    const GraphAction& action = graph.actions[open.back()];
    open.pop_back();
    for (const ActionIndex trigger : action.triggers) {
      if (trigger >= leads.size() || leads[trigger]) continue;
      leads[trigger] = true;
      open.push_back(trigger);
    }
  }
  return leads;
}

bool is_pseudo(const GraphAction& action) { return action.kind == GraphAction::Kind::kPseudo; }

class Walk {
 public:
  Walk(const TransitionGraph& graph, const WalkPolicy& policy)
      : graph_(graph),
        simulates_(policy.kind == WalkPolicy::Kind::kSimulation),
        hurried_(leading_to(graph, policy.hurried)),
        waiters_(graph),
        unmet_(graph.actions.size()),
        earliest_(graph.actions.size()) {
    for (ActionIndex index = 0; index < unmet_.size(); ++index) {
      unmet_[index] = graph.actions[index].triggers.size();
      if (unmet_[index] == 0) ready_.emplace(0, index);
    }
  }

  TransitionEnd run(const std::function<ActionResult(ActionIndex)>& perform) {
    std::size_t performed = 0;
    bool ends_aborted = false;
    while (!ready_.empty()) {
      const auto [pass, index] = ready_.top();
      ready_.pop();
      if (is_halted(graph_.actions[index], pass)) continue;
      const ActionResult result = perform(index);
      ++performed;
      if (result == ActionResult::kFailedSlowly) {
        ends_aborted = true;
        continue;
      }
      if (interrupts(result)) interrupt(pass);
      if (result != ActionResult::kNotRun) release_waiters(index, pass, result);
    }
    if (halted_from_ || ends_aborted) return TransitionEnd::kAborted;
    return performed == graph_.actions.size() ? TransitionEnd::kComplete : TransitionEnd::kStuck;
  }

 private:
  bool is_halted(const GraphAction& action, Pass pass) const {
    return halted_from_ && pass >= *halted_from_ && !is_pseudo(action) &&
           action.priority < kInfinity;
  }

  // A controller would spare what outranks a failed action, but the fail count follows at once and
  // halts that too.
  void interrupt(Pass pass) {
    if (!halted_from_) halted_from_ = simulates_ ? pass : pass + 1;
  }

  void release_waiters(ActionIndex index, Pass pass, ActionResult result) {
    const bool takes_time = !is_pseudo(graph_.actions[index]) && !hurried_[index] &&
                            result != ActionResult::kDoneAtOnce;
    for (const ActionIndex waiter : waiters_.of(index)) {
      if (result == ActionResult::kFailed && graph_.actions[waiter].priority != kInfinity) continue;
      if (simulates_) {
        earliest_[waiter] = waiter > index ? pass : pass + 1;
      } else {
        earliest_[waiter] = std::max(earliest_[waiter], takes_time ? pass + 1 : pass);
      }
      if (--unmet_[waiter] == 0) ready_.emplace(earliest_[waiter], waiter);
    }
  }

  using PassAndAction = std::pair<Pass, ActionIndex>;

  const TransitionGraph& graph_;
  bool simulates_;
  std::vector<bool> hurried_;
  Waiters waiters_;
  std::vector<std::size_t> unmet_;  // By action: how many of its triggers are not complete.
  std::vector<Pass> earliest_;
  std::priority_queue<PassAndAction, std::vector<PassAndAction>, std::greater<>> ready_;
  std::optional<Pass> halted_from_;
};

}  // namespace

TransitionEnd walk_graph(const TransitionGraph& graph, const WalkPolicy& policy,
                         const std::function<ActionResult(ActionIndex)>& perform) {
  return Walk(graph, policy).run(perform);
}

}  // namespace forebeat::execution
