#pragma once

#include "engine/stages/placement/context.h"

namespace forebeat {

struct AssignRequest {
  Node* preferred = nullptr;  // It wins a tie of scores.
  bool tentative = false;     // Finding no node does not yet mean stopping.
};

// Decides where the resource runs, pulling forward whatever it depends on. The answer is the node
// of a primitive, or of a colocated group's first placed member, and otherwise null.
Node* assign(PlacementContext& context, Resource& resource, const AssignRequest& request = {});

Node* assign_primitive(PlacementContext& context, Resource& primitive,
                       const AssignRequest& request);
Node* assign_group(PlacementContext& context, Resource& group, const AssignRequest& request);
void assign_clone(PlacementContext& context, Resource& clone);
void assign_bundle(PlacementContext& context, Resource& bundle);

// Lists the tables of the resource and its descendants, if scores are wanted.
void list_scores(WorkingSet& cluster, const Resource& resource, ScoreLabel label);

}  // namespace forebeat
