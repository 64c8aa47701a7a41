#include "service/methods/convert.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "engine/analysis/snapshot/counting.h"
#include "engine/outcome/attribute_merger.h"
#include "service/frame/errors.h"

namespace forebeat::service {
namespace {

using StringMap = google::protobuf::Map<std::string, std::string>;

std::string owned(MaybeText text) { return std::string(text.value_or("")); }

v1::NodeKind to_proto(NodeStatus::Kind kind) {
  switch (kind) {
    case NodeStatus::Kind::kCluster:
      return v1::NODE_KIND_CLUSTER;
    case NodeStatus::Kind::kRemote:
      return v1::NODE_KIND_REMOTE;
    case NodeStatus::Kind::kGuest:
      return v1::NODE_KIND_GUEST;
    case NodeStatus::Kind::kBundle:
      return v1::NODE_KIND_BUNDLE;
  }
  return v1::NODE_KIND_UNSPECIFIED;
}

v1::Health to_proto(NodeStatus::Health health) {
  switch (health) {
    case NodeStatus::Health::kGreen:
      return v1::HEALTH_GREEN;
    case NodeStatus::Health::kYellow:
      return v1::HEALTH_YELLOW;
    case NodeStatus::Health::kRed:
      return v1::HEALTH_RED;
  }
  return v1::HEALTH_UNSPECIFIED;
}

v1::ResourceKind to_proto(ResourceStatus::Kind kind) {
  switch (kind) {
    case ResourceStatus::Kind::kPrimitive:
      return v1::RESOURCE_KIND_PRIMITIVE;
    case ResourceStatus::Kind::kGroup:
      return v1::RESOURCE_KIND_GROUP;
    case ResourceStatus::Kind::kClone:
      return v1::RESOURCE_KIND_CLONE;
    case ResourceStatus::Kind::kBundle:
      return v1::RESOURCE_KIND_BUNDLE;
  }
  return v1::RESOURCE_KIND_UNSPECIFIED;
}

v1::DecisionKind to_proto(Decision::Kind kind) {
  switch (kind) {
    case Decision::Kind::kStart:
      return v1::DECISION_KIND_START;
    case Decision::Kind::kStop:
      return v1::DECISION_KIND_STOP;
    case Decision::Kind::kRestart:
      return v1::DECISION_KIND_RESTART;
    case Decision::Kind::kMove:
      return v1::DECISION_KIND_MOVE;
    case Decision::Kind::kMigrate:
      return v1::DECISION_KIND_MIGRATE;
    case Decision::Kind::kRecover:
      return v1::DECISION_KIND_RECOVER;
    case Decision::Kind::kReload:
      return v1::DECISION_KIND_RELOAD;
    case Decision::Kind::kPromote:
      return v1::DECISION_KIND_PROMOTE;
    case Decision::Kind::kDemote:
      return v1::DECISION_KIND_DEMOTE;
    case Decision::Kind::kRepromote:
      return v1::DECISION_KIND_REPROMOTE;
    case Decision::Kind::kFence:
      return v1::DECISION_KIND_FENCE;
  }
  return v1::DECISION_KIND_UNSPECIFIED;
}

v1::ActionKind to_proto(GraphAction::Kind kind) {
  switch (kind) {
    case GraphAction::Kind::kResource:
      return v1::ACTION_KIND_RESOURCE;
    case GraphAction::Kind::kPseudo:
      return v1::ACTION_KIND_PSEUDO;
    case GraphAction::Kind::kCluster:
      return v1::ACTION_KIND_CLUSTER;
  }
  return v1::ACTION_KIND_UNSPECIFIED;
}

const char* step_name(ScoreLabel label) {
  switch (label) {
    case ScoreLabel::kPrimitive:
      return "pcmk__primitive_assign";
    case ScoreLabel::kGroup:
      return "pcmk__group_assign";
    case ScoreLabel::kClone:
      return "pcmk__clone_assign";
    case ScoreLabel::kBundle:
      return "pcmk__bundle_assign";
  }
  return "";
}

void describe(const NodeStatus& node, v1::NodeState& out) {
  out.set_name(owned(node.name));
  out.set_id(owned(node.id));
  out.set_kind(to_proto(node.kind));
  out.set_online(node.online);
  out.set_unclean(node.unclean);
  out.set_pending(node.pending);
  out.set_standby(node.standby || node.standby_by_failure);
  out.set_maintenance(node.maintenance);
  out.set_shutting_down(node.shutting_down);
  out.set_is_dc(node.is_dc);
  out.set_health(to_proto(node.health));
  if (node.launcher) out.set_launcher(owned(node.launcher));
}

void describe(const ResourceStatus& resource, std::span<const NodeStatus> nodes,
              v1::ResourceState& out) {
  out.set_id(owned(resource.id));
  out.set_configured_id(owned(resource.configured_id));
  out.set_kind(to_proto(resource.kind));
  if (resource.kind == ResourceStatus::Kind::kPrimitive) out.set_agent(agent_text(resource.agent));
  if (resource.bundle) out.set_agent(owned(resource.bundle->image));
  out.set_role(forebeat::service::to_proto(resource.role));
  std::vector<NodeIndex> active = resource.active_nodes;
  std::ranges::sort(active);
  active.erase(std::ranges::unique(active).begin(), active.end());
  for (const NodeIndex node : active) out.add_nodes(owned(nodes[node].name));
  out.set_failed(resource.failed);
  out.set_managed(resource.managed);
  out.set_blocked(resource.blocked);
  out.set_maintenance(resource.maintenance);
  out.set_disabled(resource.disabled);
  out.set_orphaned(resource.orphan);
  out.set_promotable(resource.promotable && resource.kind == ResourceStatus::Kind::kClone);
  if (resource.pending_operation) out.set_pending(owned(resource.pending_operation));
}

void describe(const GraphAction& action, v1::Action& out) {
  out.set_id(static_cast<int>(action.id));
  out.set_kind(to_proto(action.kind));
  out.set_key(owned(action.key));
  out.set_operation(owned(action.operation));
  if (action.resource != nullptr) out.set_resource(owned(action.resource->id));
  if (action.node) out.set_node(owned(action.node));
  if (action.router_node) out.set_router_node(owned(action.router_node));
  out.set_interval_ms(action.interval);
  out.set_timeout_ms(action.timeout());
  out.set_priority(action.priority);
}

// Pacemaker adds attributes of its own to the agent's parameters.
std::string_view shown(const SecretFilter& filter, std::string_view name, std::string_view value) {
  // These hold only names, though some are called as CRM_meta_notify_key_type is.
  if (name.starts_with("CRM_meta_notify_") || name == "crm_feature_set") return value;
  return name.starts_with("CRM_meta_") ? SecretFilter::setting(name, value)
                                       : filter.parameter(name, value);
}

void add_parameters(const TransitionGraph& graph, const GraphDetail& detail,
                    v1::TransitionGraph& out) {
  AttributeMerger merger;
  std::size_t bytes = 0;
  auto described = out.mutable_actions()->begin();
  for (const GraphAction& action : graph.actions) {
    StringMap& parameters = *(described++)->mutable_parameters();
    for (const auto& [name, value] : merger.merge(action)) {
      parameters[owned(name)] =
          detail.filter != nullptr ? shown(*detail.filter, name, value) : value;
      bytes += name.size() + value.size();
    }
    if (bytes > detail.byte_limit) throw response_too_large(detail.byte_limit);
  }
}

void set_amounts(const UtilizationLine& line, StringMap& out) {
  for (const auto& [name, amount] : line.amounts) out[owned(name)] = amount;
}

}  // namespace

v1::Role to_proto(Role role) {
  switch (role) {
    case Role::kUnknown:
      break;
    case Role::kStopped:
      return v1::ROLE_STOPPED;
    case Role::kStarted:
      return v1::ROLE_STARTED;
    case Role::kUnpromoted:
      return v1::ROLE_UNPROMOTED;
    case Role::kPromoted:
      return v1::ROLE_PROMOTED;
  }
  return v1::ROLE_UNSPECIFIED;
}

v1::Severity to_proto(Severity severity) {
  switch (severity) {
    case Severity::kNote:
      return v1::SEVERITY_NOTE;
    case Severity::kWarning:
      return v1::SEVERITY_WARNING;
    case Severity::kError:
      return v1::SEVERITY_ERROR;
  }
  return v1::SEVERITY_UNSPECIFIED;
}

void add_diagnostics(std::span<const Diagnostic> diagnostics,
                     google::protobuf::RepeatedPtrField<v1::Diagnostic>& out) {
  for (const Diagnostic& diagnostic : diagnostics) {
    v1::Diagnostic& added = *out.Add();
    added.set_severity(to_proto(diagnostic.severity));
    added.set_code(diagnostic.code);
    added.set_message(diagnostic.message);
    added.set_xml_id(diagnostic.xml_id);
    added.set_line(diagnostic.line);
  }
}

void add_decisions(std::span<const Decision> decisions,
                   google::protobuf::RepeatedPtrField<v1::Decision>& out) {
  for (const Decision& decision : decisions) {
    v1::Decision& added = *out.Add();
    added.set_kind(to_proto(decision.kind));
    added.set_resource(owned(decision.resource));
    added.set_node(owned(decision.node));
    added.set_from_node(owned(decision.from));
    const bool recovers_in_place = decision.kind == Decision::Kind::kRecover && !decision.to;
    added.set_to_node(owned(recovers_in_place ? decision.from : decision.to));
    added.set_from_role(to_proto(decision.role));
    added.set_to_role(to_proto(decision.next_role));
    added.set_reason(owned(decision.reason));
    added.set_blocked(decision.blocked);
    added.set_fence_action(owned(decision.fence_action));
  }
}

void to_proto(const ClusterStatus& status, v1::ClusterState& out) {
  out.set_has_quorum(status.has_quorum);
  out.set_maintenance_mode(status.maintenance_mode);
  for (const NodeStatus& node : status.nodes) describe(node, *out.add_nodes());
  for (const ResourceStatus& top : status.resources) {
    // What is left of a resource that was deleted and has stopped.
    if (top.orphan && !top.active) continue;
    for_each_status(top, [&](const ResourceStatus& resource, const ResourceStatus* parent) {
      v1::ResourceState& added = *out.add_resources();
      describe(resource, status.nodes, added);
      added.set_implied(analysis::is_implied(resource, parent));
      added.set_counted_as(owned(analysis::counted_as(resource, parent)));
      if (parent != nullptr) added.set_parent(owned(parent->id));
    });
  }
}

void to_proto(const TransitionGraph& graph, v1::TransitionGraph& out, const GraphDetail& detail) {
  for (const GraphAction& action : graph.actions) {
    describe(action, *out.add_actions());
    for (const ActionIndex trigger : action.triggers) {
      v1::Edge& edge = *out.add_edges();
      edge.set_from(static_cast<int>(graph.at(trigger).id));
      edge.set_to(static_cast<int>(action.id));
    }
  }
  if (graph.recheck_by) out.set_recheck_by(*graph.recheck_by);
  if (detail.parameters) add_parameters(graph, detail, out);
}

void add_scores(std::span<const ListingLine> listing,
                google::protobuf::RepeatedPtrField<v1::ScoreEntry>& out) {
  const auto add = [&](const char* step, const auto& line) {
    v1::ScoreEntry& entry = *out.Add();
    entry.set_step(step);
    entry.set_resource(owned(line.resource));
    entry.set_node(owned(line.node));
    entry.set_score(line.score);
  };
  for (const ListingLine& line : listing) {
    if (const auto* score = std::get_if<ScoreLine>(&line)) add(step_name(score->label), *score);
    if (const auto* promotion = std::get_if<PromotionLine>(&line)) add("promotion", *promotion);
  }
}

void add_utilization(std::span<const ListingLine> listing, v1::Utilization& out) {
  std::unordered_map<std::string_view, v1::NodeCapacity*> nodes;
  for (const ListingLine& any_line : listing) {
    const auto* line = std::get_if<UtilizationLine>(&any_line);
    if (line == nullptr) continue;
    if (line->kind == UtilizationLine::Kind::kAssigned) {
      v1::ResourceLoad& load = *out.add_resources();
      load.set_resource(owned(line->resource));
      load.set_node(owned(line->node));
      set_amounts(*line, *load.mutable_amounts());
      continue;
    }
    v1::NodeCapacity*& node = nodes[line->node];
    if (node == nullptr) node = out.add_nodes();
    node->set_node(owned(line->node));
    const bool is_original = line->kind == UtilizationLine::Kind::kOriginal;
    set_amounts(*line, is_original ? *node->mutable_original() : *node->mutable_remaining());
  }
}

}  // namespace forebeat::service
