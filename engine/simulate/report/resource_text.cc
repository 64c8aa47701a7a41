#include "engine/simulate/report/resource_text.h"

#include <algorithm>
#include <map>

#include "engine/simulate/report/text_layout.h"

namespace forebeat::simulate {
namespace {

using Kind = ResourceStatus::Kind;

// " (a, b)" for those that are not empty.
void write_flags(std::initializer_list<std::string_view> flags, Output& out) {
  bool any = false;
  for (const std::string_view flag : flags) {
    if (flag.empty()) continue;
    out << (any ? ", " : " (") << flag;
    any = true;
  }
  if (any) out << ")";
}

std::string_view flag_if(bool condition, std::string_view flag) { return condition ? flag : ""; }

std::string_view management_flag(const ResourceStatus& resource) {
  return resource.maintenance ? "maintenance" : flag_if(!resource.managed, "unmanaged");
}

void write_names(const ClusterStatus& status, std::span<const NodeIndex> nodes, Output& out) {
  out << " [";
  for (const NodeIndex node : nodes) out << " " << status.nodes[node].name;
  out << " ]";
}

class ResourceList {
 public:
  ResourceList(const ClusterStatus& status, StatusKind kind, Output& out)
      : status_(status), kind_(kind), out_(out) {}

  void write(const ResourceStatus& resource, std::size_t depth) {
    switch (resource.kind) {
      case Kind::kPrimitive:
        if (!resource.internal) write_primitive(resource, resource.display_id(), depth);
        return;
      case Kind::kGroup:
        return write_group(resource, depth);
      case Kind::kClone:
        return write_clone(resource, depth);
      case Kind::kBundle:
        return write_bundle(resource, depth);
    }
  }

 private:
  void write_primitive(const ResourceStatus& primitive, std::string_view name, std::size_t depth) {
    bullet(out_, depth) << name << "\t(" << agent_text(primitive.agent) << "):\t";
    if (primitive.orphan) out_ << " ORPHANED";
    if (primitive.failed) {
      out_ << " FAILED" << flag_if(primitive.role == Role::kPromoted, " Promoted");
    } else {
      out_ << " " << state_text(primitive, kind_);
    }
    if (primitive.shown_node) out_ << " " << status_.nodes[*primitive.shown_node].name;
    if (primitive.probe_failure) out_ << " (" << exit_code_text(*primitive.probe_failure) << ") ";
    write_primitive_flags(primitive);
    if (primitive.active_nodes.size() > 1) {
      if (primitive.description) out_ << " (" << *primitive.description << ")";
      write_names(status_, primitive.active_nodes, out_);
    }
    out_ << "\n";
  }

  void write_primitive_flags(const ResourceStatus& primitive) {
    const std::optional<NodeIndex> node = primitive.shown_node;
    std::string target;
    if (primitive.disabled) {
      const bool stopped = parse_role(*primitive.target_role) == Role::kStopped;
      target = stopped ? "disabled" : concat({"target-role:", *primitive.target_role});
    }
    write_flags({flag_if(node && is_lost(*node), "UNCLEAN"),
                 flag_if(node && node == primitive.lock_node, "LOCKED"),
                 flag_if(is_monitoring(primitive, kind_), "Monitoring"), target,
                 primitive.blocked ? "blocked" : management_flag(primitive),
                 flag_if(primitive.failure_ignored, "failure ignored")},
                out_);
  }

  void write_group(const ResourceStatus& group, std::size_t depth) {
    bullet(out_, depth) << "Resource Group: " << group.id;
    write_flags({flag_if(group.disabled, "disabled"), management_flag(group)}, out_);
    out_ << ":\n";
    for (const ResourceStatus& member : group.children) write(member, depth + 1);
  }

  void write_clone(const ResourceStatus& clone, std::size_t depth) {
    bullet(out_, depth) << "Clone Set: " << clone.id << " [" << clone.clone->cloned_id << "]";
    write_flags({flag_if(clone.promotable, "promotable"), flag_if(clone.unique, "unique"),
                 flag_if(clone.disabled, "disabled"), management_flag(clone)},
                out_);
    out_ << ":\n";
    if (!clone.unique) return write_anonymous_instances(clone, depth + 1);
    for (const ResourceStatus& instance : clone.children) write(instance, depth + 1);
  }

