#include "engine/planning/views.h"

#include "absl/container/fixed_array.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

// Pacemaker sums up only the tasks that it has a notion of.
bool is_summed(Task task) { return changes_role(task) || task == Task::kMonitor; }

bool may_be_absent(Task task) { return task == Task::kStop || task == Task::kDemote; }

const Resource& summed_collective(const Action& action) {
  const auto* bundle = action.resource->as<Bundle>();
  if (bundle == nullptr || bundle->inner_clone == nullptr) return *action.resource;
  const Task task = beginning_of(action.task);
  const bool of_containers = task == Task::kStart || task == Task::kStop || task == Task::kMonitor;
  return of_containers ? *action.resource : *bundle->inner_clone;
}

// What each member of a group does towards the group's action, or null.
void find_parts(const Action& action, const Node* node, const Action** parts) {
  const Task task = beginning_of(action.task);
  for (const Resource* member : action.resource->children) {
    *parts++ = is_summed(task) ? member->actions.newest(task, node) : nullptr;
  }
}

}  // namespace

Task task_in_instance(const Action& action, const Resource& instance) {
  const Task task = action.key.phase != NotifyPhase::kNone ? action.key.task : action.task;
  if (!is_summed(task)) return Task::kCustom;
  return instance.is<Group>() ? task : beginning_of(task);
}

Views::Views(WorkingSet& cluster)
    : cluster_(&cluster),
      collectives_(cluster.resources.created()),
      cached_(cluster.transition.actions().size() + 1) {}

ActionFlags Views::of_clone_from(Action& action, const Node& node) {
  const bool runnable_anywhere = of(action).runnable;
  InstanceActions& actions = summed_actions(action);
  if (actions.by_node == nullptr) actions.by_node = &index_by_node(actions.anywhere);
  const auto found = actions.by_node->find(&node);
  const Actions& there = found != actions.by_node->end() ? found->second : no_actions_.anywhere;

  ActionFlags view = of_instances(action, there, &node);
  const bool some_group_has_nothing_to_do =
      there.size() < actions.anywhere.size() && actions.anywhere.front()->resource->is<Group>() &&
      may_be_absent(beginning_of(actions.anywhere.front()->task));
  view.runnable = view.runnable || runnable_anywhere || some_group_has_nothing_to_do;
  return view;
}

Views::ActionsByNode& Views::index_by_node(std::span<Action* const> actions) {
  ActionsByNode& by_node = *allocator_.new_object<ActionsByNode>();
  for (Action* action : actions) {
    const Resource& instance = *action->resource;
    const Task task = beginning_of(action->task);
    for_each_primitive(instance, [&](const Resource& primitive) {
      for (const Action* part : primitive.actions.all()) {
        if (part->task != task || part->node == nullptr) continue;
        Action* summed = instance.is<Group>() ? action : primitive.actions.newest(task, part->node);
        Actions& there = by_node[part->node];
        if (there.empty() || there.back() != summed) there.push_back(summed);
      }
    });
  }
  return by_node;
}

std::span<Action* const> Views::instance_actions(const Resource& collective, Task task) {
  return find_instance_actions(collective, task).anywhere;
}

void Views::note_change(const Action& action) {
  ++epoch_;
  if (action.resource == nullptr) return;
  for (const Resource* at = action.resource->parent; at != nullptr; at = at->parent) {
    collectives_[at->index()].changed_below = epoch_;
  }
}

ActionFlags Views::of_collective(Action& action) {
  Cached& cached = cached_[action.id];
  if (cached.epoch >= collectives_[action.resource->index()].changed_below) return cached.view;
  if (action.resource->is<Group>()) {
    const std::size_t members = action.resource->children.size();
    if (cached.parts == nullptr) {
      cached.parts = allocator_.allocate_object<const Action*>(members);
      find_parts(action, nullptr, cached.parts);
    }
    cached.view = of_group(action, {cached.parts, members});
  } else {
    cached.view = of_instances(action, summed_actions(action).anywhere, nullptr);
    if (!cached.view.runnable) write_back(action, &ActionFlags::runnable, false);
  }
  cached.epoch = epoch_;
  return cached.view;
}

ActionFlags Views::of_group(Action& action, std::span<const Action* const> parts) {
  ActionFlags view{.pseudo = true};
  const Task task = beginning_of(action.task);
  cluster_->budget.charge(parts.size());
  for (const Action* part : parts) {
    if (part == nullptr) {
      if (!may_be_absent(task)) view.runnable = false;
      continue;
    }
    if (part->required) view.required = true;
    if (!part->runnable && is_completion(action.task) && view.runnable) {
      view.runnable = false;
      write_back(action, &ActionFlags::runnable, false);
    }
  }
  if (view.required) write_back(action, &ActionFlags::required, true);
  return view;
}

ActionFlags Views::of_group_on(Action& action, const Node& node) {
  absl::FixedArray<const Action*> parts(action.resource->children.size());
  find_parts(action, &node, parts.data());
  return of_group(action, {parts.data(), parts.size()});
}

ActionFlags Views::of_instances(Action& action, std::span<Action* const> actions,
                                const Node* node) {
  ActionFlags view{.runnable = false, .pseudo = true};
  cluster_->budget.charge(actions.size());
  for (Action* part : actions) {
    const bool is_group = part->resource->is<Group>();
    const ActionFlags flags = is_group && node != nullptr ? of_group_on(*part, *node) : of(*part);
    view.required = view.required || flags.required;
    view.runnable = view.runnable || flags.runnable;
    // Taking a group's view also changes the flags of its action, so no group may be skipped.
    if (view.required && view.runnable && !is_group) break;
  }
  if (view.required) write_back(action, &ActionFlags::required, true);
  return view;
}

Views::InstanceActions& Views::find_instance_actions(const Resource& collective, Task task) {
  InstanceActions*& latest = collectives_[collective.index()].instance_actions;
  for (InstanceActions* known = latest; known != nullptr; known = known->other) {
    if (known->task == task) return *known;
  }
  latest = allocator_.new_object<InstanceActions>(
      InstanceActions{.task = task, .anywhere = Actions(allocator_), .other = latest});
  latest->anywhere.reserve(instances_of(collective).size());
  for (const Resource* instance : instances_of(collective)) {
    if (Action* action = instance->actions.newest(task)) latest->anywhere.push_back(action);
  }
  return *latest;
}

Views::InstanceActions& Views::summed_actions(const Action& action) {
  const Resource& collective = summed_collective(action);
  if (collective.children.empty()) return no_actions_;
  return find_instance_actions(collective, task_in_instance(action, *collective.children.front()));
}

void Views::write_back(Action& action, bool ActionFlags::* flag, bool value) {
  if (action.*flag == value) return;
  action.*flag = value;
  note_change(action);
}

}  // namespace forebeat
