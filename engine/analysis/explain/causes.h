#pragma once

// The questions that an inquiry asks. Each adds its answer as links, and asks others for their
// causes. A `role` is kPromoted or kUnpromoted if the question is about that role, else kUnknown.

#include "engine/analysis/explain/inquiry.h"

namespace forebeat::analysis {

// fate_causes.cc

// A link that says what happens to the primitive, with why_fate below it.
void tell_fate(Inquiry& inquiry, const Resource& primitive);
void why_fate(Inquiry& inquiry, const Resource& primitive);

// placement_causes.cc

void why_unplaced(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes,
                  Role role = Role::kUnknown);
void why_placed(Inquiry& inquiry, const Resource& primitive);
// These two take any kind of resource.
void why_absent(Inquiry& inquiry, const Resource& resource, const Nodes& nodes, Role role);
void why_present(Inquiry& inquiry, const Resource& resource, const Node& node, Role role);
// The nodes that the primitive might be expected on, which leaves out other replicas' insides.
Nodes candidate_nodes(const WorkingSet& cluster, const Resource& primitive);

// score_causes.cc

// One cause that changed a resource's score by the same amount on some nodes.
struct Influence {
  Cause cause;
  Score amount = 0;
  Nodes nodes;
};

void tell_influence(Inquiry& inquiry, const Resource& resource, const Influence& influence,
                    Role role);
// For nodes that are unavailable, or that the resource's table lacks or scores below 0.
void why_excluded(Inquiry& inquiry, const Resource& resource, const Nodes& nodes, Role role);
// For nodes that could have had the primitive, but lost to its own.
void why_outscored(Inquiry& inquiry, const Resource& primitive, const Nodes& rivals);
// Tells the colocations that keep the primitive off some of `nodes`. Returns the other nodes.
Nodes why_tied_to_node(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes);

// promotion_causes.cc

// Why a promotable clone's instance is promoted, or is not.
void why_role(Inquiry& inquiry, const Resource& instance);

// action_causes.cc

void why_unrunnable(Inquiry& inquiry, const Action& action);
void why_required(Inquiry& inquiry, const Action& action);

// state_causes.cc

void why_unavailable(Inquiry& inquiry, const Node& node);
void why_not_fenced(Inquiry& inquiry, const Node& node);
void why_unmanaged(Inquiry& inquiry, const Resource& primitive);
void tell_no_quorum(Inquiry& inquiry);
// `node` may be null if it is not known.
void tell_failure(Inquiry& inquiry, const Resource& resource, const Element& entry,
                  const Node* node);
// Returns false, and adds nothing, if the cause is none or is the placement.
bool tell_state_cause(Inquiry& inquiry, const Resource& primitive, const StateCause& cause);

}  // namespace forebeat::analysis
