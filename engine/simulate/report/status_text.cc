#include "engine/simulate/report/status_text.h"

#include <algorithm>

#include "engine/simulate/report/resource_text.h"
#include "engine/simulate/report/text_layout.h"

namespace forebeat::simulate {
namespace {

using Health = NodeStatus::Health;

bool has_own_line(const NodeStatus& node) {
  return node.unclean || node.pending || node.standby || node.maintenance ||
         (node.online && node.standby_by_failure) || node.health != Health::kGreen;
}

std::string_view node_state_text(const NodeStatus& node) {
  if (node.unclean && node.online) return "UNCLEAN (online)";
  if (node.unclean) return node.pending ? "UNCLEAN (pending)" : "UNCLEAN (offline)";
  if (node.pending) return "pending";
  if (node.online && node.standby_by_failure) return "standby (on-fail)";
  if (node.standby && !node.online) return "OFFLINE (standby)";
  if (node.standby)
    return node.active_resources > 0 ? "standby (with active resources)" : "standby";
  if (node.maintenance) return node.online ? "maintenance" : "OFFLINE (maintenance)";
  return node.online ? "online" : "OFFLINE";
}

void write_node_line(const NodeStatus& node, Output& out) {
  std::string_view kind = node.kind == NodeStatus::Kind::kRemote ? "RemoteNode" : "Node";
  if (node.is_launched()) kind = "GuestNode";
  bullet(out, 2) << kind << " " << node.name << ": " << node_state_text(node);
  if (node.health == Health::kRed) out << " (health is RED)";
  if (node.health == Health::kYellow) out << " (health is YELLOW)";
  out << "\n";
}

// Empty for a node that is in none of the lists.
std::string_view list_of(const NodeStatus& node) {
  if (has_own_line(node)) return "";
  if (node.is_launched()) return node.online ? "GuestOnline" : "";
  if (node.kind == NodeStatus::Kind::kRemote) return node.online ? "RemoteOnline" : "RemoteOFFLINE";
  return node.online ? "Online" : "OFFLINE";
}

void write_node_list(const ClusterStatus& status, Output& out) {
  if (status.nodes.empty()) return;
  bullet(out, 1) << "Node List:\n";
  for (const NodeStatus& node : status.nodes) {
    if (has_own_line(node)) write_node_line(node, out);
  }
  for (const std::string_view label :
       {"Online", "OFFLINE", "RemoteOnline", "RemoteOFFLINE", "GuestOnline"}) {
    std::vector<NodeIndex> listed;
    for (NodeIndex index = 0; index < status.nodes.size(); ++index) {
      if (list_of(status.nodes[index]) == label) listed.push_back(index);
    }
    write_node_set(status, label, listed, 2, out);
  }
  out << "\n";
}

void write_attribute(const NodeStatus::ShownAttribute& attribute, Output& out) {
  bullet(out, 3).padded(attribute.name, 32) << "\t: ";
  out.padded(attribute.value, 10);
  if (attribute.expected) {
    const int score = parse_bounded_integer(attribute.value, 0);
    if (score == 0) {
      out << "\t: Connectivity is lost";
    } else if (score < *attribute.expected) {
      out << "\t: Connectivity is degraded (Expected=" << *attribute.expected << ")";
    }
  }
  out << "\n";
}

void write_node_attributes(const ClusterStatus& status, Output& out) {
  const auto has_any = [](const NodeStatus& node) { return !node.attributes.empty(); };
  if (std::ranges::none_of(status.nodes, has_any)) return;
  bullet(out << "\n", 1) << "Node Attributes:\n";
  for (const NodeStatus& node : status.nodes) {
    if (has_any(node)) bullet(out, 2) << "Node: " << node.name << ":\n";
    for (const auto& attribute : node.attributes) write_attribute(attribute, out);
  }
}

void write_fail_counts(const ClusterStatus& status, const UtcOffset& utc_offset, Output& out) {
  if (status.fail_counts.empty()) return;
  bullet(out << "\n", 1) << "Migration Summary:\n";
  for (const auto& [node, counts] : status.fail_counts) {
    if (!counts.empty()) bullet(out, 2) << "Node: " << status.nodes[node].name << ":\n";
    for (const NodeFailCounts::Count& count : counts) {
      bullet(out, 3) << count.resource
                     << ": migration-threshold=" << std::int64_t{count.migration_threshold}
                     << " fail-count=" << std::int64_t{count.fail_count};
      if (count.last_failure > 0) {
        out << " last-failure='" << local_time_text(count.last_failure, utc_offset) << "'";
      }
      out << "\n";
    }
  }
}

void write_failed_actions(const ClusterStatus& status, const UtcOffset& utc_offset, Output& out) {
  if (status.failed_actions.empty()) return;
  bullet(out << "\n", 1) << "Failed Resource Actions:\n";
  const auto if_given = [&](std::string_view before, MaybeText value, std::string_view after) {
    if (value && !value->empty()) out << before << *value << after;
  };
  for (const FailedAction& action : status.failed_actions) {
    bullet(out, 2) << action.key << " on " << action.node << " '"
                   << exit_code_text(action.exit_code) << "' (" << std::int64_t{action.exit_code}
                   << "): call=" << action.call_id.value_or("unknown") << ", status='"
                   << execution_status_text(action.status) << "'";
    if_given(", exitreason='", action.exit_reason, "'");
    if (action.changed_at) {
      out << ", last-rc-change='" << local_time_text(*action.changed_at, utc_offset) << "'";
    }
    if_given(", queued=", action.queue_time, "ms");
    if_given(", exec=", action.exec_time, "ms");
    out << "\n";
  }
}

}  // namespace

void write_banners(const ClusterStatus& status, Output& out) {
  if (status.maintenance_mode) {
    out << "\n              *** Resource management is DISABLED ***\n"
        << "  The cluster will not attempt to start, stop or recover services\n\n";
  }
  if (status.disabled_instances == 0 && status.blocked_instances == 0) return;
  out << std::to_string(status.disabled_instances) << " of " << std::to_string(status.instances)
      << " resource instances DISABLED and " << std::to_string(status.blocked_instances)
      << " BLOCKED from further action due to failure\n\n";
}

void write_status_text(const ClusterStatus& status, StatusKind kind, const UtcOffset& utc_offset,
                       Output& out) {
  write_node_list(status, out);
  bullet(out, 1) << "Full List of Resources:\n";
  write_resource_list(status, kind, out);
  write_node_attributes(status, out);
  write_fail_counts(status, utc_offset, out);
  write_failed_actions(status, utc_offset, out);
}

}  // namespace forebeat::simulate
