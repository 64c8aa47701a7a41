// Every action begins as required or optional, and as runnable or not. Orderings spread those
// flags: if a database restarts, what is ordered after it must too, and if it cannot start, neither
// can they. Visiting an action applies each edge that leads into it. When that changes either end,
// the changed action and its successors are visited at once, depth first.

#include "engine/stages/ordering/propagation.h"

#include <algorithm>
#include <ranges>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

const Node* effective_node(const Action& action) {
  const bool starts_group = action.task == Task::kStart && action.resource->is<Group>();
  return starts_group ? next_node(*action.resource) : action.node;
}

bool are_on_different_nodes(const Action& a, const Action& b) {
  const Node* node_a = effective_node(a);
  const Node* node_b = effective_node(b);
  return node_a != nullptr && node_b != nullptr && node_a != node_b;
}

// The action that says that a collective's action is over, or else the action itself.
Action& find_completion(Action& action) {
  const Resource& resource = *action.resource;
  // Pacemaker means to pass over notifications, but finds the word in the resource's id too.
  if (!changes_role(action.task) || action.recurring() ||
      resource.id.find("notify") != std::string_view::npos) {
    return action;
  }
  const bool as_group = resource.parent == nullptr && resource.release.has(Rule::kNotifyingGroups);
  const bool notifies =
      resource.notify && (is_clone_or_bundle(resource) || is_bundled(resource) || as_group);
  const Task completion = completion_of(action.task);
  const std::span<Action* const> found = resource.actions.with_key(
      notifies ? ActionKey(NotifyPhase::kConfirmedPost, completion) : ActionKey(completion));
  return found.empty() ? action : *found.back();
}

bool no_child_can(const Resource& resource, Task task) {
  return std::ranges::all_of(resource.children, [&](const Resource* child) {
    const Action* action = child->actions.newest(task);
    return action != nullptr && !action->runnable;
  });
}

}  // namespace

Propagation::Propagation(WorkingSet& cluster)
    : cluster_(cluster), views_(cluster), memos_(cluster.transition.actions().size() + 1) {}

void Propagation::visit(Action& then) {
  cluster_.budget.charge();
  Memo& memo = memos_[then.id];
  const std::uint64_t epoch = views_.epoch();
  const bool counts = then.threshold > 0;
  const bool is_at_rest = memo.inert.length == then.input_count && !counts && !then.of_collective;
  if (memo.idle_at == epoch || is_at_rest) return;
  cluster_.budget.check_stack();
  cluster_.budget.charge(then.input_count - memo.inert.length);

  const ActionFlags at_entry = then;
  if (counts) {
    memo.runnable_inputs = 0;
    set_flag(then, &ActionFlags::runnable, false);
    then.obstacle = Obstacle::Kind::kTooFewInputs;
  }
  const bool changed = apply_inputs(then);
  if (counts ? then.flags() != at_entry : changed) {
    if (at_entry.runnable && !then.runnable) block_dependents(then);
    visit(then);
    visit_successors(then);
  }
  if (views_.epoch() == epoch) memo.idle_at = epoch;
}

// Returns whether `then` has changed.
bool Propagation::apply_inputs(Action& then) {
  bool changed = false;
  for (Edge* edge = skip_inert_inputs(then, then.inputs); edge != nullptr;
       edge = skip_inert_inputs(then, edge->next_input)) {
    changed = apply_input(*edge) || changed;
  }
  return changed;
}

Edge* Propagation::skip_inert_inputs(Action& then, Edge* from) {
  InertRun& known = memos_[then.id].inert;
  InertRun run{from, from};
  while (run.next != nullptr && (run.next == known.first || is_inert(*run.next))) {
    const bool is_known = run.next == known.first;
    run.length += is_known ? known.length : 1;
    run.next = is_known ? known.next : run.next->next_input;
  }
  if (run.length > known.length) known = run;
  // Each of them would have taken its view, which writes back. That leaves them inert.
  if (run.length > 0) views_.of(then);
  return run.next;
}

