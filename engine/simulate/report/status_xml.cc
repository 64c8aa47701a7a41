#include "engine/simulate/report/status_xml.h"

#include <algorithm>
#include <array>

namespace forebeat::simulate {
namespace {

using Kind = ResourceStatus::Kind;

void write_node(const NodeStatus& node, XmlOutput& xml) {
  constexpr std::array<std::string_view, 3> kColours = {"green", "yellow", "red"};
  xml.open("node")
      .set("name", node.name)
      .set("id", node.id)
      .set("online", node.online)
      .set("standby", node.standby)
      .set("standby_onfail", node.standby_by_failure)
      .set("maintenance", node.maintenance)
      .set("pending", node.pending)
      .set("unclean", node.unclean)
      .set("health", kColours[static_cast<std::size_t>(node.health)])
      .set("feature_set", node.feature_set)
      .set("shutdown", node.shutting_down)
      .set("expected_up", node.expected_up)
      .set("is_dc", node.is_dc)
      .set("resources_running", node.active_resources)
      .set("type", node.kind == NodeStatus::Kind::kCluster ? "member" : "remote")
      .set("id_as_resource", node.launcher)
      .close();
}

class ResourceWriter {
 public:
  ResourceWriter(const ClusterStatus& status, StatusKind kind, XmlOutput& xml)
      : status_(status), kind_(kind), xml_(xml) {}

  void write(const ResourceStatus& resource) {
    switch (resource.kind) {
      case Kind::kPrimitive:
        return write_primitive(resource);
      case Kind::kGroup:
        return write_group(resource);
      case Kind::kClone:
        return write_clone(resource);
      case Kind::kBundle:
        return write_bundle(resource);
    }
  }

 private:
  void write_primitive(const ResourceStatus& primitive) {
    const auto& [standard, provider, type] = primitive.agent;
    xml_.open("resource")
        .set("id", primitive.display_id())
        .set("resource_agent", concat({standard.value_or(""), provider ? ":" : "",
                                       provider.value_or(""), ":", type.value_or("")}))
        .set("role", state_text(primitive, kind_))
        .set("target_role", primitive.target_role)
        .set("active", primitive.active)
        .set("orphaned", primitive.orphan)
        .set("blocked", primitive.blocked)
        .set("maintenance", primitive.maintenance)
        .set("managed", primitive.managed)
        .set("failed", primitive.failed)
        .set("failure_ignored", primitive.failure_ignored)
        .set("nodes_running_on", primitive.active_nodes.size());
    if (is_monitoring(primitive, kind_)) xml_.set("pending", "Monitoring");
    if (primitive.lock_node) xml_.set("locked_to", status_.nodes[*primitive.lock_node].name);
    for (const NodeIndex index : primitive.active_nodes) {
      const NodeStatus& node = status_.nodes[index];
      xml_.open("node")
          .set("name", node.name)
          .set("id", node.id)
          .set("cached", node.online)
          .close();
    }
    xml_.close();
  }

  void write_group(const ResourceStatus& group) {
    xml_.open("group")
        .set("id", group.id)
        .set("number_resources", group.children.size())
        .set("maintenance", group.maintenance)
        .set("managed", group.managed)
        .set("disabled", group.disabled);
    for (const ResourceStatus& member : group.children) write(member);
    xml_.close();
  }

  void write_clone(const ResourceStatus& clone) {
    xml_.open("clone")
        .set("id", clone.id)
        .set("multi_state", clone.promotable)
        .set("unique", clone.unique)
        .set("maintenance", clone.maintenance)
        .set("managed", clone.managed)
        .set("disabled", clone.disabled)
        .set("failed", clone.failed)
        .set("failure_ignored", clone.failure_ignored)
        .set("target_role", clone.clone->configured_role);
    for (const ResourceStatus& instance : clone.children) write(instance);
    xml_.close();
  }

