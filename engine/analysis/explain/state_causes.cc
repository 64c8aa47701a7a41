#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

std::string_view policy_name(QuorumPolicy policy) {
  switch (policy) {
    case QuorumPolicy::kStop:
      return "stop";
    case QuorumPolicy::kFreeze:
      return "freeze";
    case QuorumPolicy::kIgnore:
      return "ignore";
    case QuorumPolicy::kDemote:
      return "demote";
    case QuorumPolicy::kFence:
      break;
  }
  return "fence";
}

const Element* fencing_option(const WorkingSet& cluster) {
  return option_element(cluster, {"stonith-enabled", "fencing-enabled"});
}

void tell_node(Inquiry& inquiry, const Node& node, std::string_view code, std::string_view state,
               std::string_view attribute = {}, const std::function<void()>& causes = {}) {
  const Element* pair =
      attribute.empty() ? nullptr : node_attribute_element(inquiry.cluster(), node, attribute);
  inquiry.add({code,
               concat({node.name, " ", state}),
               pair != nullptr ? pair : element_of(node),
               nullptr,
               {&node}},
              causes);
}

void tell_failures_on(Inquiry& inquiry, const Node& node) {
  for (const ListedFailure& failure : inquiry.cluster().failures) {
    const bool of_connection = failure.resource != nullptr && failure.resource == node.connection;
    if (failure.resource != nullptr && (of_connection || (failure.node == &node && node.online))) {
      tell_failure(inquiry, *failure.resource, failure.entry->element, failure.node);
    }
  }
}

std::string fencing_state(const Node& node) {
  for (const Action* fencing : node.fence_actions) {
    if (fencing->reason && fencing->meta("stonith_action") != "on") {
      return concat({"must be fenced (", *fencing->reason, ")"});
    }
  }
  return "has failed and must be fenced";
}

// The listed failure of the resource, or of something that it launches.
const ListedFailure* find_failure(const WorkingSet& cluster, const Resource& resource,
                                  const Element* entry) {
  const auto found = std::ranges::find_if(cluster.failures, [&](const ListedFailure& each) {
    if (entry != nullptr) return each.entry->element == entry;
    return each.resource != nullptr &&
           (each.resource == &resource || each.resource->launcher == &resource ||
            is_inside(*each.resource, resource) ||
            (each.node != nullptr && launcher_of(*each.node) == &resource));
  });
  return found != cluster.failures.end() ? &*found : nullptr;
}

void tell_failed_entry(Inquiry& inquiry, const Resource& resource, const Element& entry,
                       const Node* node) {
  constexpr int kTimedOut = 2;
  const HistoryEntry failure(entry);
  const bool timed_out = failure.status == kTimedOut;
  const int code = timed_out ? 0 : failure.exit_code.value_or(0);
  const MaybeText where = node != nullptr ? node->name : entry.attribute("on_node");
  inquiry.add(
      {"failure",
       concat({"the ", failure.is_probe() ? "probe" : failure.operation, " of ", name_of(resource),
               timed_out ? " timed out" : " failed", where ? " on " : "", where.value_or(""),
               code != 0 ? " with exit code " + std::to_string(code) : ""}),
       &entry, &resource, node != nullptr ? Nodes{node} : Nodes{}});
}

// The node, of those that the resource is active on or inside, whose loss counts as its failure.
const Node* lost_node_under(const Resource& resource) {
  for (const Node* node : resource.active_nodes) {
    const Resource* launcher = launcher_of(*node);
    if (node->unclean || !node->online || (launcher != nullptr && launcher->failed)) return node;
  }
  return nullptr;
}

}  // namespace

void why_unavailable(Inquiry& inquiry, const Node& node) {
  const bool is_new = inquiry.is_new(Inquiry::Topic::kNode, &node);
  const auto once = [&](const std::function<void()>& causes) {
    return is_new ? causes : std::function<void()>();
  };
  const Resource* launcher = launcher_of(node);
  const Resource* support =
      launcher != nullptr && (launcher->assigned_node == nullptr || launcher->failed)
          ? launcher
          : node.connection;
  const bool unsupported = node.remote && support != nullptr &&
                           (support->assigned_node == nullptr || support->failed || !node.online);
  const auto failures = once([&] { tell_failures_on(inquiry, node); });
  if (node.unclean) {
    tell_node(inquiry, node, "node-unclean", fencing_state(node), {}, failures);
  } else if (unsupported) {
    tell_node(inquiry, node, "node-disconnected", concat({"depends on ", name_of(*support)}), {},
              once([&] { tell_fate(inquiry, *support); }));
  } else if (node.pending) {
    tell_node(inquiry, node, "node-pending", "is still joining the cluster");
  } else if (!node.online) {
    tell_node(inquiry, node, "node-offline", "is offline");
  } else if (node.standby_by_failure) {
    tell_node(inquiry, node, "node-standby", "is in standby through on-fail=standby", {}, failures);
  } else if (node.standby) {
    tell_node(inquiry, node, "node-standby", "is in standby", "standby");
  } else if (node.maintenance) {
    tell_node(inquiry, node, "node-maintenance", "is in maintenance", "maintenance");
  } else {
    tell_node(inquiry, node, "node-shutdown", "is shutting down", "shutdown");
  }
}

void why_not_fenced(Inquiry& inquiry, const Node& node) {
  const WorkingSet& cluster = inquiry.cluster();
  tell_node(inquiry, node, "node-not-fenced", "is lost and cannot be fenced", {}, [&] {
    if (!cluster.options.fencing_enabled) {
      inquiry.add({"fencing-disabled", "fencing is disabled", fencing_option(cluster)});
    } else if (!cluster.has_fence_device) {
      inquiry.add({"no-fence-device", "no fence device is configured", fencing_option(cluster)});
    } else if (!cluster.options.has_quorum) {
      tell_no_quorum(inquiry);
    }
  });
}

