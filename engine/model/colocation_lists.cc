#include "engine/model/colocation_lists.h"

#include <algorithm>
#include <utility>

#include "engine/base/rules.h"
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

// Inserts it before the first colocation that does not rank ahead of it, whether or not the list is
// sorted.
void insert_by_rank(Colocations& list, const ListKind& kind, const Colocation& colocation,
                    std::size_t times = 1) {
  list.insert(std::ranges::find_if_not(list, kind.is_ahead_of(colocation)), times, &colocation);
}

// Under Rule::kSelectiveInheritance: whether a colocation of a clone or bundle reaches `heir`.
bool is_inherited(const Colocation& colocation, const ListKind& kind, const Resource& heir,
                  bool sparse) {
  if (&kind == &kPrimaries) return sparse || colocation.score < 0 || colocation.score == kInfinity;
  return has_influence(colocation, heir) && (sparse || colocation.score < 0);
}

void hand_over(Colocations& from, Resource& member, const ListKind& kind) {
  Colocations& list = member.*kind.own;
  for (const Colocation* colocation : from) {
    if (member.release.has(Rule::kAppendedLists)) {
      list.push_back(colocation);
    } else {
      insert_by_rank(list, kind, *colocation);
    }
  }
  from.clear();
}

void hand_mandatory_primaries(const Resource& group, Resource& member) {
  for (const Colocation* colocation : group.primaries) {
    if (colocation->score != kInfinity) continue;
    if (group.release.has(Rule::kAppendedLists)) {
      member.primaries.insert(member.primaries.begin(), colocation);
    } else {
      insert_by_rank(member.primaries, kPrimaries, *colocation);
    }
  }
}

// An unmanaged member does not pass the group's mandatory colocations on by its placement.
void hand_past_unmanaged_members(const Resource& group) {
  bool after_unmanaged = false;
  for (Resource* member : group.children) {
    if (after_unmanaged) hand_mandatory_primaries(group, *member);
    after_unmanaged = after_unmanaged || !member->managed;
  }
}

// Whether the part of a bundle shares the bundle's own colocations at this moment.
bool inherits_from_bundle(const Resource& part) {
  if (part.replica != nullptr && part.replica->container == &part) return true;
  if (part.release.has(Rule::kBundlesBlindToRoles)) return false;
  const Resource& clone = top(part);
  if (!clone.is<Clone>() || !clone.promotable) return false;
  return &part == &clone ? clone.as<Clone>()->choosing_roles : part.assigned;
}

class EffectiveList {
 public:
  EffectiveList(const Resource& resource, const ListKind& kind)
      : resource_(resource), kind_(kind), list_(resource.*kind.own) {}

  Colocations build() && {
    if (resource_.release.has(Rule::kStoredLists)) return std::move(list_);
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
    insert_by_rank(list_, kind_, colocation, times);
  }

  // Preserves a defect of Pacemaker's: unless the list is still empty, the first of the inherited
  // colocations is added once for each of them, and the others are lost.
  void inherit(const Resource& ancestor) {
    const Colocations& inherited = ancestor.*kind_.own;
    if (list_.empty()) {
      list_ = inherited;
    } else if (resource_.release.has(Rule::kSoundBatchAddition)) {
      for (const Colocation* colocation : inherited) insert(*colocation);
    } else if (!inherited.empty()) {
      insert(*inherited.front(), inherited.size());
    }
  }

  void inherit_selectively(const Resource& collective) {
    const Colocations& offered = collective.*kind_.own;
    const bool sparse = !offered.empty() && is_sparse(collective);
    for (const Colocation* colocation : offered) {
      if (is_inherited(*colocation, kind_, resource_, sparse)) insert(*colocation);
    }
  }

  void add_ancestors(const Resource& below) {
    for (const Resource* at = below.parent; at != nullptr; at = at->parent) {
      if (at->is<Bundle>() && !inherits_from_bundle(resource_)) continue;
      if (resource_.release.has(Rule::kSelectiveInheritance)) {
        inherit_selectively(*at);
      } else {
        inherit(*at);
      }
    }
  }

  void add_from_members(const Resource& group) {
    if (!group.as<Group>()->colocated || group.release.has(Rule::kMembersKeepTheirColocations))
      return;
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

void hand_colocations_to_members(Resource& group) {
  if (!group.release.has(Rule::kNoColocationPastUnmanaged)) hand_past_unmanaged_members(group);
  hand_over(group.primaries, *group.children.front(), kPrimaries);
  hand_over(group.dependents, *group.children.back(), kDependents);
}

void hand_colocations_to_instance(Resource& instance, bool sparse) {
  for (const ListKind* kind : {&kPrimaries, &kDependents}) {
    for (const Colocation* colocation : instance.parent->*kind->own) {
      if (!is_inherited(*colocation, *kind, instance, sparse)) continue;
      Colocations& list = instance.*kind->own;
      if (instance.release.has(Rule::kInheritedInReverse)) {
        list.insert(list.begin(), colocation);
      } else {
        insert_by_rank(list, *kind, *colocation);
      }
    }
  }
}

bool is_sparse(const Resource& collective) {
  const auto* bundle = collective.as<Bundle>();
  int places = bundle != nullptr ? bundle->max_replicas : collective.as<Clone>()->max_instances;
  for (const ScoreTable::Entry entry : collective.table) places -= entry.node.available() ? 1 : 0;
  return places < 0;
}

bool has_influence(const Colocation& colocation, const Resource& primary) {
  if (primary.release.has(Rule::kNoInfluence)) return true;
  const Resource& dependent = *colocation.dependent;
  // A bundle's connection does not move a healthy container.
  if (dependent.connection && dependent.replica != nullptr && !primary.failed &&
      primary.active_nodes.size() == 1 && !primary.release.has(Rule::kConnectionsPullContainers)) {
    return false;
  }
  return colocation.influence || primary.active_nodes.empty();
}

}  // namespace forebeat
