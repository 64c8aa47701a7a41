#include "engine/stages/placement/capacity.h"

#include <algorithm>
#include <vector>

#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/follow.h"

namespace forebeat {
namespace {

bool acts_as_one(const Resource& group) {
  return group.as<Group>()->colocated || group.parent != nullptr;
}

// A primitive and everything that mandatory colocations tie to it.
class ColocatedSet {
 public:
  ColocatedSet(PlacementContext& context, const Resource& primitive)
      : marks_(context.in_colocated_set) {
    marks_.resize(context.cluster.resources.created());
    add(primitive);
    std::size_t next = 0;
    while (next < members_.size()) add_neighbours(*members_[next++]);
    context.cluster.budget.charge(members_.size());
  }
  ColocatedSet(const ColocatedSet&) = delete;
  ColocatedSet& operator=(const ColocatedSet&) = delete;
  ~ColocatedSet() {
    for (const Resource* member : members_) marks_[member->index()] = false;
  }

  Utilization joint_demand() const {
    Utilization demand;
    for (const Resource* member : members_) add_demand(*member, demand);
    return demand;
  }

 private:
  bool contains(const Resource& resource) const { return marks_[resource.index()]; }

  void add(const Resource& resource) {
    if (contains(resource)) return;
    marks_[resource.index()] = true;
    members_.push_back(&resource);
    for (const Resource* holder = resource.parent; holder != nullptr; holder = holder->parent) {
      if (holder->is<Clone>() && std::ranges::count(entered_clones_, holder) == 0)
        entered_clones_.push_back(holder);
    }
  }

  static bool binds(const Colocation& colocation, const Resource& dependent,
                    const Resource& primary) {
    return colocation.score == kInfinity &&
           effect_by_roles(colocation, dependent, primary) == ColocationEffect::kTable;
  }

  void add_neighbours(const Resource& resource) {
    if (resource.is<Group>()) {
      const bool stored = resource.release.has(Rule::kStoredLists);
      if (stored) add(*resource.children.front());
      if (acts_as_one(resource)) {
        for (const Resource* member : resource.children) add(*member);
        if (!stored) return;
      }
    }
    for (const Colocation* colocation : effective_primaries(resource)) {
      if (binds(*colocation, resource, *colocation->primary)) add(*colocation->primary);
    }
    for (const Colocation* colocation : effective_dependents(resource)) {
      const Resource& dependent = *colocation->dependent;
      if (resource.is<Clone>() && !dependent.is<Clone>()) continue;
      if (binds(*colocation, dependent, resource)) add(dependent);
    }
  }

  void add_demand(const Resource& resource, Utilization& demand) const {
    if (resource.assigned) return;
    std::visit(ByKind{[&](const Primitive&) { demand.add(resource.demand); },
                      [&](const Group&) { add_group_demand(resource, demand); },
                      [&](const Clone&) { add_clone_demand(resource, demand); },
                      [&](const Bundle& bundle) {
                        add_demand(*bundle.replicas.front().container, demand);
                      }},
               resource.kind);
  }

  void add_group_demand(const Resource& group, Utilization& demand) const {
    for (const Resource* member : group.children) {
      if (!contains(*member)) add_demand(*member, demand);
      if (!acts_as_one(group)) break;
    }
  }

  void add_clone_demand(const Resource& clone, Utilization& demand) const {
    if (std::ranges::count(entered_clones_, &clone) == 0)
      return add_demand(*clone.children.front(), demand);
    for (const Resource* instance : clone.children) {
      if (!any_in_tree(*instance, [&](const Resource& part) { return contains(part); })) continue;
      if (!contains(*instance)) add_demand(*instance, demand);
    }
  }

  std::vector<const Resource*> members_;
  std::vector<const Resource*> entered_clones_;  // Those that hold a member.
  std::vector<bool>& marks_;
};

Node* roomiest_node(const ScoreTable& table) {
  Node* roomiest = nullptr;
  for (Node* node : table.nodes_in_hash_order()) {
    if (!table.admits(*node)) continue;
    if (roomiest == nullptr || node->capacity.compare_room(roomiest->capacity) > 0) roomiest = node;
  }
  return roomiest;
}

bool fits_somewhere(const ScoreTable& table, const Utilization& demand) {
  for (const ScoreTable::Entry entry : table) {
    if (table.admits(entry.node) && entry.node.capacity.fits(demand)) return true;
  }
  return false;
}

void ban_unless_it_fits(PlacementContext& context, Resource& primitive, const Utilization& demand) {
  ScoreTable& table = primitive.table;
  for (const ScoreTable::Entry entry : table) {
    if (!table.admits(entry.node) || entry.node.capacity.fits(demand)) continue;
    if (context.watcher != nullptr) context.watcher->note_lack_of_room(primitive, entry.score);
    table.ban(entry.node, {Cause::Kind::kCapacity});
  }
}

}  // namespace

Node* ban_nodes_without_capacity(PlacementContext& context, Resource& primitive) {
  if (!context.has_demand) return nullptr;
  const Utilization joint = ColocatedSet(context, primitive).joint_demand();
  if (fits_somewhere(primitive.table, joint)) {
    ban_unless_it_fits(context, primitive, joint);
    return nullptr;
  }
  Node* roomiest = roomiest_node(primitive.table);
  if (context.watcher != nullptr && roomiest != nullptr) context.watcher->note_tie(primitive);
  ban_unless_it_fits(context, primitive, primitive.demand);
  return roomiest;
}

}  // namespace forebeat
