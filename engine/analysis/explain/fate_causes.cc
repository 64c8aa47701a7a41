#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// The first action on the way to the primitive's next role that cannot run.
const Action* obstructed_action(const Resource& primitive) {
  for (const Task task : {Task::kDemote, Task::kStop}) {
    for (const Action* action : primitive.actions.with_key(task)) {
      if (action->required && !action->runnable && action->node != nullptr) return action;
    }
  }
  if (primitive.assigned_node == nullptr) return nullptr;
  for (const Task task : {Task::kStart, Task::kPromote}) {
    if (task == Task::kPromote && primitive.next_role != Role::kPromoted) continue;
    const Action* action = primitive.actions.exact(task, *primitive.assigned_node);
    if (action != nullptr && !action->runnable) return action;
  }
  return nullptr;
}

void why_restarted(Inquiry& inquiry, const Resource& primitive) {
  if (tell_state_cause(inquiry, primitive, primitive.restart_cause)) return;
  const std::size_t known = inquiry.size();
  for (const Task task : {Task::kStop, Task::kStart, Task::kDemote, Task::kPromote}) {
    for (const Action* action : primitive.actions.with_key(task)) {
      if (action->required) why_required(inquiry, *action);
      if (inquiry.size() > known) return;
    }
  }
}

void why_moved(Inquiry& inquiry, const Resource& primitive) {
  Nodes left;
  for (const Node* node : primitive.active_nodes) {
    if (node != primitive.assigned_node) left.push_back(node);
  }
  // The inside of a replica keeps its bundle node while its container moves.
  if (left.empty()) return why_restarted(inquiry, primitive);
  const bool lost_node = std::ranges::all_of(left, &Node::unclean);
  const bool is_faulty = primitive.failed || primitive.active_nodes.size() > 1;
  if (!lost_node && is_faulty) tell_state_cause(inquiry, primitive, primitive.restart_cause);
  why_absent(inquiry, primitive, left, Role::kUnknown);
  inquiry.aside([&] { why_placed(inquiry, primitive); });
}

void why_any_role(Inquiry& inquiry, const Resource& primitive) {
  const Resource* instance = instance_holding(primitive);
  if (instance != nullptr && instance->parent->promotable) why_role(inquiry, *instance);
}

void why_wanted(Inquiry& inquiry, const Resource& primitive, Fate fate, bool obstructed) {
  switch (fate) {
    case Fate::kStays:
    case Fate::kStarts:
      if (!top(primitive).promotable) return why_placed(inquiry, primitive);
      why_any_role(inquiry, primitive);
      return inquiry.aside([&] { why_placed(inquiry, primitive); });
    case Fate::kPromoted:
    case Fate::kDemoted:
      if (primitive.failed) tell_state_cause(inquiry, primitive, primitive.restart_cause);
      if (obstructed && fate == Fate::kDemoted && primitive.next_role == Role::kPromoted) return;
      return why_any_role(inquiry, primitive);
    case Fate::kMoves:
      return why_moved(inquiry, primitive);
    case Fate::kRestarts:
    case Fate::kReloads:
      return why_restarted(inquiry, primitive);
    case Fate::kStops:
    case Fate::kStaysStopped:
    case Fate::kBlocked:
      break;
  }
  if (tell_state_cause(inquiry, primitive, primitive.stop_cause)) return;
  if (!obstructed) return why_restarted(inquiry, primitive);
  // A restart that cannot be finished ends as a stop.
  if (fate == Fate::kStops) tell_state_cause(inquiry, primitive, primitive.restart_cause);
}

// The fate that the primitive would have if nothing were blocked.
Fate wanted_fate(const Inquiry& inquiry, const Resource& primitive) {
  const Decision* decision = inquiry.decision_on(primitive);
  if (decision == nullptr) return inquiry.predicate(primitive).fate;
  Decision unblocked = *decision;
  unblocked.blocked = false;
  return predicate_of(primitive, &unblocked).fate;
}

}  // namespace

void tell_fate(Inquiry& inquiry, const Resource& primitive) {
  const Predicate predicate = inquiry.predicate(primitive);
  inquiry.add({"resource", concat({name_of(primitive), " ", predicate.text()}), nullptr, &primitive,
               predicate.nodes},
              [&] { why_fate(inquiry, primitive); });
}

void why_fate(Inquiry& inquiry, const Resource& primitive) {
  if (!inquiry.is_new(Inquiry::Topic::kFate, &primitive)) return;
  if (!primitive.managed || primitive.blocked) return why_unmanaged(inquiry, primitive);

  const Fate fate = wanted_fate(inquiry, primitive);
  const Action* obstructed = fate == Fate::kStays ? nullptr : obstructed_action(primitive);
  if (obstructed != nullptr) why_unrunnable(inquiry, *obstructed);
  // The loss of its node is also why it has to leave.
  if (obstructed != nullptr && obstructed->node->unclean) return;
  if (primitive.assigned_node == nullptr) {
    return why_unplaced(inquiry, primitive, candidate_nodes(inquiry.cluster(), primitive));
  }
  // Where it would start is beside the point if it cannot.
  if (obstructed != nullptr && fate == Fate::kStarts) return;
  why_wanted(inquiry, primitive, fate, obstructed != nullptr);
}

}  // namespace forebeat::analysis
