#include "engine/stages/actions/probes.h"

#include <algorithm>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/fencing.h"
#include "engine/planning/requests.h"
#include "engine/stages/actions/remote_orderings.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

bool is_exclusive_on(const Resource& resource, const Node& node) {
  return resource.table.discovery(node) == Discovery::kExclusive;
}

// Returns whether the node's probes are left to one action of its own.
bool asks_to_probe_again(WorkingSet& cluster, Node& node) {
  const MaybeText complete = node.attributes.find("probe_complete");
  if (!complete || is_true(complete) || !cluster.release.has(Rule::kProbeAgain)) return false;
  Action& action = cluster.transition.create_action(nullptr, &node, kCustom, "probe_again");
  action.required = true;
  set_meta(cluster, action, {{"op_no_wait", "true"}});
  return true;
}

// Probes every resource on one node.
class NodeProber {
 public:
  NodeProber(WorkingSet& cluster, Node& node) : cluster_(cluster), node_(node) {}

  void probe(Resource& resource) {
    std::visit(ByKind{[&](const Primitive&) { probe_primitive(resource); },
                      [&](const Group&) { probe_group(resource); },
                      [&](const Clone&) { probe_clone(resource); },
                      [&](const Bundle&) { probe_bundle(resource); }},
               resource.kind);
  }

 private:
  bool would_nest_guests(const Resource& resource) const {
    return is_guest(node_) && launched_connection(resource) != nullptr;
  }

  bool wants_probe(const Resource& primitive) const {
    if (node_.remote && (primitive.fence_device || primitive.connection)) return false;
    if (primitive.known_on.contains(node_) || primitive.orphan) return false;
    if (would_nest_guests(primitive)) return false;
    if (primitive.launcher != nullptr && !primitive.connection) return false;
    if (primitive.exclusive_discovery || top(primitive).exclusive_discovery) {
      return is_exclusive_on(primitive, node_);
    }
    return primitive.table.discovery(node_) != Discovery::kNever;
  }

  bool guest_is_going_down(const Resource& launcher) const {
    const Node* next_host = launcher.assigned_node;
    return node_.needs_reset || node_.unclean || launcher.failed ||
           launcher.next_role == Role::kStopped ||
           (next_host != nullptr && !is_active_on(launcher, *next_host));
  }

  // A guest that is down or going down is not probed. The start waits until that is certain.
  bool waits_for_launcher(Resource& primitive, Resource& launcher) {
    const Side start{top(primitive), kStart};
    if (launcher.role == Role::kStopped) {
      const Node* host = launcher.assigned_node;
      if (host != nullptr && !launcher.known_on.contains(*host)) {
        cluster_.transition.record({launcher, kMonitor}, start, kPlain);
      }
      return true;
    }
    if (!guest_is_going_down(launcher)) return false;
    cluster_.transition.record({launcher, kStop}, start, kPlain);
    return true;
  }

  Action* probe_primitive(Resource& primitive) {
    if (!wants_probe(primitive)) return nullptr;
    Resource* launcher = launcher_of(node_);
    if (launcher != nullptr && waits_for_launcher(primitive, *launcher)) return nullptr;

    Action& probe = request(cluster_, primitive, kMonitor, &node_, Need::kRequired);
    probe.required = true;
    order_after_unfencing(cluster_, probe, kPlain);
    if (!is_active_on(primitive, node_)) {
      expect_stopped(cluster_, probe);
    } else if (primitive.role == Role::kPromoted) {
      expect_promoted(cluster_, probe);
    }
    const bool old_gating = cluster_.release.has(Rule::kProbeGatesClone);
    const bool alone = old_gating && primitive.fence_device && cluster_.options.unfencing_in_use;
    Resource& waiting = top(primitive).is<Clone>() && !alone ? top(primitive) : primitive;
    const bool gates = !probe.runnable && (old_gating ? primitive : waiting).active_nodes.empty();
    cluster_.transition.record(probe, {waiting, kStart},
                               gates ? kPlain | kFirstMustBeRunnable : kPlain);
    if (waiting.actions.newest(kReloadAgent) != nullptr) {
      cluster_.transition.record(probe, {waiting, kReloadAgent}, kPlain);
    }
    return &probe;
  }

  void probe_group(const Resource& group) {
    if (would_nest_guests(group)) return;
    for (Resource* member : group.children) probe_primitive(*member);
  }

  // Anonymous instances are all alike to the agent, so one probe serves for all.
  Resource& instance_to_probe(const Resource& clone) const {
    const auto is_known = [&](const Resource& part) {
      return part.is<Primitive>() && part.known_on.contains(node_);
    };
    for (Resource* instance : clone.children) {
      if (any_in_tree(*instance, is_known)) return *instance;
    }
    for (Resource* instance : clone.children) {
      if (next_node(*instance) == &node_) return *instance;
    }
    return *clone.children.front();
  }

  void probe_clone(Resource& clone) {
    if (clone.exclusive_discovery && !is_exclusive_on(clone, node_)) {
      clone.table.erase(node_);
      return;
    }
    cluster_.budget.charge(clone.children.size());
    if (!std::ranges::is_sorted(clone.children, {}, &Resource::instance_number)) {
      std::ranges::sort(clone.children, {}, &Resource::instance_number);
    }
    if (!clone.unique) {
      probe(instance_to_probe(clone));
      return;
    }
    for (Resource* instance : clone.children) probe(*instance);
  }

  // A container found running must keep any other from starting on that host.
  void order_before_other_containers(Resource& container, const Bundle& bundle) {
    for (const Replica& other : bundle.replicas) {
      if (other.container == &container) continue;
      cluster_.transition.record({container, kMonitor}, {*other.container, kStart},
                                 kPlain | kSameNode);
    }
  }

  void probe_bundle(const Resource& resource) {
    const Bundle& bundle = *resource.as<Bundle>();
    cluster_.budget.charge(bundle.replicas.size());
    for (const Replica& replica : bundle.replicas) {
      Resource& container = *replica.container;
      if (replica.address != nullptr) probe_primitive(*replica.address);
      if (replica.node == &node_) probe_primitive(*replica.instance);
      // The recorded ordering applies to every probe of the container, so only the first probe
      // records it.
      if (probe_primitive(container) != nullptr && bundle.max_per_host == 1 &&
          container.actions.with_key(kMonitor).size() == 1) {
        order_before_other_containers(container, bundle);
      }
      if (Action* probe = replica.connection ? probe_primitive(*replica.connection) : nullptr) {
        cluster_.transition.record({container, kStart}, *probe, kNestedProbe);
      }
    }
  }

  WorkingSet& cluster_;
  Node& node_;
};

}  // namespace

void plan_probes(WorkingSet& cluster) {
  for (Node* node : cluster.nodes) {
    if (!node->online && is_plain_remote(*node) && node->connection != nullptr &&
        connection_state(*node) == ConnectionState::kFailed) {
      mark_for_fencing(cluster, *node, pacemaker::kConnectionFailedBeforeProbes);
    }
    if (!node->online || node->unclean || node->probes_disabled) continue;
    if (asks_to_probe_again(cluster, *node)) continue;
    cluster.budget.charge(cluster.resources.top_level().size());
    NodeProber prober(cluster, *node);
    for (Resource* resource : cluster.resources) prober.probe(*resource);
  }
}

}  // namespace forebeat
