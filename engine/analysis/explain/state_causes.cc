#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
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

std::string fencing_state(const Node& node) {
  for (const Action* fencing : node.fence_actions) {
    if (fencing->reason && fencing->meta("stonith_action") != "on") {
      return concat({"must be fenced (", *fencing->reason, ")"});
    }
  }
  return "has failed and must be fenced";
}

void tell_lost_node(Inquiry& inquiry, const Resource& resource, const Node& node) {
  if (launcher_of(node) != &resource) return why_unavailable(inquiry, node);
  inquiry.add({"failure",
               concat({name_of(resource), " counts as failed, as its guest node is lost"}), nullptr,
               &resource});
}

void why_lost(Inquiry& inquiry, const Node& node) {
  const StateCause& cause = node.cause;
  if (cause.resource != nullptr) {
    tell_state_cause(inquiry, *cause.resource, cause);
  } else if (cause.kind == StateCause::Kind::kNoQuorum) {
    tell_no_quorum(inquiry);
  } else if (cause.kind == StateCause::Kind::kNodeLost && cause.node != &node) {
    why_unavailable(inquiry, *cause.node);
  }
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
  const auto loss = once([&] { why_lost(inquiry, node); });
  if (node.unclean) {
    tell_node(inquiry, node, "node-unclean", fencing_state(node), "terminate", loss);
  } else if (unsupported) {
    const std::string state =
        support == launcher ? concat({"runs inside ", name_of(*support)}) : "has no connection";
    tell_node(inquiry, node, "node-disconnected", state, {},
              once([&] { tell_fate(inquiry, *support); }));
  } else if (node.pending) {
    tell_node(inquiry, node, "node-pending", "is still joining the cluster");
  } else if (!node.online) {
    tell_node(inquiry, node, "node-offline", "is offline");
  } else if (node.standby_by_failure) {
    tell_node(inquiry, node, "node-standby", "is in standby through on-fail=standby", {}, loss);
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
  using enum StateCause::Kind;
  const StateCause& cause = primitive.block_cause;
  const auto tell_cause = [&] { tell_state_cause(inquiry, primitive, cause); };
  if (cause.kind == kMaintenanceMode || cause.kind == kMaintenance || cause.kind == kNotManaged) {
    return tell_cause();
  }
  inquiry.add({"unmanaged", concat({name_of(primitive), " is left alone"}), nullptr, &primitive},
              [&] {
                tell_cause();
                if (cause.kind == kFailure && cause.element->attribute("operation") == "stop" &&
                    !inquiry.cluster().options.fencing_enabled) {
                  inquiry.add({"fencing-disabled",
                               "fencing is disabled, so nothing can make sure that it has stopped",
                               fencing_option(inquiry.cluster())});
                }
              });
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

bool tell_state_cause(Inquiry& inquiry, const Resource& primitive, const StateCause& cause) {
  const WorkingSet& cluster = inquiry.cluster();
  const auto tell = [&](std::string_view code, std::string_view what, const Element* element) {
    inquiry.add({code, concat({name_of(primitive), what}), element, &primitive});
    return true;
  };
  using enum StateCause::Kind;
  const Nodes active(primitive.active_nodes.begin(), primitive.active_nodes.end());
  switch (cause.kind) {
    case kTargetRole:
      return tell("target-role",
                  primitive.target_role == Role::kUnpromoted
                      ? " is held back by target-role=Unpromoted"
                      : " is disabled by target-role=Stopped",
                  meta_element(cluster, primitive, "target-role"));
    case kMultiplyActive:
      return tell("multiply-active", concat({" is active on ", names_of(active), " at once"}),
                  meta_element(cluster, primitive, "multiple-active"));
    case kTicket:
      return tell("ticket",
                  concat({" lacks the ticket ", cause.element->attribute("ticket").value_or("")}),
                  cause.element);
    case kNoFenceDevice:
      return tell("no-fence-device", " needs fencing, but no fence device is configured",
                  fencing_option(cluster));
    case kParametersChanged:
      return tell("parameters-changed", " has other parameters than it was started with",
                  part_element(primitive, "instance_attributes"));
    case kAgentChanged:
      return tell("agent-changed", " has another agent than it was started with", nullptr);
    case kFailure:
      tell_failure(inquiry, *cause.resource, *cause.element, cause.node);
      return true;
    case kNodeLost:
      tell_lost_node(inquiry, primitive, *cause.node);
      return true;
    case kUnfinishedMigration:
      inquiry.add({"unfinished-migration",
                   concat({"a live migration of ", name_of(primitive), " was left unfinished"}),
                   nullptr, &primitive, active});
      return true;
    case kMaintenanceMode:
      return tell("unmanaged", " is left alone, as the cluster is in maintenance-mode",
                  option_element(cluster, {"maintenance-mode"}));
    case kMaintenance:
      return tell("unmanaged", " is in maintenance",
                  meta_element(cluster, primitive, "maintenance"));
    case kNotManaged:
      return tell("unmanaged", " is unmanaged", meta_element(cluster, primitive, "is-managed"));
    case kOrphanKept:
      return tell("orphan", " is no longer configured, and orphans are kept",
                  option_element(cluster, {"stop-orphan-resources", "stop-removed-resources"}));
    case kNoQuorum:
      tell_no_quorum(inquiry);
      return true;
    case kNodeMaintenance:
      tell_node(inquiry, *cause.node, "node-maintenance", "is in maintenance", "maintenance");
      return true;
    case kNodeShutdown:
      return tell("node-shutdown", " connects to a node that is shutting down",
                  element_of(*cause.node));
    case kNone:
    case kPlacement:
      break;
  }
  return false;
}

}  // namespace forebeat::analysis
