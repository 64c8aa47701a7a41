#include <algorithm>
#include <array>

#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/outcome/describe.h"

namespace forebeat {
namespace {

using Health = NodeStatus::Health;

NodeStatus::Kind kind_of(const Node& node) {
  if (!node.remote) return NodeStatus::Kind::kCluster;
  if (!is_guest(node)) return NodeStatus::Kind::kRemote;
  return is_bundle_node(node) ? NodeStatus::Kind::kBundle : NodeStatus::Kind::kGuest;
}

Health colour_of(std::string_view value, const HealthScores& colours) {
  if (equals_ignoring_case(value, "red")) return Health::kRed;
  if (equals_ignoring_case(value, "yellow")) return Health::kYellow;
  const std::optional<Score> score = parse_score(value, colours);
  if (!score) return Health::kGreen;
  if (*score <= colours.red) return Health::kRed;
  const bool yellow = *score <= colours.yellow && colours.yellow != colours.green;
  return yellow ? Health::kYellow : Health::kGreen;
}

// For display the worst attribute counts, whereas placement adds them up.
Health health_of(const Node& node, const ClusterOptions& options) {
  Health worst = Health::kGreen;
  if (options.health_strategy == HealthStrategy::kNone) return worst;
  for (const auto& [name, value] : node.attributes) {
    if (!name.starts_with("#health")) continue;
    worst = std::max(worst, colour_of(value, options.health_scores));
  }
  return worst;
}

bool is_hidden_attribute(std::string_view name) {
  constexpr std::array<std::string_view, 6> kPrefixes = {"#",        "fail-count", "last-failure",
                                                         "shutdown", "terminate",  "standby"};
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

struct Ping {
  std::string_view attribute;
  std::int64_t full_score = 0;
};

std::vector<Ping> pings_on(WorkingSet& cluster, const Node& node) {
  std::vector<Ping> pings;
  for (const Resource* resource : node.running) {
    const MaybeText type = resource->definition->agent.type;
    if (!equals_ignoring_case(type, "ping") && !equals_ignoring_case(type, "pingd")) continue;
    const NameValues& parameters = parameters_of(cluster, *resource, &node);
    const std::string_view hosts = parameters.find("host_list").value_or("");
    const std::int64_t host_count = hosts.empty() ? 0 : std::ranges::count(hosts, ' ') + 1;
    const MaybeText multiplier = parameters.find("multiplier");
    const int factor = parse_integer(multiplier) ? parse_bounded_integer(multiplier, INT32_MIN) : 1;
    pings.push_back({parameters.find("name").value_or("pingd"), host_count * factor});
  }
  return pings;
}

std::vector<NodeStatus::ShownAttribute> shown_attributes(WorkingSet& cluster, const Node& node) {
  const std::vector<Ping> pings = pings_on(cluster, node);
  std::vector<NodeStatus::ShownAttribute> shown;
  for (const NameValue& attribute : node.attributes) {
    if (is_hidden_attribute(attribute.name)) continue;
    shown.push_back({attribute.name, attribute.value});
    const auto ping = std::ranges::find_if(pings, [&](const Ping& candidate) {
      return equals_ignoring_case(candidate.attribute, attribute.name);
    });
    if (ping != pings.end()) shown.back().expected = ping->full_score;
  }
  std::ranges::sort(shown, {}, &NodeStatus::ShownAttribute::name);
  return shown;
}

NodeStatus status_of(const Node& node, const ClusterOptions& options) {
  NodeStatus status{.name = node.name,
                    .id = node.xml_id,
                    .kind = kind_of(node),
                    .health = health_of(node, options),
                    .online = node.online,
                    .unclean = node.unclean,
                    .pending = node.pending,
                    .standby = node.standby,
                    .standby_by_failure = node.standby_by_failure,
                    .maintenance = node.maintenance,
                    .shutting_down = node.shutting_down,
                    .expected_up = node.expected_up,
                    .is_dc = node.is_dc,
                    .active_resources = node.running.size()};
  if (const Resource* launcher = launcher_of(node)) status.launcher = launcher->id;
  if (!node.remote && node.online && node.expected_up) {
    // Nodes have announced their feature set since this one.
    status.feature_set = node.attributes.find("#feature-set").value_or("<3.15.1");
  }
  return status;
}

}  // namespace

void describe_nodes(WorkingSet& cluster, bool with_attributes, ClusterStatus& status) {
  status.nodes.reserve(cluster.nodes.size());
  for (const Node* node : cluster.nodes) {
    NodeStatus& described = status.nodes.emplace_back(status_of(*node, cluster.options));
    if (with_attributes && node->online) described.attributes = shown_attributes(cluster, *node);
  }
}

}  // namespace forebeat
