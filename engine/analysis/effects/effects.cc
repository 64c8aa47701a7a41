#include "engine/analysis/effects/effects.h"

#include <algorithm>
#include <array>
#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using enum Effect::Kind;
using Places = std::vector<std::string>;

Places places_of(const std::vector<Instance>& instances,
                 const std::function<bool(const Instance&)>& test = {}) {
  Places places;
  for (const Instance& instance : instances) {
    if (!test || test(instance)) places.emplace_back(instance.place());
  }
  return places;
}

bool is_promoted(const Instance& instance) { return instance.role == Role::kPromoted; }
bool works(const Instance& instance) { return instance.working; }

// A place that is listed twice counts twice.
Places without(const Places& places, const Places& others) {
  std::unordered_multiset<std::string_view> left(others.begin(), others.end());
  Places rest;
  for (const std::string& place : places) {
    const auto found = left.find(place);
    if (found == left.end()) {
      rest.push_back(place);
    } else {
      left.erase(found);
    }
  }
  return rest;
}

void mark_interruptions(Effect& effect, const world::Activity& activity) {
  const Places left = without(places_of(effect.before, works), places_of(effect.after, works));
  for (const Instance& instance : effect.before) {
    const bool vanished = std::ranges::count(left, instance.place()) > 0 &&
                          !activity.migrated_from.contains(instance.node);
    if (vanished || activity.interrupted_on.contains(instance.node))
      effect.interruptions.push_back(instance);
  }
}

// Where it was interrupted and is again.
Places restarted_at(const Effect& effect) {
  const Places interrupted = places_of(effect.interruptions);
  return without(interrupted, without(interrupted, places_of(effect.after)));
}

Effect::Kind classify(const Effect& effect, const world::Activity& activity) {
  if (!effect.before.empty() && effect.after.empty()) return kStopped;
  if (!std::ranges::all_of(effect.after, works)) return kBlocked;
  const Places promoted_before = places_of(effect.before, is_promoted);
  const Places promoted_after = places_of(effect.after, is_promoted);
  if (promoted_after.size() < promoted_before.size()) return kDemoted;
  if (!without(promoted_after, promoted_before).empty()) return kPromoted;
  const bool gained = !without(places_of(effect.after), places_of(effect.before)).empty();
  const bool left = !without(places_of(effect.before), places_of(effect.after)).empty();
  if (gained && left) return kMoved;
  if (!restarted_at(effect).empty()) return kRestarted;
  if (left) return kDegraded;
  if (gained) return kStarted;
  return activity.reloaded ? kReloaded : kUntouched;
}

void mark_blocked(const world::Plan& plan, std::vector<Effect>& effects) {
  if (plan.blocked.empty()) return;
  std::unordered_set<std::string_view> instances;
  for (const Decision& decision : plan.blocked) instances.insert(decision.resource);
  std::unordered_set<std::string_view> resources;
  for (const ResourceStatus& outermost : plan.end.status->resources) {
    for_each_status(outermost, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      if (instances.contains(part.id)) resources.insert(part.configured_id);
    });
    if (!outermost.bundle) continue;
    for (const BundleStatus::Replica& replica : outermost.bundle->replicas) {
      if (instances.contains(outermost.children[replica.container].id))
        resources.insert(outermost.id);
    }
  }
  for (Effect& effect : effects) {
    if (effect.kind != kStopped && resources.contains(effect.resource)) effect.kind = kBlocked;
  }
}

// Marks the changes of promoted instances, and what constraints make follow from them.
void mark_promotion_dependents(const world::Followers& followers, std::vector<Effect>& effects) {
  const auto family = [](const Effect& effect) -> std::string_view {
    return effect.parent.empty() ? effect.resource : effect.parent;
  };
  std::vector<std::string_view> reached;
  std::unordered_set<std::string_view> seen;
  for (const Effect& effect : effects) {
    const bool chosen_anew =
        effect.kind == kPromoted || std::ranges::any_of(effect.interruptions, is_promoted);
    if (chosen_anew && std::ranges::any_of(effect.after, works) && effect.kind != kBlocked &&
        seen.insert(family(effect)).second) {
      reached.push_back(family(effect));
    }
  }
  for (std::size_t place = 0; place < reached.size(); ++place) {
    const auto found = followers.find(reached[place]);
    if (found == followers.end()) continue;
    for (const std::string& follower : found->second) {
      if (seen.insert(follower).second) reached.push_back(follower);
    }
  }
  for (Effect& effect : effects) {
    effect.rests_on_promotion_scores = effect.kind != kUntouched && seen.contains(family(effect));
  }
}

