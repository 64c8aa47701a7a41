#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/stages/constraints/implied.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

void imply_for_replica(WorkingSet& cluster, Resource& bundle, const Replica& replica) {
  Transition& plan = cluster.transition;
  Resource& container = *replica.container;
  imply_for_primitive(cluster, container);
  plan.record({bundle, kStart}, {container, kStart}, kFirstMustBeRunnable | kThenPutsFirstInGraph);
  if (replica.instance != nullptr)
    plan.record({bundle, kStop}, {*replica.instance, kStop}, kThenPutsFirstInGraph);
  plan.record({bundle, kStop}, {container, kStop}, kThenPutsFirstInGraph);
  plan.record({container, kStart}, {bundle, kRunning}, kFirstPutsThenInGraph);
  plan.record({container, kStop}, {bundle, kStopped}, kFirstPutsThenInGraph);
  if (Resource* address = replica.address) {
    imply_for_primitive(cluster, *address);
    plan.record({*address, kStart}, {container, kStart}, kFirstMustBeRunnable | kInsideGuest);
    plan.record({container, kStop}, {*address, kStop}, kThenRequiresFirst | kInsideGuest);
    add_colocation(cluster, {address, &container, kInfinity});
  }
  if (replica.connection != nullptr) imply_for_primitive(cluster, *replica.connection);
}

void order_beginnings(Transition& plan, Resource& bundle, Resource& clone, Task task) {
  plan.record({bundle, task}, {clone, task}, kThenPutsFirstInGraph);
}

void order_completions(Transition& plan, Resource& bundle, Resource& clone, Task task) {
  plan.record({clone, completion_of(task)}, {bundle, completion_of(task)}, kFirstPutsThenInGraph);
}

// Orders the inner clone's task after the bundle's task begins, and before the bundle's completes.
void enclose(Transition& plan, Resource& bundle, Resource& clone, Task task) {
  order_beginnings(plan, bundle, clone, task);
  order_completions(plan, bundle, clone, task);
}

}  // namespace

void imply_for_bundle(WorkingSet& cluster, Resource& bundle) {
  Resource* clone = bundle.as<Bundle>()->inner_clone;
  const bool clone_first = clone != nullptr && cluster.release.has(Rule::kBundleRecordOrder);
  if (clone_first) {
    for (const Task task : {kStart, kStop})
      order_beginnings(cluster.transition, bundle, *clone, task);
    for (const Task task : {kStart, kStop})
      order_completions(cluster.transition, bundle, *clone, task);
  }
  for (const Replica& replica : bundle.as<Bundle>()->replicas) {
    imply_for_replica(cluster, bundle, replica);
  }
  if (clone == nullptr) return;
  if (!clone_first) {
    enclose(cluster.transition, bundle, *clone, kStart);
    enclose(cluster.transition, bundle, *clone, kStop);
  }
  imply_for_clone(cluster, *clone);
  if (!clone->promotable) return;
  order_role_changes(cluster, bundle);
  enclose(cluster.transition, bundle, *clone, kDemote);
  enclose(cluster.transition, bundle, *clone, kPromote);
}

}  // namespace forebeat
