#include "engine/analysis/snapshot/snapshot.h"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "engine/base/text.h"
#include "engine/world/leftovers.h"
#include "engine/world/monitoring.h"

namespace forebeat::analysis {
namespace {

using Kind = ResourceStatus::Kind;

// Where in the tree of resources a walk is.
struct Position {
  std::vector<std::string> holders;
  std::string_view group;
  std::uint32_t number = 0;
  bool cloned = false;
};

void sort_by_place(std::vector<Instance>& instances) {
  std::ranges::stable_sort(instances, [](const Instance& a, const Instance& b) {
    return compare_naturally(a.place(), b.place()) < 0;
  });
}

class Walk {
 public:
  explicit Walk(const ClusterStatus& status) : status_(status) {}

  Snapshot run() {
    snapshot_.has_quorum = status_.has_quorum;
    snapshot_.maintenance_mode = status_.maintenance_mode;
    for (const NodeStatus& node : status_.nodes) add(node);
    if (std::ranges::any_of(status_.nodes, &NodeStatus::is_launched)) find_hosts();
    for (const ResourceStatus& resource : status_.resources) visit(resource, {});
    for (Snapshot::Resource& resource : snapshot_.resources) sort_by_place(resource.instances);
    return std::move(snapshot_);
  }

 private:
  void add(const NodeStatus& node) {
    const bool member = node.kind == NodeStatus::Kind::kCluster;
    snapshot_.nodes.push_back(
        {.name = std::string(node.name),
         .kind = node.kind,
         .online = node.online,
         .unclean = node.unclean,
         .standby = node.standby || node.standby_by_failure,
         .pending = node.pending,
         .red = node.health == NodeStatus::Health::kRed,
         .maintenance = node.maintenance,
         .lifeline = std::string(member ? "" : node.launcher.value_or(node.name))});
    if (node.launcher) launchers_.emplace(node.name, *node.launcher);
  }

  void find_hosts() {
    for (const ResourceStatus& resource : status_.resources) {
      for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
        if (part.current_node) hosts_.emplace(part.id, status_.nodes[*part.current_node].name);
      });
    }
  }

  void visit(const ResourceStatus& resource, Position position) {
    if (resource.kind == Kind::kPrimitive) return visit_primitive(resource, position);
    if (resource.bundle) return visit_bundle(resource);
    position.holders.emplace_back(resource.configured_id);
    if (resource.kind == Kind::kGroup) position.group = resource.configured_id;
    visit_children(resource, std::move(position));
  }

  void visit_children(const ResourceStatus& resource, Position position) {
    const bool is_clone = resource.kind == Kind::kClone;
    position.cloned |= is_clone;
    const std::size_t first = snapshot_.resources.size();
    for (const ResourceStatus& child : resource.children) {
      visit(child, position);
      if (is_clone) ++position.number;
    }
    if (!is_clone || resource.clone->max_instances > 0) return;
    for (std::size_t place = first; place < snapshot_.resources.size(); ++place) {
      snapshot_.resources[place].disabled = true;
    }
  }

  void visit_bundle(const ResourceStatus& bundle) {
    Position position{.cloned = true};
    for (const BundleStatus::Replica& replica : bundle.bundle->replicas) {
      count(bundle.children[replica.container], bundle.id, position).bundle = true;
      for (const std::optional<std::size_t> helper : {replica.address, replica.connection}) {
        if (helper) add_helper(bundle.children[*helper], bundle.id).holders.emplace_back(bundle.id);
      }
      ++position.number;
    }
    if (const auto inner = bundle.bundle->inner_clone) {
      visit(bundle.children[*inner], {.holders = {std::string(bundle.id)}});
    }
  }

  void visit_primitive(const ResourceStatus& primitive, const Position& position) {
    if (primitive.internal) {
      const auto launcher = launchers_.find(primitive.id);
      add_helper(primitive, launcher != launchers_.end() ? launcher->second : primitive.id);
    } else if (!primitive.orphan || !primitive.active_nodes.empty()) {
      count(primitive, primitive.configured_id, position);
    }
  }

  Snapshot::Resource& add_helper(const ResourceStatus& primitive, std::string_view owner) {
    Snapshot::Resource& helper = snapshot_.helpers.emplace_back(
        Snapshot::Resource{.id = std::string(primitive.id), .reported_as = std::string(owner)});
    add_instances(primitive, 0, helper);
    return helper;
  }

