#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/constraints/implied.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

void order_with_group(Transition& plan, Resource& group, Resource& member) {
  const bool leads = group.as<Group>()->ordered && &member == group.children.front();
  const Traits down = leads ? kThenPutsFirstInGraph | kPlain : kThenPutsFirstInGraph;
  const Traits done = leads ? kFirstRequiresThen : kFirstPutsThenInGraph;
  if (top(group).promotable) {
    plan.record({group, kDemote}, {member, kDemote}, down);
    plan.record({member, kDemote}, {group, kDemoted}, done);
    plan.record({member, kPromote}, {group, kPromoted},
                kFirstMustBeRunnable | kFirstRequiresThen | kFirstPutsThenInGraph);
    plan.record({group, kPromote}, {member, kPromote}, kThenPutsFirstInGraph);
  }
  plan.record({group, kStop}, {member, kStop}, down);
  plan.record({member, kStop}, {group, kStopped}, done);
  plan.record({group, kStart}, {member, kStart}, kThenPutsFirstInGraph);
  plan.record({member, kStart}, {group, kRunning},
              kFirstMustBeRunnable | kFirstRequiresThen | kFirstPutsThenInGraph);
}

// In an unordered group each member depends on the group itself. Pacemaker drops an ordering that
// has a trait in common with an earlier one on the same two actions, and order_with_group() has
// recorded such a one. So these matter only when a later ordering has since created a placeholder
// for one of the two actions.
void order_unordered_member(Transition& plan, Resource& group, Resource& member) {
  constexpr Traits kTraits = kFirstRequiresThen | kFirstMustBeRunnable | kThenPutsFirstInGraph;
  plan.record({group, kStart}, {member, kStart}, kTraits);
  if (top(group).promotable) plan.record({group, kPromote}, {member, kPromote}, kTraits);
}

void order_last_member(Transition& plan, Resource& group) {
  Resource& last = *group.children.back();
  for (const Task task : {kStop, kDemote}) {
    if (task == kDemote && !top(group).promotable) break;
    plan.record({group, task}, {last, task}, kFirstRequiresThen);
    plan.record({last, task}, {group, completion_of(task)}, kPlain);
  }
}

// `last_active` is the nearest earlier member that is active, if any.
void order_with_previous(Transition& plan, Resource& member, Resource& previous,
                         Resource* last_active) {
  const bool after_gap = !member.active_nodes.empty() && previous.active_nodes.empty();
  plan.record({previous, kStart}, {member, kStart}, kFirstRequiresThen | kFirstMustBeRunnable);
  plan.record({member, kStop}, {previous, kStop}, kPlain | kRestart);
  if (after_gap && !member.release.has(Rule::kNoStopBeforeEarlierStart))
    plan.record({member, kStop}, {previous, kStart}, kThenRequiresFirst | kFirstMustBeRunnable);
  if (top(member).promotable) {
    plan.record({previous, kPromote}, {member, kPromote},
                kFirstRequiresThen | kFirstMustBeRunnable);
    plan.record({member, kDemote}, {previous, kDemote}, kPlain);
  }
  if (after_gap && last_active != nullptr)
    plan.record({member, kStop}, {*last_active, kStop}, kPlain);
}

}  // namespace

void imply_for_group(WorkingSet& cluster, Resource& group) {
  Transition& plan = cluster.transition;
  plan.record({group, kStop}, {group, kStopped}, kFirstMustBeRunnable);
  plan.record({group, kStopped}, {group, kStart}, kPlain);
  plan.record({group, kStart}, {group, kRunning}, kFirstMustBeRunnable);

  const auto [ordered, colocated] = *group.as<Group>();
  Resource* previous = nullptr;
  Resource* last_active = nullptr;
  for (Resource* member : group.children) {
    imply_for_primitive(cluster, *member);
    if (colocated && previous != nullptr) {
      add_colocation(cluster, {.dependent = member,
                               .primary = previous,
                               .score = kInfinity,
                               .influence = member->critical});
    }
    order_with_group(plan, group, *member);
    if (!ordered) order_unordered_member(plan, group, *member);
    if (ordered && previous != nullptr) order_with_previous(plan, *member, *previous, last_active);
    previous = member;
    if (!member->active_nodes.empty()) last_active = member;
  }
  if (ordered && cluster.release.has(Rule::kLastMemberStop)) order_last_member(plan, group);
}

}  // namespace forebeat
