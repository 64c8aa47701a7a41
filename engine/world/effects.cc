#include "engine/world/effects.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/census.h"

namespace forebeat::world {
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
bool works_promoted(const Instance& instance) { return works(instance) && is_promoted(instance); }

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

void mark_interruptions(Effect& effect, const Treatment& treatment) {
  const Places left = without(places_of(effect.before, works), places_of(effect.after, works));
  for (Instance& instance : effect.before) {
    const bool vanished = std::ranges::count(left, instance.place()) > 0 &&
                          !treatment.migrated_from.contains(instance.node);
    instance.interrupted = vanished || treatment.interrupted_on.contains(instance.node);
    effect.interrupted |= instance.interrupted;
  }
}

// Where it was interrupted and is again.
Places restarted_at(const Effect& effect) {
  const Places interrupted = places_of(effect.before, &Instance::interrupted);
  return without(interrupted, without(interrupted, places_of(effect.after)));
}

Effect::Kind classify(const Effect& effect, const Treatment& treatment, bool blocked) {
  if (!effect.before.empty() && effect.after.empty()) return kStopped;
  if (blocked || !std::ranges::all_of(effect.after, works)) return kBlocked;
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
  return treatment.reloaded ? kReloaded : kUntouched;
}

// Whether what passed the test before has no working counterpart now.
bool has_lost(const Effect& effect, const std::function<bool(const Instance&)>& had,
              const std::function<bool(const Instance&)>& has) {
  return std::ranges::any_of(effect.before, had) && std::ranges::none_of(effect.after, has);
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
      return from_to(effect.interrupted ? "moved" : "migrated live", without(before, after),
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

std::string_view effect_id(const Resource& primitive) {
  const Replica* replica = primitive.replica;
  if (replica == nullptr || replica->instance == &primitive) return primitive.configured_id();
  return replica->container == &primitive ? primitive.parent->id : "";
}

std::vector<Effect> net_effects(const ClusterStatus& before, const ClusterStatus& after,
                                const Treatments& treatments, std::span<const Decision> blocked) {
  std::vector<Effect> effects;
  std::unordered_map<std::string_view, std::size_t> places;
  const auto effect_for = [&](const Presence& presence) -> Effect& {
    const auto [found, is_new] = places.emplace(presence.resource, effects.size());
    if (!is_new) return effects[found->second];
    return effects.emplace_back(Effect{.resource = std::string(presence.resource),
                                       .parent = std::string(presence.parent),
                                       .fence_device = presence.fence_device});
  };
  std::unordered_set<std::string_view> blocked_instances;
  for (const Decision& decision : blocked) blocked_instances.insert(decision.resource);
  std::unordered_set<std::string> blocked_resources;
  for (Presence& presence : take_census(after)) {
    const auto is_blocked = [&](std::string_view id) { return blocked_instances.contains(id); };
    if (std::ranges::any_of(presence.instance_ids, is_blocked)) {
      blocked_resources.emplace(presence.resource);
    }
    effect_for(presence).after = std::move(presence.instances);
  }
  for (Presence& presence : take_census(before)) {
    effect_for(presence).before = std::move(presence.instances);
  }

  const Treatment none;
  for (Effect& effect : effects) {
    const auto found = treatments.find(effect.resource);
    const Treatment& treatment = found != treatments.end() ? found->second : none;
    mark_interruptions(effect, treatment);
    effect.kind = classify(effect, treatment, blocked_resources.contains(effect.resource));
    effect.lost = has_lost(effect, [](const Instance& /*any*/) { return true; }, works);
    effect.lost_promoted = has_lost(effect, is_promoted, works_promoted);
  }
  return effects;
}

void mark_promotion_dependents(const WorkingSet& scheduled, std::vector<Effect>& effects) {
  const auto family = [](const Effect& effect) -> std::string_view {
    return effect.parent.empty() ? effect.resource : effect.parent;
  };
  std::vector<std::string_view> reached;
  std::unordered_set<std::string_view> seen;
  for (const Effect& effect : effects) {
    const auto unseated = [](const Instance& each) {
      return is_promoted(each) && each.interrupted;
    };
    const bool chosen_anew =
        effect.kind == kPromoted || std::ranges::any_of(effect.before, unseated);
    if (chosen_anew && std::ranges::any_of(effect.after, works) && effect.kind != kBlocked &&
        seen.insert(family(effect)).second) {
      reached.push_back(family(effect));
    }
  }
  if (reached.empty()) return;

  std::unordered_map<std::string_view, std::vector<std::string_view>> followers;
  for (const Colocation& colocation : scheduled.colocations) {
    followers[outermost(*colocation.primary).id].push_back(outermost(*colocation.dependent).id);
  }
  for (const OrderingRecord& order : scheduled.transition.records()) {
    const bool brings_up = order.then.task() == Task::kStart || order.then.task() == Task::kPromote;
    if (!order.constraint || !brings_up || !order.first.resource || !order.then.resource) continue;
    followers[outermost(*order.first.resource).id].push_back(outermost(*order.then.resource).id);
  }
  for (std::size_t place = 0; place < reached.size(); ++place) {
    for (const std::string_view follower : followers[reached[place]]) {
      if (seen.insert(follower).second) reached.push_back(follower);
    }
  }
  for (Effect& effect : effects) {
    effect.rests_on_promotion_scores = effect.kind != kUntouched && seen.contains(family(effect));
  }
}

}  // namespace forebeat::world
