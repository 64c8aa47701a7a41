#include "engine/stages/graph/graph.h"

#include <algorithm>
#include <ranges>

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/notifications.h"
#include "engine/planning/requests.h"
#include "engine/planning/triggers.h"
#include "engine/planning/views.h"
#include "engine/stages/graph/summary_effects.h"

namespace forebeat {
namespace {

bool belongs_in_graph(const Action& action, const Release& release) {
  if (!action.runnable || (!action.required && !action.forced)) return false;
  if (action.resource != nullptr && !action.resource->managed && action.task != Task::kMonitor &&
      !action.recurring()) {
    return false;
  }
  if (action.pseudo || action.task == Task::kStonith || action.task == Task::kShutdown) return true;
  const Node* node = action.node;
  if (node == nullptr) return false;
  if (action.task == Task::kLrmDelete || (is_guest(*node) && !node->needs_reset)) return true;
  return node->online && (!node->unclean || release.has(Rule::kUncleanNodesGetActions));
}

class GraphChooser {
 public:
  explicit GraphChooser(WorkingSet& cluster) : cluster_(cluster), views_(cluster) {}

  void choose() {
    for (Resource* resource : cluster_.resources) offer_resource(*resource);
    if (std::ranges::any_of(cluster_.nodes, has_new_maintenance_state)) {
      create_cluster_pseudo_action(cluster_, "maintenance_nodes").forced = true;
    }
    for (Action& action : std::views::reverse(cluster_.transition.actions())) offer(action);
  }

 private:
  static bool has_new_maintenance_state(const Node* node) {
    return node->remote && node->maintenance != node->recorded_maintenance;
  }

  void offer_resource(Resource& resource) {
    std::visit(ByKind{[&](const Primitive&) { offer_own(resource); },
                      [&](const Group&) {
                        offer_own(resource);
                        offer_children(resource);
                      },
                      [&](const Clone&) { offer_clone(resource); },
                      [&](const Bundle& bundle) { offer_bundle(bundle); }},
               resource.kind);
  }

  // The flags that change here are not propagated.
  void offer_clone(Resource& clone) {
    for (Action* action : std::views::reverse(clone.actions.all())) views_.of(*action);
    complete_notifications(cluster_, clone);
    offer_children(clone);
    offer_own(clone);
  }

  void offer_bundle(const Bundle& bundle) {
    if (bundle.inner_clone != nullptr) offer_clone(*bundle.inner_clone);
    for (const Replica& replica : bundle.replicas) {
      for (const Resource* part : {replica.address, replica.container, replica.connection}) {
        if (part != nullptr) offer_own(*part);
      }
    }
  }

  void offer_children(const Resource& resource) {
    for (Resource* child : resource.children) offer_resource(*child);
  }

  void offer_own(const Resource& resource) {
    for (Action* action : std::views::reverse(resource.actions.all())) offer(*action);
  }

  void offer(Action& action) {
    if (action.in_graph || !belongs_in_graph(action, cluster_.release)) return;
    cluster_.budget.charge(action.input_count);
    action.in_graph = true;
    std::vector<Input> inputs = merged_inputs(action);
    for (Input& input : inputs) {
      const InputFate fate = judge_input(*input.first, action, input.traits);
      input.trigger = fate == InputFate::kTrigger;
      if (fate == InputFate::kDisabled) input.traits = {};
    }
    cluster_.transition.synapses().push_back({&action, std::move(inputs)});
  }

  WorkingSet& cluster_;
  Views views_;
};

}  // namespace

std::optional<EpochSeconds> choose_graph(WorkingSet& cluster) {
  apply_summary_side_effects(cluster);
  const std::optional<EpochSeconds> recheck_by = cluster.evaluator.recheck_time();
  GraphChooser(cluster).choose();
  return recheck_by;
}

}  // namespace forebeat
