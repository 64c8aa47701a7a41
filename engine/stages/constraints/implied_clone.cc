#include <span>

#include "engine/base/rules.h"
#include "engine/stages/constraints/implied.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

void order_instances(WorkingSet& cluster, Resource& clone) {
  Transition& plan = cluster.transition;
  const bool ordered = clone.as<Clone>()->ordered;
  const bool neighbours_only = cluster.release.has(Rule::kNeighboursOnly);
  Resource* neighbour = nullptr;
  std::span<Resource* const> later = clone.children;
  for (Resource* instance : clone.children) {
    imply_constraints(cluster, *instance);
    plan.record({clone, kStart}, {*instance, kStart}, kFirstMustBeRunnable | kThenPutsFirstInGraph);
    plan.record({*instance, kStart}, {clone, kRunning}, kFirstPutsThenInGraph);
    if (neighbour != nullptr) plan.record({*neighbour, kStart}, {*instance, kStart}, kPlain);
    plan.record({clone, kStop}, {*instance, kStop}, kThenPutsFirstInGraph);
    plan.record({*instance, kStop}, {clone, kStopped}, kFirstPutsThenInGraph);
    if (neighbour != nullptr) plan.record({*instance, kStop}, {*neighbour, kStop}, kPlain);
    if (ordered && neighbours_only) neighbour = instance;
    later = later.subspan(1);
    if (!ordered || neighbours_only) continue;
    for (Resource* other : later) {
      plan.record({*instance, kStart}, {*other, kStart}, kPlain);
      plan.record({*other, kStop}, {*instance, kStop}, kPlain);
    }
  }
}

void order_promotions(Transition& plan, Resource& clone) {
  Resource* previous = nullptr;
  for (Resource* instance : clone.children) {
    plan.record({*instance, kDemote}, {*instance, kPromote}, kPlain);
    plan.record({clone, kPromote}, {*instance, kPromote}, kPlain);
    plan.record({*instance, kPromote}, {clone, kPromoted}, kPlain);
    if (previous != nullptr) plan.record({*previous, kPromote}, {*instance, kPromote}, kPlain);
    plan.record({clone, kDemote}, {*instance, kDemote}, kThenPutsFirstInGraph);
    plan.record({*instance, kDemote}, {clone, kDemoted}, kFirstPutsThenInGraph);
    if (previous != nullptr) plan.record({*instance, kDemote}, {*previous, kDemote}, kPlain);
    if (clone.as<Clone>()->ordered) previous = instance;
  }
}

}  // namespace

void order_role_changes(WorkingSet& cluster, Resource& collective) {
  const auto order = [&](Task first, Task then) {
    cluster.transition.record({collective, first}, {collective, then}, kPlain);
  };
  order(kStopped, kStart);
  order(kStopped, kPromote);
  order(kDemoted, kStop);
  order(kDemoted, kStart);
  order(kDemoted, kPromote);
  order(kRunning, kPromote);
  order(kDemote, kDemoted);
}

void imply_for_clone(WorkingSet& cluster, Resource& clone) {
  Transition& plan = cluster.transition;
  plan.record({clone, kStopped}, {clone, kStart}, kPlain);
  plan.record({clone, kStart}, {clone, kRunning}, kFirstMustBeRunnable);
  plan.record({clone, kStop}, {clone, kStopped}, kFirstMustBeRunnable);
  if (clone.promotable) {
    plan.record({clone, kDemoted}, {clone, kStop}, kPlain);
    plan.record({clone, kRunning}, {clone, kPromote}, kFirstMustBeRunnable);
  }
  order_instances(cluster, clone);
  if (clone.promotable) {
    order_role_changes(cluster, clone);
    order_promotions(plan, clone);
  }
}

}  // namespace forebeat
