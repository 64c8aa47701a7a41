#include "engine/stages/constraints/implied.h"

#include "engine/stages/constraints/constraints.h"

namespace forebeat {

void imply_constraints(WorkingSet& cluster, Resource& resource) {
  std::visit(ByKind{[&](const Primitive&) { imply_for_primitive(cluster, resource); },
                    [&](const Group&) { imply_for_group(cluster, resource); },
                    [&](const Clone&) { imply_for_clone(cluster, resource); },
                    [&](const Bundle&) { imply_for_bundle(cluster, resource); }},
             resource.kind);
}

void add_implied_constraints(WorkingSet& cluster) {
  for (Resource* resource : cluster.resources) imply_constraints(cluster, *resource);
}

}  // namespace forebeat
