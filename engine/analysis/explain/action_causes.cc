#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

using Topic = Inquiry::Topic;

// What an action stands for: a completion or a notification counts as the action itself.
Task essence_of(const Action& action) { return beginning_of(action.key.task); }

// "the start of db", "the fencing of node1".
std::string title_of(const Action& action) {
  if (action.task == Task::kStonith) {
    const bool unfences = action.meta("stonith_action") == "on";
    return concat({unfences ? "the unfencing of " : "the fencing of ", action.node->name});
  }
  if (action.resource == nullptr) return "enough of the resources that come first";
  const Task task = essence_of(action);
  const std::string_view noun = task == Task::kPromote  ? "promotion"
                                : task == Task::kDemote ? "demotion"
                                : changes_role(task)    ? task_name(task)
                                : task == Task::kMonitor
                                    ? (action.recurring() ? "monitor" : "probe")
                                    : task_name(action);
  return concat({"the ", noun, " of ", name_of(*action.resource)});
}

// Whether one action is only the other's own earlier step, or that of its group or clone.
bool is_internal(const Action& action, const ActionCause& cause) {
  const Resource* mine = action.resource;
  const Resource* theirs = cause.action->resource;
  if (cause.constraint != nullptr || mine == nullptr || theirs == nullptr) return false;
  return mine == theirs || is_inside(*mine, *theirs) || is_inside(*theirs, *mine);
}

// The constraint, or else the group or bundle, that ties two actions.
const Element* tie_between(const Action& action, const ActionCause& cause) {
  if (cause.constraint != nullptr) return cause.constraint;
  const Resource* theirs = cause.action->resource;
  if (action.resource == nullptr || theirs == nullptr) return nullptr;
  return &outermost(*action.resource) == &outermost(*theirs) ? element_of(outermost(*theirs))
                                                             : nullptr;
}

void why_node_down(Inquiry& inquiry, const Node& node) {
  if (node.unclean) {
    why_not_fenced(inquiry, node);
  } else {
    why_unavailable(inquiry, node);
  }
}

void why_host_not_fenced(Inquiry& inquiry, const Node& guest) {
  for (const Node* host : launcher_of(guest)->active_nodes) {
    if (!host->online) why_not_fenced(inquiry, *host);
  }
}

// Returns whether the plan for the primitive has no such action, whatever else stands in its way.
bool why_never_planned(Inquiry& inquiry, const Action& action) {
  const Resource& primitive = *action.resource;
  const Task task = essence_of(action);
  const Resource* instance = instance_holding(primitive);
  if (!primitive.managed) {
    why_unmanaged(inquiry, primitive);
  } else if (task == Task::kPromote && primitive.next_role != Role::kPromoted &&
             primitive.assigned_node != nullptr && instance != nullptr &&
             instance->parent->promotable) {
    why_role(inquiry, *instance);
  } else if (action.node == nullptr ||
             (task == Task::kStart && primitive.assigned_node == nullptr)) {
    tell_fate(inquiry, primitive);
  } else {
    return false;
  }
  return true;
}

// A collective's action cannot run when its members' or instances' cannot.
void why_parts_unrunnable(Inquiry& inquiry, const Action& action) {
  const Task task = essence_of(action);
  const Resource& collective = *action.resource;
  const bool of_roles = task == Task::kPromote || task == Task::kDemote;
  const auto* bundle = collective.as<Bundle>();
  const bool inside = bundle != nullptr && bundle->inner_clone != nullptr && of_roles;
  for (const Resource* part : instances_of(inside ? *bundle->inner_clone : collective)) {
    const Action* own = part->actions.newest(part->is<Group>() ? completion_of(task) : task);
    const bool missing =
        own == nullptr && part->is<Primitive>() && (task == Task::kStart || task == Task::kPromote);
    if (missing) {
      tell_fate(inquiry, *part);
    } else if (own != nullptr && !own->runnable) {
      why_unrunnable(inquiry, *own);
    } else {
      continue;
    }
    if (collective.is<Group>()) return;
  }
}

void tell_blocker(Inquiry& inquiry, const Action& action, const ActionCause& cause) {
  const auto causes = [&] { why_unrunnable(inquiry, *cause.action); };
  if (action.resource == nullptr || is_internal(action, cause)) return causes();
  const bool colocated = cause.constraint != nullptr && cause.action->resource != nullptr &&
                         cause.constraint->name() == "rsc_colocation";
  const std::string message =
      colocated
          ? concat({name_of(*action.resource), " must run with ", name_of(*cause.action->resource),
                    ", and ", title_of(*cause.action), " cannot happen"})
          : concat({title_of(action), " needs ", title_of(*cause.action), ", which cannot happen"});
  inquiry.add(
      {colocated ? "colocation" : "ordering", message, tie_between(action, cause), action.resource},
      causes);
}

