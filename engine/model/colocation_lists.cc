#include "engine/model/colocation_lists.h"

#include <algorithm>

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

bool ranks_ahead(const Resource& a, const Resource& b) {
  if (a.priority != b.priority) return a.priority > b.priority;
  if (a.kind.index() != b.kind.index()) return a.kind.index() > b.kind.index();
  if (a.is<Clone>() && a.promotable != b.promotable) return a.promotable;
  return a.id < b.id;
}

// One of the two lists that every resource has.
struct ListKind {
  Colocations Resource::* own;
  Resource* Colocation::* other_end;

  auto is_ahead_of(const Colocation& added) const {
    return [this, &added](const Colocation* listed) {
      return ranks_ahead(*(listed->*other_end), *(added.*other_end));
    };
  }
};

constexpr ListKind kPrimaries{&Resource::primaries, &Colocation::primary};
constexpr ListKind kDependents{&Resource::dependents, &Colocation::dependent};

void add_to_own_list(Resource& resource, const ListKind& kind, const Colocation& colocation) {
  Colocations& list = resource.*kind.own;
  list.insert(std::ranges::partition_point(list, kind.is_ahead_of(colocation)), &colocation);
}

// Whether the part of a bundle shares the bundle's own colocations at this moment.
bool inherits_from_bundle(const Resource& part) {
  if (part.replica != nullptr && part.replica->container == &part) return true;
  const Resource& clone = top(part);
  if (!clone.is<Clone>() || !clone.promotable) return false;
  return &part == &clone ? clone.as<Clone>()->choosing_roles : part.assigned;
}

class EffectiveList {
 public:
  EffectiveList(const Resource& resource, const ListKind& kind)
      : resource_(resource), kind_(kind), list_(resource.*kind.own) {}

  Colocations build() && {
    const Resource* parent = resource_.parent;
    if (parent != nullptr && parent->is<Group>()) {
      add_for_member(*parent);
    } else {
      add_ancestors(resource_);
      if (resource_.is<Group>()) add_from_members(resource_);
    }
    return std::move(list_);
  }

 private:
  void insert(const Colocation& colocation, std::size_t times = 1) {
    list_.insert(std::ranges::find_if_not(list_, kind_.is_ahead_of(colocation)), times,
                 &colocation);
  }

  // Preserves a defect of Pacemaker's: unless the list is still empty, the first of the inherited
  // colocations is added once for each of them, and the others are lost.
  void inherit(const Resource& ancestor) {
    const Colocations& inherited = ancestor.*kind_.own;
    if (list_.empty()) {
      list_ = inherited;
    } else if (!inherited.empty()) {
      insert(*inherited.front(), inherited.size());
    }
  }

  void add_ancestors(const Resource& below) {
    for (const Resource* at = below.parent; at != nullptr; at = at->parent) {
      if (!at->is<Bundle>() || inherits_from_bundle(resource_)) inherit(*at);
    }
  }

  void add_from_members(const Resource& group) {
    if (!group.as<Group>()->colocated) return;
    for (const Resource* member : group.children) {
      if (member == &resource_) continue;
      for (const Colocation* colocation : member->*kind_.own) {
        if (colocation->constraint != nullptr) insert(*colocation);
      }
    }
  }

  void add_for_member(const Resource& group) {
    const bool primaries = &kind_ == &kPrimaries;
    if (&resource_ == (primaries ? group.children.front() : group.children.back())) {
      inherit(group);
      add_ancestors(group);
      add_from_members(group);
    } else if (primaries && !group.primaries.empty() && follows_unmanaged_member(group)) {
      for (const Colocation* colocation : group.primaries) {
        if (colocation->score == kInfinity) insert(*colocation);
      }
    }
  }

  bool follows_unmanaged_member(const Resource& group) const {
    const auto self = std::ranges::find(group.children, &resource_);
    return !std::all_of(group.children.begin(), self, std::mem_fn(&Resource::managed));
  }

  const Resource& resource_;
  const ListKind& kind_;
  Colocations list_;
};

}  // namespace

void add_colocation(WorkingSet& cluster, const Colocation& colocation) {
  if (colocation.score == 0) return;
  cluster.budget.charge(1 + (colocation.primary->dependents.size() / 16));
  cluster.budget.charge_memory(sizeof(Colocation));
  const Colocation& stored = cluster.colocations.emplace_back(colocation);
  add_to_own_list(*stored.dependent, kPrimaries, stored);
  add_to_own_list(*stored.primary, kDependents, stored);
}

Colocations effective_primaries(const Resource& resource) {
  return EffectiveList(resource, kPrimaries).build();
}

Colocations effective_dependents(const Resource& resource) {
  return EffectiveList(resource, kDependents).build();
}

bool has_influence(const Colocation& colocation, const Resource& primary) {
  const Resource& dependent = *colocation.dependent;
  // A bundle's connection does not move a healthy container.
  if (dependent.connection && dependent.replica != nullptr && !primary.failed &&
      primary.active_nodes.size() == 1) {
    return false;
  }
  return colocation.influence || primary.active_nodes.empty();
}

}  // namespace forebeat