// Returns whether its `then` has changed.
bool Propagation::apply_input(Edge& edge) {
  Action& first = *edge.first;
  Action& then = *edge.then;
  if (edge.traits.has(Trait::kSameNode) && are_on_different_nodes(first, then)) {
    edge.traits = {};
    return false;
  }
  if (edge.traits.has(Trait::kThenMakesFirstOptional) && first.resource != nullptr &&
      then.required) {
    supersede(first);
  }
  if (Action& substitute = substitute_for(first, then); &substitute != &first) {
    if (!cluster_.transition.attach(substitute, then, edge.traits, edge.constraint)) return false;
    edge.traits = {};
    views_.note_change();
    return true;
  }
  const ActionFlags first_view = view_for_edge(first, then);
  const ActionFlags then_view = view_for_edge(then, first);
  const Changes changes = apply_traits(edge, first_view, then_view);
  if (changes.first) {
    visit_successors(first);
    visit(first);
  }
  return changes.then;
}

// Whatever follows a group, clone or bundle from outside waits for the whole of it.
Action& Propagation::substitute_for(Action& first, const Action& then) {
  if (!first.of_collective || then.resource == nullptr || then.resource == first.resource ||
      is_inside(*then.resource, *first.resource)) {
    return first;
  }
  Action*& substitute = memos_[first.id].substitute;
  if (substitute == nullptr) substitute = &find_completion(first);
  return *substitute;
}

ActionFlags Propagation::view_for_edge(Action& action, const Action& other_end) {
  if (action.of_collective && action.resource->is<Clone>()) {
    if (const Node* node = effective_node(other_end)) return views_.of_clone_from(action, *node);
  }
  return views_.of(action);
}

void Propagation::supersede(Action& first) {
  set_flag(first, &ActionFlags::required, false);
  if (first.task == Task::kReloadAgent) first.resource->reloading = false;
}

void Propagation::visit_successors(const Action& action) {
  for (Edge* edge = action.successors; edge != nullptr; edge = edge->next_successor) {
    visit(*edge->then);
  }
}

void Propagation::block_dependents(const Action& action) {
  if (action.runnable || (action.task != Task::kStart && action.task != Task::kPromote)) return;
  const bool only_starts = cluster_.release.has(Rule::kOnlyStartsBlock);
  if (only_starts && action.task != Task::kStart) return;
  const Resource& whole = outermost(*action.resource);
  if (!no_child_can(whole, action.task)) return;
  cluster_.budget.check_stack();
  for (const Colocation* colocation : effective_dependents(whole)) {
    cluster_.budget.charge();
    if (colocation->score < kInfinity) continue;
    if (action.task == Task::kPromote && colocation->primary_role != Role::kPromoted) continue;
    const bool promoted = colocation->dependent_role == Role::kPromoted && !only_starts;
    block(*colocation->dependent, promoted ? Task::kPromote : Task::kStart,
          {&action, colocation->constraint});
  }
}

void Propagation::block(Resource& resource, Task task, const ActionCause& cause) {
  for (Action* action : std::views::reverse(resource.actions.with_key(task))) {
    if (!set_flag(*action, &ActionFlags::runnable, false)) continue;
    action->obstacle = Obstacle(cause);
    if (!action->reason) {
      action->reason = cluster_.text.join({pacemaker::kColocationWith, cause.action->resource->id});
    }
    block_dependents(*action);
    visit(*action);
  }
  if (cluster_.release.has(Rule::kOnlyStartsBlock)) return;
  for (Resource* child : resource.children) block(*child, task, cause);
}

// Returns whether that was a change.
bool Propagation::set_flag(Action& action, bool ActionFlags::* flag, bool value) {
  if (action.*flag == value) return false;
  action.*flag = value;
  note_change(action);
  return true;
}

void Propagation::note_change(const Action& action) {
  views_.note_change(action);
  memos_[action.id].inert = {};
  for (const Edge* edge = action.successors; edge != nullptr; edge = edge->next_successor) {
    cluster_.budget.charge();
    InertRun& inert = memos_[edge->then->id].inert;
    if (inert.length > 0 && !is_inert(*edge)) inert = {};
  }
}

}  // namespace forebeat
