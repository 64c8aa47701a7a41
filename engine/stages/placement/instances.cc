// Instances are sorted, with those that run and are healthy first, and placed in two passes. The
// first lets each keep its current node, if that does not already hold its fair share and no better
// node would be left wanting. The second places the rest like primitives. Throughout, a node that
// has reached clone-node-max is banned for later instances, and those beyond clone-max get no node.

#include "engine/stages/placement/instances.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "engine/base/rules.h"
#include "engine/model/assignment.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/merge_sort.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/stages/placement/assign.h"
#include "engine/stages/placement/instance_order.h"

namespace forebeat {
namespace {

// The tables of an instance and its members, as they were before an attempt.
class TableBackup {
 public:
  explicit TableBackup(Resource& instance) : instance_(instance) {
    for_each_in_tree(instance, [&](const Resource& part) { tables_.push_back(part.table); });
  }

  void restore() const {
    auto table = tables_.begin();
    for_each_in_tree(instance_, [&](Resource& part) { part.table = *table++; });
  }

 private:
  Resource& instance_;
  std::vector<ScoreTable> tables_;
};

class InstancePlacer {
 public:
  InstancePlacer(PlacementContext& context, const Resource& collective)
      : context_(context),
        collective_(collective),
        limits_(limits_of(collective)),
        counts_(context.counts_of(collective)),
        sparse_(is_sparse(collective)) {
    std::ranges::fill(counts_, 0);
    int available = 0;
    for (const ScoreTable::Entry entry : collective.table)
      available += entry.node.available() ? 1 : 0;
    optimum_ = available > 0 ? std::max(limits_.total / available, 1) : 1;
  }

  void place(const std::vector<Resource*>& instances) {
    for (Resource* instance : instances) {
      Node* current = placed_ < limits_.total ? node_to_stay_on(*instance) : nullptr;
      if (current == nullptr) continue;
      store_colocations(*instance);
      if (instance->table.score(*current) < 0) continue;
      if (collective_.release.has(Rule::kSingleEarlyAttempt) ? try_once_to_stay(*instance, *current)
                                                             : try_to_stay(*instance, *current)) {
        ++placed_;
        count(*current);
      }
    }
    for (Resource* instance : instances) {
      if (instance->assigned) continue;
      if (placed_ >= limits_.total) {
        leave_out(*instance);
        continue;
      }
      store_colocations(*instance);
      if (attempt(*instance, {}) != nullptr) ++placed_;
    }
  }

 private:
  Node* node_to_stay_on(const Resource& instance) const {
    Node* node = instance.assigned || instance.failed ? nullptr : current_node(instance);
    if (node == nullptr || !node->available() || node->base_score < 0) return nullptr;
    const bool has_room = !collective_.table.contains(*node) || counts_[node->index()] < optimum_;
    return has_room ? node : nullptr;
  }

  void store_colocations(Resource& instance) const {
    if (instance.release.has(Rule::kStoredLists)) hand_colocations_to_instance(instance, sparse_);
  }

  // Tries the instance's current node once. If it ends elsewhere, a primitive is unassigned and
  // placed again later. A group keeps that other node, and is not counted against the limits.
  bool try_once_to_stay(Resource& instance, Node& current) {
    if (instance.in_progress) return false;
    ban_obstacles(instance);
    ScoreTable backup = instance.table;
    const Node* node = assign(context_, instance, {&current});
    if (node != nullptr && node != &current) {
      instance.table = std::move(backup);
      instance.table.note_copies();
      if (instance.is<Primitive>()) unassign(instance);
    }
    return node == &current;
  }

  // An instance may stay if its node would get some instance once all better nodes were full. To
  // find out, it is assigned again and again, and each attempt that ends elsewhere counts as
  // filling a place on that node. As in Pacemaker, undoing an attempt restores only the score
  // tables.
  bool try_to_stay(Resource& instance, Node& current) {
    const TableBackup backup(instance);
    const InstanceCounts real_counts = counts_;
    Node* node = nullptr;
    for (int attempts = limits_.total - placed_; attempts > 0; --attempts) {
      node = attempt(instance, {&current, true});
      if (node == &current) break;
      backup.restore();
      if (node == nullptr) {
        instance.assigned = false;
        break;
      }
      unassign(instance);
    }
    counts_ = real_counts;
    return node == &current;
  }

  std::optional<Cause::Kind> obstacle(const Resource& instance, const Node& node) const {
    if (instance.orphan) return Cause::Kind::kOrphan;
    if (!node.available()) return Cause::Kind::kNodeUnavailable;
    if (collective_.table.score(node) < 0) return Cause::Kind::kCollectiveBan;
    if (counts_[node.index()] >= limits_.per_node) return Cause::Kind::kNodeLimit;
    return std::nullopt;
  }

  void ban_obstacles(Resource& instance) const {
    for (const ScoreTable::Entry entry : instance.table) {
      const std::optional<Cause::Kind> kind = obstacle(instance, entry.node);
      if (!kind) continue;
      const Cause cause{*kind, nullptr, &collective_};
      instance.table.ban(entry.node, cause);
      for (Resource* member : instance.children) member->table.ban(entry.node, cause);
    }
  }

  Node* attempt(Resource& instance, const AssignRequest& request) {
    if (instance.in_progress) return nullptr;
    ban_obstacles(instance);
    Node* node = assign(context_, instance, request);
    if (node != nullptr) count(*node);
    return node;
  }

  void count(const Node& node) {
    if (collective_.table.contains(node)) ++counts_[node.index()];
  }

  void leave_out(Resource& instance) {
    const Cause cause{Cause::Kind::kInstanceLimit, nullptr, &collective_};
    ban_everywhere(context_.cluster, instance, cause);
    for_each_primitive(instance, [&](Resource& primitive) {
      primitive.placement = {PlacementVerdict::Kind::kInstanceLimit, cause};
    });
  }

  PlacementContext& context_;
  const Resource& collective_;
  InstanceLimits limits_;
  InstanceCounts& counts_;
  bool sparse_;
  int optimum_ = 1;
  int placed_ = 0;
};

}  // namespace

InstanceLimits limits_of(const Resource& clone_or_bundle) {
  if (const auto* bundle = clone_or_bundle.as<Bundle>()) {
    return {bundle->max_replicas, bundle->max_per_host};
  }
  const Clone& clone = *clone_or_bundle.as<Clone>();
  return {clone.max_instances, clone.max_per_node};
}

void place_instances(PlacementContext& context, const Resource& collective,
                     std::vector<Resource*>& instances) {
  InstanceOrder order(context, collective);
  merge_sort(std::span(instances),
             [&](const Resource* a, const Resource* b) { return order.precedes(*a, *b); });
  InstancePlacer(context, collective).place(instances);
}

}  // namespace forebeat