void why_unmanaged(Inquiry& inquiry, const Resource& primitive) {
  const WorkingSet& cluster = inquiry.cluster();
  const std::string_view name = name_of(primitive);
  const auto configured = [&](std::string_view state, const Element* element) {
    inquiry.add({"unmanaged", concat({name, state}), element, &primitive});
  };
  const auto on_maintained_node = std::ranges::find_if(primitive.active_nodes, &Node::maintenance);
  if (cluster.options.maintenance_mode) {
    configured(" is left alone, as the cluster is in maintenance-mode",
               option_element(cluster, {"maintenance-mode"}));
  } else if (is_true(primitive.meta.find("maintenance"))) {
    configured(" is in maintenance", meta_element(cluster, primitive, "maintenance"));
  } else if (is_false(primitive.meta.find("is-managed"))) {
    configured(" is unmanaged", meta_element(cluster, primitive, "is-managed"));
  } else {
    inquiry.add({"unmanaged", concat({name, " is left alone"}), nullptr, &primitive}, [&] {
      if (tell_state_cause(inquiry, primitive, primitive.block_cause)) return;
      if (on_maintained_node != primitive.active_nodes.end()) {
        why_unavailable(inquiry, **on_maintained_node);
      } else if (primitive.orphan) {
        inquiry.add({"orphan", concat({name, " is no longer configured, and orphans are kept"}),
                     option_element(cluster, {"stop-orphan-resources", "stop-removed-resources"}),
                     &primitive});
      } else if (primitive.failed) {
        tell_failure(inquiry, primitive, nullptr, nullptr);
      }
    });
  }
}

void tell_no_quorum(Inquiry& inquiry) {
  const WorkingSet& cluster = inquiry.cluster();
  inquiry.add({"no-quorum",
               concat({"the cluster has no quorum, and no-quorum-policy is ",
                       policy_name(cluster.options.quorum_policy)}),
               option_element(cluster, {"no-quorum-policy"})},
              [&] {
                if (!inquiry.is_new(Inquiry::Topic::kNode, nullptr)) return;
                for (const Node* node : cluster.nodes) {
                  if (!node->remote && !node->online) why_unavailable(inquiry, *node);
                }
              });
}

bool tell_listed_failure(Inquiry& inquiry, const Resource& resource, const Element* entry) {
  const ListedFailure* listed = find_failure(inquiry.cluster(), resource, entry);
  if (listed == nullptr) return false;
  const Resource& failed = listed->resource != nullptr ? *listed->resource : resource;
  tell_failed_entry(inquiry, failed, *listed->entry->element, listed->node);
  return true;
}

void tell_failure(Inquiry& inquiry, const Resource& resource, const Element* entry,
                  const Node* node) {
  if (tell_listed_failure(inquiry, resource, entry)) return;
  if (entry != nullptr) return tell_failed_entry(inquiry, resource, *entry, node);
  if (const Node* lost = lost_node_under(resource)) return why_unavailable(inquiry, *lost);
  const Resource* connection = launched_connection(resource);
  inquiry.add({"failure",
               concat({name_of(resource), connection != nullptr
                                              ? " counts as failed, as its guest node is lost"
                                              : " has failed"}),
               nullptr, &resource});
}

bool tell_state_cause(Inquiry& inquiry, const Resource& primitive, const StateCause& cause) {
  const WorkingSet& cluster = inquiry.cluster();
  const auto tell = [&](std::string_view code, std::string_view what, const Element* element) {
    inquiry.add({code, concat({name_of(primitive), what}), element, &primitive});
    return true;
  };
  const Nodes active(primitive.active_nodes.begin(), primitive.active_nodes.end());
  switch (cause.kind) {
    case StateCause::Kind::kTargetRole:
      return tell("target-role",
                  primitive.target_role == Role::kUnpromoted
                      ? " is held back by target-role=Unpromoted"
                      : " is disabled by target-role=Stopped",
                  meta_element(cluster, primitive, "target-role"));
    case StateCause::Kind::kMultiplyActive:
      return tell("multiply-active", concat({" is active on ", names_of(active), " at once"}),
                  meta_element(cluster, primitive, "multiple-active"));
    case StateCause::Kind::kTicket:
      return tell("ticket", " lacks the ticket that it depends on", cause.element);
    case StateCause::Kind::kNoFenceDevice:
      return tell("no-fence-device", " needs fencing, but no fence device is configured",
                  fencing_option(cluster));
    case StateCause::Kind::kParametersChanged:
      return tell("parameters-changed", " has other parameters than it was started with",
                  part_element(primitive, "instance_attributes"));
    case StateCause::Kind::kAgentChanged:
      return tell("agent-changed", " has another agent than it was started with", nullptr);
    case StateCause::Kind::kFailure:
      tell_failure(inquiry, primitive, cause.element, cause.node);
      return true;
    case StateCause::Kind::kNoQuorum:
      tell_no_quorum(inquiry);
      return true;
    case StateCause::Kind::kNodeMaintenance:
      if (cause.node == nullptr) return false;
      tell_node(inquiry, *cause.node, "node-maintenance", "is in maintenance", "maintenance");
      return true;
    case StateCause::Kind::kNodeShutdown:
      return tell("node-shutdown", " connects to a node that is shutting down",
                  cause.node != nullptr ? element_of(*cause.node) : nullptr);
    case StateCause::Kind::kNone:
    case StateCause::Kind::kPlacement:
      break;
  }
  return false;
}

}  // namespace forebeat
