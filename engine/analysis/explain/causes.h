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
// For a resource that a constraint expects to be promoted, and that is no promotable clone.
void tell_not_promotable(Inquiry& inquiry, const Resource& resource);
// Tells the colocations of the primitive that do nothing because they name such a role.
void tell_idle_colocations(Inquiry& inquiry, const Resource& primitive);

// action_causes.cc

void why_unrunnable(Inquiry& inquiry, const Action& action);
void why_required(Inquiry& inquiry, const Action& action);

// state_causes.cc

void why_unavailable(Inquiry& inquiry, const Node& node);
void why_not_fenced(Inquiry& inquiry, const Node& node);
void why_unmanaged(Inquiry& inquiry, const Resource& primitive);
void tell_no_quorum(Inquiry& inquiry);
// Returns false, and adds nothing, if the cause is none or is the placement.
bool tell_state_cause(Inquiry& inquiry, const Resource& primitive, const StateCause& cause);

// failure_causes.cc

// `node` may be null if it is not known.
void tell_failure(Inquiry& inquiry, const Resource& resource, const Element& entry,
                  const Node* node);
// The resource is kept off the node because `barred` has reached its migration-threshold there.
void tell_fail_count(Inquiry& inquiry, const Resource& resource, const Resource& barred,
                     const Node& node);
// Returns false, and adds nothing, unless the connection waits to be tried again.
bool tell_reconnect_wait(Inquiry& inquiry, const Resource& connection, const Element& failure);

// rule_causes.cc

// These two take the cause of a location, and do nothing for one without a rule.
void why_rule_matches(Inquiry& inquiry, const Cause& location, const Nodes& nodes);
bool matches_for_lack_of_attribute(Inquiry& inquiry, const Cause& location, const Node& node);

// Why an agent gave a node attribute its value, or took it away, if its model says.
void why_attribute(Inquiry& inquiry, const Node& node, std::string_view name);
void why_promotion_score(Inquiry& inquiry, const Resource& instance, const Node& node);

// capacity_causes.cc

void tell_shortage(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes);

// node_questions.cc

struct NodeAnswer {
  std::string headline;
  bool is_trouble = true;  // If not, the causes are those of its resources, not of the headline.
};

NodeAnswer investigate_node(Inquiry& inquiry, const Node& node, bool fenced);

}  // namespace forebeat::analysis