  void write_anonymous_instances(const ResourceStatus& clone, std::size_t depth) {
    std::vector<NodeIndex> promoted;
    std::vector<NodeIndex> started;
    for (const ResourceStatus& instance : clone.children) {
      const bool pending = kind_ == StatusKind::kCurrent && instance.pending_operation;
      if (!pending && !instance.active) continue;
      if (const std::optional<NodeIndex> node = pending ? std::nullopt : healthy_node(instance)) {
        (instance.role == Role::kPromoted ? promoted : started).push_back(*node);
      } else {
        write(instance, depth);
      }
    }
    std::ranges::sort(promoted);
    std::ranges::sort(started);

    const Role configured = parse_role(clone.clone->configured_role.value_or(""));
    std::string_view started_label = "Started";
    if (clone.promotable) {
      started_label = configured == Role::kUnpromoted ? "Unpromoted (target-role)" : "Unpromoted";
    }
    write_node_set(status_, "Promoted", promoted, depth, out_);
    write_node_set(status_, started_label, started, depth, out_);
    if (std::cmp_greater(clone.clone->max_instances, promoted.size() + started.size())) {
      write_idle_nodes(*clone.clone, configured == Role::kStopped, depth);
    }
  }

  // The node of an instance about which there is nothing more to say.
  std::optional<NodeIndex> healthy_node(const ResourceStatus& instance) const {
    std::optional<NodeIndex> only;
    bool healthy = true;
    for_each_status(instance, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      if (part.orphan || !part.managed || part.failed || !part.active) healthy = false;
      if (part.kind != Kind::kPrimitive) return;
      for (const NodeIndex node : part.active_nodes) {
        if (only.value_or(node) != node || is_lost(node)) healthy = false;
        only = node;
      }
    });
    return healthy ? only : std::nullopt;
  }

  void write_idle_nodes(const CloneStatus& clone, bool disabled, std::size_t depth) {
    std::map<std::string, std::vector<NodeIndex>> by_label;
    for (const auto& [node, probe_failure] : clone.idle_nodes) {
      const std::string_view remark =
          probe_failure ? exit_code_text(*probe_failure) : flag_if(disabled, "disabled");
      by_label[remark.empty() ? "Stopped" : concat({"Stopped (", remark, ")"})].push_back(node);
    }
    for (const auto& [label, nodes] : by_label) write_node_set(status_, label, nodes, depth, out_);
  }

  void write_bundle(const ResourceStatus& resource, std::size_t depth) {
    const BundleStatus& bundle = *resource.bundle;
    bullet(out_, depth) << "Container bundle" << flag_if(bundle.replicas.size() > 1, " set") << ": "
                        << resource.id << " [" << bundle.image.value_or("") << "]";
    write_flags({flag_if(resource.unique, "unique")}, out_);
    write_flags({management_flag(resource)}, out_);
    out_ << ":\n";
    const std::vector<ResourceStatus>& parts = resource.children;
    for (const BundleStatus::Replica& replica : bundle.replicas) {
      std::string name(parts[replica.connection.value_or(replica.container)].id);
      if (replica.ip) name += concat({" (", *replica.ip, ")"});
      write_primitive(replica.instance ? parts[*bundle.inner_clone].children[*replica.instance]
                                       : parts[replica.container],
                      name, depth + 1);
    }
  }

  bool is_lost(NodeIndex node) const {
    return status_.nodes[node].unclean && !status_.nodes[node].online;
  }

  const ClusterStatus& status_;
  StatusKind kind_;
  Output& out_;
};

}  // namespace

void write_resource_list(const ClusterStatus& status, StatusKind kind, Output& out) {
  ResourceList list(status, kind, out);
  bool any = false;
  for (const ResourceStatus& resource : status.resources) {
    if (resource.orphan && !resource.active) continue;
    list.write(resource, 2);
    any = any || resource.kind != Kind::kPrimitive || !resource.internal;
  }
  if (!any) bullet(out, 2) << "No resources\n";
}

void write_node_set(const ClusterStatus& status, std::string_view label,
                    std::span<const NodeIndex> nodes, std::size_t depth, Output& out) {
  if (nodes.empty()) return;
  write_names(status, nodes, bullet(out, depth) << label << ":");
  out << "\n";
}

}  // namespace forebeat::simulate
