#include "engine/stages/actions/fencing_effects.h"

#include <ranges>

#include "engine/model/resource_queries.h"
#include "engine/planning/notifications.h"

namespace forebeat {
namespace {

using enum Trait;

bool waits_for_fencing(const Resource& primitive, const Node& node) {
  return primitive.needs_fencing || is_guest(node);
}

bool is_known_on(const Resource& primitive, const Node& node) {
  const Resource* parent = primitive.parent;
  return primitive.known_on.contains(node) ||
         (parent != nullptr && is_anonymous_clone(*parent) && parent->known_on.contains(node));
}

}  // namespace

void FencingEffects::apply(Action& fencing) {
  Node& node = *fencing.node;
  cluster_.budget.charge(managed_primitives().size());
  for (const auto& [primitive, with_prerequisite] : managed_primitives()) {
    for (Action* action : with_prerequisite) hold_back(*action, fencing);
    if (Action* stop = primitive->actions.adopt(Task::kStop, &node)) imply_stop(*stop, fencing);
    if (Action* demote = primitive->actions.adopt(Task::kDemote, &node))
      imply_demote(*demote, fencing);
  }
}

const std::vector<FencingEffects::Affected>& FencingEffects::managed_primitives() {
  if (managed_primitives_) return *managed_primitives_;
  std::vector<Affected>& all = managed_primitives_.emplace();
  for (Resource* resource : cluster_.resources) {
    for_each_primitive(*resource, [&](Resource& primitive) {
      if (!primitive.managed) return;
      Affected& affected = all.emplace_back(Affected{&primitive});
      for (Action* action : std::views::reverse(primitive.actions.all())) {
        if (action->prerequisite != Prerequisite::kNothing)
          affected.with_prerequisite.push_back(action);
      }
    });
  }
  return all;
}

void FencingEffects::hold_back(Action& action, Action& fencing) {
  const Resource& primitive = *action.resource;
  const Node& node = *fencing.node;
  if (action.prerequisite == Prerequisite::kFencing) {
    cluster_.transition.attach(fencing, action, kPlain);
  } else if (action.task == Task::kStart && primitive.table.contains(node) &&
             !is_known_on(primitive, node)) {
    // The resource was never probed on the lost node and may be running there, so it must not start
    // elsewhere until that node is fenced.
    cluster_.transition.attach(fencing, action, kPlain | kFirstMustBeRunnable);
  }
}

void FencingEffects::imply_stop(Action& stop, Action& fencing) {
  Resource& primitive = *stop.resource;
  stop.pseudo = true;
  stop.runnable = true;
  if (waits_for_fencing(primitive, *fencing.node)) {
    if (!is_bundled(primitive)) cluster_.transition.attach(fencing, stop, kInsideGuest);
    if (Action* outer_stop = top(primitive).actions.newest(Task::kStop)) {
      cluster_.transition.attach(fencing, *outer_stop, kInsideGuest);
    }
  }
  if (primitive.notify) notify_of_fencing(cluster_, primitive, fencing);
}

void FencingEffects::imply_demote(Action& demote, Action& fencing) {
  const Resource& primitive = *demote.resource;
  const Node& node = *fencing.node;
  if (node.online && !node.unclean && !primitive.failed) return;
  demote.pseudo = true;
  demote.runnable = true;
  if (waits_for_fencing(primitive, node) && !is_bundled(primitive)) {
    cluster_.transition.attach(fencing, demote, kInsideGuest | kPlain);
  }
}

}  // namespace forebeat