  void write_bundle(const ResourceStatus& resource) {
    const BundleStatus& bundle = *resource.bundle;
    xml_.open("bundle")
        .set("id", resource.id)
        .set("type", bundle.engine)
        .set("image", bundle.image)
        .set("unique", resource.unique)
        .set("maintenance", resource.maintenance)
        .set("managed", resource.managed)
        .set("failed", resource.failed);
    const std::vector<ResourceStatus>& parts = resource.children;
    for (std::size_t number = 0; number < bundle.replicas.size(); ++number) {
      const BundleStatus::Replica& replica = bundle.replicas[number];
      xml_.open("replica").set("id", number);
      if (replica.address) write(parts[*replica.address]);
      if (replica.instance) write(parts[*bundle.inner_clone].children[*replica.instance]);
      write(parts[replica.container]);
      if (replica.connection) write(parts[*replica.connection]);
      xml_.close();
    }
    xml_.close();
  }

  const ClusterStatus& status_;
  StatusKind kind_;
  XmlOutput& xml_;
};

void write_resources(const ClusterStatus& status, StatusKind kind, XmlOutput& xml) {
  const auto is_shown = [](const ResourceStatus& each) { return !each.orphan || each.active; };
  if (std::ranges::none_of(status.resources, is_shown)) return;
  xml.open("resources");
  for (const ResourceStatus& resource : status.resources) {
    if (is_shown(resource)) ResourceWriter(status, kind, xml).write(resource);
  }
  xml.close();
}

void write_node_attributes(const ClusterStatus& status, XmlOutput& xml) {
  const auto has_any = [](const NodeStatus& node) { return !node.attributes.empty(); };
  if (std::ranges::none_of(status.nodes, has_any)) return;
  xml.open("node_attributes");
  for (const NodeStatus& node : status.nodes) {
    if (!has_any(node)) continue;
    xml.open("node").set("name", node.name);
    for (const auto& [name, value, expected] : node.attributes) {
      xml.open("attribute").set("name", name).set("value", value).set("expected", expected).close();
    }
    xml.close();
  }
  xml.close();
}

void write_fail_counts(const ClusterStatus& status, const UtcOffset& utc_offset, XmlOutput& xml) {
  if (status.fail_counts.empty()) return;
  xml.open("node_history");
  for (const auto& [node, counts] : status.fail_counts) {
    if (counts.empty()) continue;
    xml.open("node").set("name", status.nodes[node].name);
    for (const NodeFailCounts::Count& count : counts) {
      xml.open("resource_history")
          .set("id", count.resource)
          .set("orphan", false)
          .set("migration-threshold", count.migration_threshold)
          .set("fail-count", count.fail_count);
      if (count.last_failure > 0) {
        xml.set("last-failure", local_time_text(count.last_failure, utc_offset));
      }
      xml.close();
    }
    xml.close();
  }
  xml.close();
}

void write_failure(const FailedAction& action, XmlOutput& xml) {
  std::string reason;  // Pacemaker escapes it twice.
  append_xml_escaped(reason, action.exit_reason.value_or("none"));
  xml.open("failure")
      .set(action.has_operation_key ? "op_key" : "id", action.key)
      .set("node", action.node)
      .set("exitstatus", exit_code_text(action.exit_code))
      .set("exitreason", reason)
      .set("exitcode", action.exit_code)
      .set("call", action.call_id)
      .set("status", execution_status_text(action.status));
  if (action.changed_at > 0) {
    xml.set("last-rc-change", utc_text(*action.changed_at))
        .set("queued", action.queue_time)
        .set("exec", action.exec_time)
        .set("interval", action.interval)
        .set("task", action.task);
  }
  xml.close();
}

}  // namespace

void write_status_xml(const ClusterStatus& status, StatusKind kind, const UtcOffset& utc_offset,
                      XmlOutput& xml) {
  xml.open(kind == StatusKind::kCurrent ? "cluster_status" : "revised_cluster_status");
  xml.open("nodes");
  for (const NodeStatus& node : status.nodes) write_node(node, xml);
  xml.close();
  write_resources(status, kind, xml);
  write_node_attributes(status, xml);
  write_fail_counts(status, utc_offset, xml);
  if (!status.failed_actions.empty()) {
    xml.open("failures");
    for (const FailedAction& action : status.failed_actions) write_failure(action, xml);
    xml.close();
  }
  xml.close();
}

}  // namespace forebeat::simulate
