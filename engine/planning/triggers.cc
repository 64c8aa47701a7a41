#include "engine/planning/triggers.h"

#include "engine/model/resource.h"

namespace forebeat {
namespace {

bool key_ends_in_stop(const Action& action) {
  return action.resource != nullptr && action.key.task == Task::kStop && !action.recurring();
}

bool is_moot(const Action& first, Traits traits) {
  if (!first.runnable) {
    if (traits.without(Trait::kPlain | Trait::kThenPutsFirstInGraph | Trait::kFirstPutsThenInGraph)
            .empty())
      return true;
    if (traits.has_any(Trait::kEnoughFirstsRunnable | Trait::kThenMustBeMigratable)) return true;
  }
  if (!first.migratable) return false;
  return traits.has(Trait::kUnlessMigrating) ||
         (traits == Trait::kPlain && key_ends_in_stop(first));
}

bool load_ordering_holds(const Action& first, const Action& then) {
  if (first.node == nullptr) return false;
  if (then.resource != nullptr && then.task == Task::kMigrateTo) {
    return first.node == then.resource->assigned_node;
  }
  return first.node == then.node && first.required;
}

bool anti_colocation_ordering_holds(const Action& first, const Action& then) {
  const bool apart = first.node != nullptr && then.node != nullptr && first.node != then.node;
  return first.required && !apart;
}

// A clone does not wait for the stop of a resource that has failed and is left alone.
bool is_hopeless_stop(const Action& first, const Action& then) {
  return key_ends_in_stop(first) && first.resource->failed && !first.resource->managed &&
         then.resource != nullptr && then.resource != first.resource && then.resource->is<Clone>();
}

}  // namespace

InputFate judge_input(const Action& first, const Action& then, Traits traits) {
  const auto keep_if = [](bool holds) {
    return holds ? InputFate::kTrigger : InputFate::kDisabled;
  };
  if (traits.empty() || is_moot(first, traits)) return InputFate::kDropped;
  if (traits == Trait::kSameNodeOrTarget) return keep_if(load_ordering_holds(first, then));
  if (traits == Trait::kSameNodeIfRequired) {
    return keep_if(anti_colocation_ordering_holds(first, then));
  }
  if (is_hopeless_stop(first, then)) return InputFate::kDropped;
  const bool wanted = first.required || first.forced || first.in_graph;
  return wanted ? InputFate::kTrigger : InputFate::kDropped;
}

}  // namespace forebeat