  Snapshot::Resource& count(const ResourceStatus& primitive, std::string_view id,
                            const Position& position) {
    const auto [place, is_new] = places_.emplace(id, snapshot_.resources.size());
    const bool unpromoted = parse_role(primitive.target_role.value_or("")) == Role::kUnpromoted;
    if (is_new) {
      snapshot_.resources.push_back({.id = std::string(id),
                                     .holders = position.holders,
                                     .group = std::string(position.group),
                                     .fence_device = primitive.agent.standard == "stonith",
                                     .promotable = primitive.promotable,
                                     .orphan = primitive.orphan,
                                     .disabled = primitive.disabled && !unpromoted,
                                     .kept_unpromoted = primitive.disabled && unpromoted});
    }
    Snapshot::Resource& resource = snapshot_.resources[place->second];
    resource.maintenance |= primitive.maintenance;
    resource.unmanaged |= !primitive.managed && !primitive.blocked && !primitive.maintenance;
    if (position.cloned && primitive.unique) resource.unique_ids.emplace_back(primitive.id);
    add_instances(primitive, position.number, resource);
    return resource;
  }

  void add_instances(const ResourceStatus& primitive, std::uint32_t number,
                     Snapshot::Resource& resource) const {
    for (const NodeIndex index : primitive.active_nodes) {
      const NodeStatus& node = status_.nodes[index];
      const auto host = node.launcher ? hosts_.find(*node.launcher) : hosts_.end();
      const bool hosted = host != hosts_.end();
      resource.instances.push_back({.id = std::string(primitive.id),
                                    .number = number,
                                    .node = std::string(node.name),
                                    .host = std::string(hosted ? host->second : ""),
                                    .role = primitive.role,
                                    .bundled = hosted && node.kind == NodeStatus::Kind::kBundle,
                                    .working = node.online && !primitive.failed,
                                    .failure_ignored = primitive.failure_ignored});
    }
  }

  const ClusterStatus& status_;
  Snapshot snapshot_;
  std::unordered_map<std::string_view, std::string_view> launchers_;  // By the name of a guest.
  std::unordered_map<std::string_view, std::string_view> hosts_;      // By the id of a launcher.
  std::unordered_map<std::string_view, std::size_t> places_;
};

// Nothing watches them, so they are active without being counted on.
void add_leftovers(const world::Situation& situation, Snapshot& snapshot) {
  for (world::Leftover& leftover : world::leftovers_of(situation)) {
    const auto resource =
        std::ranges::find(snapshot.resources, leftover.resource, &Snapshot::Resource::id);
    if (resource == snapshot.resources.end()) continue;
    const Role plain = resource->promotable ? Role::kUnpromoted : Role::kStarted;
    resource->instances.push_back({.id = resource->id,
                                   .node = std::move(leftover.node),
                                   .role = leftover.promoted ? Role::kPromoted : plain,
                                   .working = false,
                                   .left_running = true});
    sort_by_place(resource->instances);
  }
}

}  // namespace

void Instance::die_unnoticed() {
  working = false;
  failure_ignored = false;
  unnoticed = true;
}

bool Snapshot::Resource::works() const {
  return std::ranges::any_of(instances, &Instance::working);
}

bool Snapshot::Resource::works_promoted() const {
  return std::ranges::any_of(instances, &Instance::works_promoted);
}

std::string_view Snapshot::Resource::parent() const {
  return holders.empty() ? std::string_view() : holders.front();
}

const Snapshot::Node* Snapshot::find_node(std::string_view name) const {
  const auto found = std::ranges::find(nodes, name, &Node::name);
  return found != nodes.end() ? &*found : nullptr;
}

Snapshot snapshot_of(const ClusterStatus& status) { return Walk(status).run(); }

Snapshot snapshot_of(const world::Situation& situation) {
  Snapshot snapshot = snapshot_of(situation.whole_status());
  add_leftovers(situation, snapshot);
  std::set<std::pair<std::string, std::string>> dead;
  std::set<std::string> dead_ids;
  for (const auto& [resource, node, name] : world::unnoticed_failures(situation)) {
    dead.emplace(name, node);
    dead_ids.insert(resource);
  }
  if (dead.empty()) return snapshot;
  // A remote node or a guest is gone with its lifeline, and so is all that it ran.
  std::set<std::string_view> dead_nodes;
  for (const Snapshot::Node& node : snapshot.nodes) {
    if (dead_ids.contains(node.lifeline)) dead_nodes.insert(node.name);
  }
  for (Snapshot::Resource& resource : snapshot.resources) {
    for (Instance& instance : resource.instances) {
      const bool is_unique = resource.bundle || !resource.unique_ids.empty();
      const std::string& id = is_unique ? instance.id : resource.id;
      if (dead.contains({id, instance.node}) || dead_nodes.contains(instance.node))
        instance.die_unnoticed();
    }
  }
  return snapshot;
}

}  // namespace forebeat::analysis
