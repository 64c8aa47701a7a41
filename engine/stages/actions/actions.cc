#include "engine/stages/actions/actions.h"

#include "engine/model/fail_counts.h"
#include "engine/planning/requests.h"
#include "engine/stages/actions/node_actions.h"
#include "engine/stages/actions/probes.h"
#include "engine/stages/actions/remote_orderings.h"
#include "engine/stages/actions/resource_actions.h"

namespace forebeat {
namespace {

void clear_fail_counts_of_orphan(WorkingSet& cluster, Resource& orphan) {
  for (Node* node : cluster.nodes) {
    if (!node->online || effective_fail_count(cluster, orphan, *node).count == 0) continue;
    Action& clear = request_failcount_clearing(cluster, orphan, *node);
    cluster.transition.record(clear, {orphan, Task::kStop}, Trait::kPlain);
  }
}

}  // namespace

void plan_resource(WorkingSet& cluster, Resource& resource) {
  std::visit(ByKind{[&](const Primitive&) { plan_primitive(cluster, resource); },
                    [&](const Group&) { plan_group(cluster, resource); },
                    [&](const Clone&) { plan_clone(cluster, resource); },
                    [&](const Bundle&) { plan_bundle(cluster, resource); }},
             resource.kind);
}

void plan_actions(WorkingSet& cluster) {
  if (cluster.options.startup_probes) plan_probes(cluster);
  for (Resource* resource : cluster.resources) {
    if (resource->orphan && cluster.options.stop_orphan_resources) {
      clear_fail_counts_of_orphan(cluster, *resource);
    }
  }
  for (Resource* resource : cluster.resources) plan_resource(cluster, *resource);
  order_around_connections(cluster);
  plan_fencing_and_shutdowns(cluster);
}

}  // namespace forebeat