std::string from_to(std::string_view verb, const Places& from, const Places& to) {
  return concat({verb, " from ", list_text(from), " to ", list_text(to)});
}

std::string describe_blocked(const Effect& effect) {
  const Places stranded =
      places_of(effect.after, [](const Instance& each) { return !each.working; });
  if (!stranded.empty()) return concat({"blocked: cannot be recovered from ", list_text(stranded)});
  if (effect.after.empty()) return "blocked: cannot start";
  return concat({"blocked: left as it is on ", list_text(places_of(effect.after))});
}

std::string describe_roles(const Effect& effect) {
  const Places before = places_of(effect.before, is_promoted);
  const Places after = places_of(effect.after, is_promoted);
  const Places demoted = without(before, after);
  if (effect.kind == kDemoted) {
    return concat(
        {"no longer promoted on ", list_text(demoted), after.empty() ? ", nor anywhere else" : ""});
  }
  return concat({"promoted on ", list_text(without(after, before)),
                 demoted.empty() ? "" : " instead of ", list_text(demoted)});
}

}  // namespace

std::string_view effect_name(Effect::Kind kind) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"untouched", "reloaded", "started", "degraded", "restarted",
                                       "moved", "promoted", "demoted", "stopped", "blocked"});
  return kNames[static_cast<std::size_t>(kind)];
}

std::string describe(const Effect& effect) {
  const Places before = places_of(effect.before);
  const Places after = places_of(effect.after);
  switch (effect.kind) {
    case kUntouched:
      return after.empty() ? "stays stopped" : concat({"stays on ", list_text(after)});
    case kReloaded:
      return concat({"reloaded on ", list_text(after)});
    case kStarted:
      return concat({"started on ", list_text(without(after, before))});
    case kDegraded:
      return concat(
          {"gone from ", list_text(without(before, after)), ", still on ", list_text(after)});
    case kRestarted:
      return concat({"restarted on ", list_text(restarted_at(effect))});
    case kMoved:
      return from_to(effect.interrupted() ? "moved" : "migrated live", without(before, after),
                     without(after, before));
    case kPromoted:
    case kDemoted:
      return describe_roles(effect);
    case kStopped:
      return concat({"stopped, was on ", list_text(before)});
    case kBlocked:
      break;
  }
  return describe_blocked(effect);
}

std::vector<Effect> effects_between(Snapshot before, Snapshot after,
                                    const world::Activities& activities) {
  std::vector<Effect> effects;
  std::unordered_map<std::string_view, std::size_t> places;
  const auto effect_for = [&](const Snapshot::Resource& resource) -> Effect& {
    const auto [found, is_new] = places.emplace(resource.id, effects.size());
    if (!is_new) return effects[found->second];
    return effects.emplace_back(Effect{.resource = resource.id,
                                       .parent = std::string(resource.parent()),
                                       .fence_device = resource.fence_device});
  };
  for (Snapshot::Resource& resource : after.resources) {
    effect_for(resource).after = std::move(resource.instances);
  }
  for (Snapshot::Resource& resource : before.resources) {
    effect_for(resource).before = std::move(resource.instances);
  }

  const world::Activity none;
  for (Effect& effect : effects) {
    const auto found = activities.find(effect.resource);
    const world::Activity& activity = found != activities.end() ? found->second : none;
    mark_interruptions(effect, activity);
    effect.kind = classify(effect, activity);
    effect.lost = !effect.before.empty() && std::ranges::none_of(effect.after, works);
    effect.lost_promoted = std::ranges::any_of(effect.before, is_promoted) &&
                           std::ranges::none_of(effect.after, &Instance::works_promoted);
  }
  return effects;
}

std::vector<Effect> effects_of(const world::Plan& plan) {
  std::vector<Effect> effects = effects_between(
      snapshot_of(*plan.before), snapshot_of(plan.end.whole_status()), plan.activities);
  mark_blocked(plan, effects);
  mark_promotion_dependents(plan.followers, effects);
  return effects;
}

}  // namespace forebeat::analysis
