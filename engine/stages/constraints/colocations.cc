#include "engine/stages/constraints/colocations.h"

#include <algorithm>
#include <span>
#include <vector>

#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"

namespace forebeat {
namespace {

using Ids = std::span<const std::string_view>;

std::vector<Task> tasks_leaving(Role role) {
  if (role == Role::kPromoted) return {Task::kDemote};
  if (role == Role::kUnpromoted) return {Task::kStop, Task::kPromote};
  return {Task::kStop};
}

std::vector<Task> tasks_entering(Role role) {
  if (role == Role::kPromoted) return {Task::kPromote};
  if (role == Role::kUnpromoted) return {Task::kStart, Task::kDemote};
  return {Task::kStart};
}

bool is_sequential(const ResourceSet& set) { return !is_false(set.attribute("sequential")); }

struct End {
  Resource* resource = nullptr;
  MaybeText role;
};

class ColocationReader {
 public:
  ColocationReader(WorkingSet& cluster, References& references, const Element& constraint)
      : cluster_(cluster), references_(references), constraint_(constraint) {}

  void read() {
    const auto sets = references_.sets_of(
        constraint_, {{"rsc", "rsc-role", "role"}, {"with-rsc", "with-rsc-role", "role"}});
    if (!sets) return;
    const auto is_tag = [](const ResourceSet& set) { return set.implied.contains("sequential"); };
    if (std::ranges::count_if(*sets, is_tag) > 1) {
      references_.reject(constraint_, "tags-on-both-sides", "has a tag or template on both sides");
      return;
    }
    const auto score = references_.score(constraint_, constraint_.attribute("score").value_or("0"));
    if (!score) return;
    if (sets->empty()) read_simple(*score);
    const ResourceSet* previous = nullptr;
    for (const ResourceSet& set : *sets) {
      if (!set.attribute("id")) {
        references_.reject(constraint_, "unnamed-set", "has a set without an id");
        continue;
      }
      colocate_within(set, *score);
      if (previous != nullptr) colocate_between(*previous, set, *score);
      previous = &set;
    }
  }

 private:
  End end(MaybeText id, MaybeText role) { return {references_.require(constraint_, id), role}; }

  void read_simple(Score score) {
    const End dependent = end(constraint_.attribute("rsc"), constraint_.attribute("rsc-role"));
    const End primary =
        end(constraint_.attribute("with-rsc"), constraint_.attribute("with-rsc-role"));
    if (dependent.resource == nullptr || primary.resource == nullptr) return;
    node_attribute_ = constraint_.attribute("node-attribute").value_or(node_attribute_);
    colocate(dependent, primary, score, *dependent.resource);
  }

  void colocate_within(const ResourceSet& set, Score constraint_score) {
    const MaybeText own_score = set.attribute("score");
    const Score score =
        own_score ? references_.score(constraint_, *own_score).value_or(0) : constraint_score;
    if (score == 0 || !is_sequential(set)) return;
    const bool like_group =
        equals_ignoring_case(set.attribute("ordering").value_or("group"), "group");
    End previous;
    for (const std::string_view id : set.members) {
      const End member = end(id, set.attribute("role"));
      if (member.resource == nullptr) return;
      if (score < 0) {
        if (!keep_from_earlier(member, set, score)) return;
      } else if (previous.resource != nullptr) {
        const End& dependent = like_group ? member : previous;
        const End& influencer = cluster_.release.has(Rule::kColocationSets) ? dependent : member;
        colocate(dependent, like_group ? previous : member, score, *influencer.resource);
      }
      previous = member;
    }
  }

  // As in Pacemaker, a member that was named by its history name does not recognise itself.
  bool keep_from_earlier(const End& member, const ResourceSet& set, Score score) {
    for (const std::string_view id : set.members) {
      if (equals_ignoring_case(member.resource->id, id)) break;
      const End other = end(id, member.role);
      if (other.resource == nullptr) return false;
      colocate(member, other, score, *member.resource);
    }
    return true;
  }

  void colocate_between(const ResourceSet& earlier, const ResourceSet& later, Score score) {
    if (score == 0 || earlier.members.empty() || later.members.empty()) return;
    const Ids dependents = is_sequential(earlier) ? Ids(earlier.members).first(1) : earlier.members;
    const Ids primaries = is_sequential(later) ? Ids(later.members).last(1) : later.members;
    const bool gives_up = cluster_.release.has(Rule::kColocationSets);
    for (const std::string_view dependent_id : dependents) {
      const End dependent = end(dependent_id, earlier.attribute("role"));
      if (dependent.resource == nullptr && gives_up) return;
      if (dependent.resource == nullptr) continue;
      for (const std::string_view primary_id : primaries) {
        const End primary = end(primary_id, later.attribute("role"));
        if (primary.resource == nullptr && gives_up) return;
        if (primary.resource != nullptr) colocate(dependent, primary, score, *dependent.resource);
      }
    }
  }

  // `influencer` supplies the influence if the constraint does not.
  void colocate(const End& dependent, const End& primary, Score score, const Resource& influencer) {
    const std::optional<Role> dependent_role = references_.role(constraint_, dependent.role);
    const std::optional<Role> primary_role = references_.role(constraint_, primary.role);
    if (!dependent_role || !primary_role) return;
    const MaybeText influence = constraint_.attribute("influence");
    if (influence && !parse_boolean(influence)) {
      references_.reject(constraint_, "invalid-influence", "has an influence that is no boolean");
    }
    add_colocation(cluster_, {.dependent = dependent.resource,
                              .primary = primary.resource,
                              .score = score,
                              .dependent_role = *dependent_role,
                              .primary_role = *primary_role,
                              .node_attribute = node_attribute_,
                              .influence = parse_boolean(influence).value_or(influencer.critical),
                              .constraint = &constraint_});
    if (score > -kInfinity) return;
    order_handover(*dependent.resource, *dependent_role, *primary.resource, *primary_role);
    order_handover(*primary.resource, *primary_role, *dependent.resource, *dependent_role);
  }

  // For a mandatory anti-colocation: one resource must have left a node before the other comes
  // there.
  void order_handover(Resource& leaving, Role old_role, Resource& entering, Role new_role) {
    for (const Task leave : tasks_leaving(old_role)) {
      for (const Task enter : tasks_entering(new_role)) {
        cluster_.transition.record({leaving, leave}, {entering, enter}, Trait::kSameNodeIfRequired,
                                   &constraint_);
      }
    }
  }

  WorkingSet& cluster_;
  References& references_;
  const Element& constraint_;
  std::string_view node_attribute_ = "#uname";
};

}  // namespace

void read_colocation(WorkingSet& cluster, References& references, const Element& constraint) {
  ColocationReader(cluster, references, constraint).read();
}

}  // namespace forebeat
