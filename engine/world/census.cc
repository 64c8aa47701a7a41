#include "engine/world/census.h"

#include <algorithm>
#include <unordered_map>

namespace forebeat::world {
namespace {

class Census {
 public:
  explicit Census(const ClusterStatus& status) : status_(status) {}

  std::vector<Presence> take() {
    if (std::ranges::any_of(status_.nodes, &NodeStatus::is_launched)) find_hosts();
    for (const ResourceStatus& resource : status_.resources) visit(resource, resource);
    for (Presence& presence : presences_) {
      std::ranges::stable_sort(presence.instances, [](const Instance& a, const Instance& b) {
        return compare_naturally(a.place(), b.place()) < 0;
      });
    }
    return std::move(presences_);
  }

 private:
  void find_hosts() {
    for (const ResourceStatus& resource : status_.resources) {
      for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
        if (part.current_node) hosts_.emplace(part.id, status_.nodes[*part.current_node].name);
      });
    }
  }

  void visit(const ResourceStatus& resource, const ResourceStatus& outermost) {
    if (resource.bundle) {
      for (const BundleStatus::Replica& replica : resource.bundle->replicas) {
        count(resource.children[replica.container], resource.id, "");
      }
      if (const auto inner = resource.bundle->inner_clone)
        visit(resource.children[*inner], outermost);
    } else if (resource.kind != ResourceStatus::Kind::kPrimitive) {
      for (const ResourceStatus& child : resource.children) visit(child, outermost);
    } else if (!resource.internal && !(resource.orphan && resource.active_nodes.empty())) {
      count(resource, resource.configured_id, &resource == &outermost ? "" : outermost.id);
    }
  }

  void count(const ResourceStatus& primitive, std::string_view id, std::string_view parent) {
    const auto [place, is_new] = places_.emplace(id, presences_.size());
    if (is_new) presences_.push_back({id, parent, primitive.agent.standard == "stonith"});
    Presence& presence = presences_[place->second];
    presence.instance_ids.push_back(primitive.id);
    for (const NodeIndex index : primitive.active_nodes) {
      const NodeStatus& node = status_.nodes[index];
      const auto host = hosts_.find(node.launcher.value_or(""));
      const bool hosted = host != hosts_.end();
      presence.instances.push_back({.node = std::string(node.name),
                                    .host = std::string(hosted ? host->second : ""),
                                    .role = primitive.role,
                                    .bundled = hosted && node.kind == NodeStatus::Kind::kBundle,
                                    .working = node.online && !primitive.failed});
    }
  }

  const ClusterStatus& status_;
  std::unordered_map<std::string_view, std::string_view> hosts_;  // By the id of a launcher.
  std::unordered_map<std::string_view, std::size_t> places_;
  std::vector<Presence> presences_;
};

}  // namespace

std::vector<Presence> take_census(const ClusterStatus& status) { return Census(status).take(); }

}  // namespace forebeat::world