void tell_obstacle(Inquiry& inquiry, const Action& action) {
  switch (action.runnable ? Obstacle::Kind::kNone : action.obstacle.kind) {
    case Obstacle::Kind::kNone:
      return;
    case Obstacle::Kind::kAction:
      return tell_blocker(inquiry, action, action.obstacle);
    case Obstacle::Kind::kTooFewInputs:
      for (const Edge* edge = action.inputs; edge != nullptr; edge = edge->next_input) {
        if (edge->traits.has(Trait::kEnoughFirstsRunnable) && !edge->first->runnable)
          why_unrunnable(inquiry, *edge->first);
      }
      return;
    case Obstacle::Kind::kNoNode:
      if (action.resource->is<Primitive>()) tell_fate(inquiry, *action.resource);
      return;
    case Obstacle::Kind::kNodeDown:
      return why_node_down(inquiry, *action.node);
    case Obstacle::Kind::kHostNotFenced:
      return why_host_not_fenced(inquiry, *action.node);
    case Obstacle::Kind::kNoQuorum:
      return tell_no_quorum(inquiry);
    case Obstacle::Kind::kUnmanaged:
      return why_unmanaged(inquiry, *action.resource);
  }
}

// An order between two clones binds every instance of one to every instance of the other.
void tell_missing_interleave(Inquiry& inquiry, const Action& action, const ActionCause& cause) {
  if (cause.constraint == nullptr || cause.action->resource == nullptr) return;
  const Resource& mine = outermost(*action.resource);
  const Resource& theirs = outermost(*cause.action->resource);
  const Task task = essence_of(*cause.action);
  if (!mine.is<Clone>() || !theirs.is<Clone>() || mine.interleave ||
      (task != Task::kStart && task != Task::kStop)) {
    return;
  }
  Nodes needless;
  for (const Resource* instance : theirs.children) {
    const Node* node = next_node(*instance);
    const bool is_acted_on = any_in_tree(
        *instance, [&](const Resource& part) { return inquiry.decision_on(part) != nullptr; });
    if (node != nullptr && !is_acted_on && is_active_on(mine, *node)) needless.push_back(node);
  }
  if (needless.empty()) return;
  std::ranges::sort(needless, {}, &Node::rank);
  inquiry.add({"not-interleaved",
               concat({mine.id, " lacks interleave=true, so this reaches ", names_of(needless),
                       ", where ", name_of(theirs), " is untouched"}),
               meta_element(inquiry.cluster(), mine, "interleave"), &mine, needless});
}

// What stands behind a required action of another resource, or of none.
void why_wanted_elsewhere(Inquiry& inquiry, const Action& action) {
  if (action.task == Task::kStonith) {
    const Node& node = *action.node;
    if (node.unclean) return why_unavailable(inquiry, node);
    if (const Resource* launcher = launcher_of(node)) return tell_fate(inquiry, *launcher);
    return inquiry.add({"unfencing",
                        concat({node.name, " must be unfenced: ",
                                action.reason.value_or("a fence device has changed")}),
                        element_of(node),
                        nullptr,
                        {&node}});
  }
  if (action.resource == nullptr) return why_required(inquiry, action);
  bool told = false;
  for_each_primitive(*action.resource, [&](const Resource& primitive) {
    const Action* own = primitive.actions.newest(essence_of(action));
    if (told || own == nullptr || !own->required) return;
    tell_fate(inquiry, primitive);
    told = true;
  });
  if (!told) why_required(inquiry, action);
}

}  // namespace

void why_unrunnable(Inquiry& inquiry, const Action& action) {
  if (!inquiry.is_new(Topic::kBlocked, &action)) return;
  const Resource* resource = action.resource;
  if (resource != nullptr && essence_of(action) == Task::kPromote &&
      promotable_clone_of(*resource) == nullptr) {
    return tell_not_promotable(inquiry, *resource);
  }
  if (resource != nullptr && resource->is<Primitive>() && why_never_planned(inquiry, action))
    return;

  const std::size_t known = inquiry.size();
  tell_obstacle(inquiry, action);
  const bool is_collective = resource != nullptr && !resource->is<Primitive>();
  if (is_collective && inquiry.size() == known) why_parts_unrunnable(inquiry, action);
}

void why_required(Inquiry& inquiry, const Action& action) {
  if (!inquiry.is_new(Topic::kRequired, &action)) return;
  const ActionCause& cause = action.required_by;
  if (cause.action == nullptr) return;
  const Action& other = *cause.action;
  if (action.resource == nullptr) return why_wanted_elsewhere(inquiry, other);
  if (is_internal(action, cause) && !is_inside(*other.resource, *action.resource)) {
    return why_required(inquiry, other);
  }
  const bool down = essence_of(action) == Task::kStop || essence_of(action) == Task::kDemote;
  inquiry.add(
      {"ordering",
       concat({title_of(action), down ? " must go with " : " must follow ", title_of(other)}),
       tie_between(action, cause), action.resource},
      [&] {
        tell_missing_interleave(inquiry, action, cause);
        why_wanted_elsewhere(inquiry, other);
      });
}

}  // namespace forebeat::analysis
