#include "engine/analysis/effects/effects.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/analysis/effects/places.h"
#include "engine/base/text_map.h"

namespace forebeat::analysis {
namespace {

using enum Effect::Kind;

// It needed no stop, as after a reboot in maintenance. Among several instances, a start can be that
// of another.
bool is_started_afresh(const Effect& effect, const world::Activity& activity) {
  return effect.before.size() == 1 && effect.after.size() == 1 && effect.before[0].working &&
         activity.started_on.contains(effect.before[0].node);
}

void mark_interruptions(Effect& effect, const world::Activity& activity) {
  const Places left = without(places_where(effect.before, &Instance::working),
                              places_where(effect.after, &Instance::working));
  for (const Instance& instance : effect.before) {
    const bool vanished = std::ranges::count(left, instance.place()) > 0 &&
                          !activity.migrated_from.contains(instance.node);
    if (vanished || activity.interrupted_on.contains(instance.node) ||
        is_started_afresh(effect, activity)) {
      effect.interruptions.push_back(instance);
    }
  }
}

// Where it was, leaving out each failed instance that turned out to need no stop: as after a
// cleanup, it was not running there.
Places former_places(const Effect& effect, const world::Activity& activity) {
  return places_where(effect.before, [&](const Instance& instance) {
    const bool stayed = std::ranges::count(effect.after, instance.node, &Instance::node) > 0 &&
                        !activity.started_on.contains(instance.node);
    return instance.working || stayed || activity.interrupted_on.contains(instance.node) ||
           activity.migrated_from.contains(instance.node);
  });
}

Effect::Kind classify(const Effect& effect, const world::Activity& activity) {
  if (effect.after.empty()) return effect.before.empty() ? kUntouched : kStopped;
  const Places now = places_where(effect.after, &Instance::working);
  const bool primary_stranded = std::ranges::any_of(effect.after, &Instance::promoted) &&
                                std::ranges::none_of(effect.after, &Instance::works_promoted);
  if (now.empty() || primary_stranded) return kBlocked;
  if (places_where(effect.after, &Instance::works_promoted).size() <
      places_where(effect.before, &Instance::promoted).size()) {
    return kDemoted;
  }
  if (!effect.promotions().empty()) return kPromoted;
  const Places former = former_places(effect, activity);
  const bool gained = !without(now, former).empty();
  const bool left = !without(former, now).empty();
  if (gained && left) return kMoved;
  if (!in_both(all_places(effect.interruptions), now).empty()) return kRestarted;
  if (left || now.size() < effect.after.size()) return kDegraded;
  if (gained) return kStarted;
  return activity.reloaded ? kReloaded : kUntouched;
}

// By resource: the nodes on which the cluster wants to act on it and cannot. A start has none.
std::map<std::string_view, std::set<std::string_view>> blocked_resources(const world::Plan& plan) {
  std::unordered_multimap<std::string_view, std::string_view> by_instance;
  for (const Decision& decision : plan.blocked) {
    by_instance.emplace(decision.resource, decision.from.value_or(""));
  }
  std::map<std::string_view, std::set<std::string_view>> blocked;
  const auto note = [&](const ResourceStatus& instance, std::string_view id) {
    const auto [first, end] = by_instance.equal_range(instance.id);
    for (auto each = first; each != end; ++each) blocked[id].insert(each->second);
  };
  for (const ResourceStatus& outermost : plan.end.status->resources) {
    for_each_status(outermost, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      note(part, part.configured_id);
    });
    if (!outermost.bundle) continue;
    for (const BundleStatus::Replica& replica : outermost.bundle->replicas) {
      note(outermost.children[replica.container], outermost.id);
    }
  }
  return blocked;
}

void mark_blocked(const world::Plan& plan, std::vector<Effect>& effects) {
  if (plan.blocked.empty()) return;
  const auto blocked = blocked_resources(plan);
  for (Effect& effect : effects) {
    const auto found = blocked.find(effect.resource);
    if (found == blocked.end() || effect.kind == kStopped) continue;
    effect.held_on = places_where(effect.after, [&](const Instance& instance) {
      return instance.working && found->second.contains(instance.node);
    });
    const bool wholly = effect.held_on.size() == effect.after.size();
    const bool nothing_else = effect.kind == kUntouched && !effect.held_on.empty();
    if (wholly || nothing_else) effect.kind = kBlocked;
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
        effect.kind == kPromoted || std::ranges::any_of(effect.interruptions, &Instance::promoted);
    if (chosen_anew && !effect.lost && effect.kind != kBlocked &&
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

enum class Listing : std::uint8_t { kAll, kNotThoseAtRest };

// In the middle of a live migration, the scheduler counts a resource on both nodes.
void forget_migration_target(Effect& effect, const world::Activity& activity) {
  if (effect.before.size() != 2 || effect.after.size() != 1 || activity.migrated_from.empty() ||
      !activity.interrupted_on.empty() || effect.before[0].id != effect.before[1].id)
    return;
  std::erase_if(effect.before,
                [&](const Instance& each) { return each.node == effect.after[0].node; });
}

void judge(Effect& effect, const world::Activity& activity) {
  forget_migration_target(effect, activity);
  mark_interruptions(effect, activity);
  effect.kind = classify(effect, activity);
  effect.lost = !effect.before.empty() && std::ranges::none_of(effect.after, &Instance::working);
  effect.lost_promoted = std::ranges::any_of(effect.before, &Instance::promoted) &&
                         std::ranges::none_of(effect.after, &Instance::works_promoted);
}

std::vector<Effect> compare(const Snapshot& before, Snapshot after,
                            const world::Activities& activities, Listing listing) {
  std::vector<Effect> effects;
  const auto add = [&](const Snapshot::Resource& resource, std::span<const Instance> was,
                       std::vector<Instance> is) {
    const auto activity = activities.find(resource.id);
    const bool idle = activity == activities.end();
    const bool at_rest =
        idle && std::ranges::equal(was, is) && std::ranges::all_of(is, &Instance::working);
    if (at_rest && listing != Listing::kAll) return;
    Effect& effect = effects.emplace_back(Effect{.resource = resource.id,
                                                 .parent = std::string(resource.parent()),
                                                 .before = {was.begin(), was.end()},
                                                 .after = std::move(is),
                                                 .fence_device = resource.fence_device});
    const world::Activity none;
    if (!at_rest) judge(effect, idle ? none : activity->second);
  };
  TextMap<std::span<const Instance>> unmatched(before.resources.size());
  for (const Snapshot::Resource& resource : before.resources)
    unmatched.emplace(resource.id, resource.instances);
  for (Snapshot::Resource& resource : after.resources) {
    const auto match = unmatched.extract(resource.id);
    add(resource, match ? match.mapped() : std::span<const Instance>(),
        std::move(resource.instances));
  }
  for (const Snapshot::Resource& resource : before.resources) {
    if (unmatched.erase(resource.id) > 0) add(resource, resource.instances, {});
  }
  return effects;
}

std::vector<Effect> effects_in(const world::Plan& plan, const Snapshot& before, Listing listing) {
  std::vector<Effect> effects = compare(before, snapshot_of(plan.end), plan.activities, listing);
  mark_blocked(plan, effects);
  mark_promotion_dependents(plan.followers, effects);
  return effects;
}

}  // namespace

bool Effect::interrupts_service() const {
  return !fence_device && std::ranges::any_of(interruptions, &Instance::working);
}

bool Effect::changed() const {
  if (kind == kBlocked || kind == kDegraded) return interrupted() || before != after;
  return kind != kUntouched;
}

std::vector<std::string> Effect::promotions() const {
  return without(places_where(after, &Instance::works_promoted),
                 places_where(before, &Instance::promoted));
}

std::vector<Effect> effects_between(const Snapshot& before, Snapshot after,
                                    const world::Activities& activities) {
  return compare(before, std::move(after), activities, Listing::kAll);
}

std::vector<Effect> effects_of(const world::Plan& plan) {
  return effects_of(plan, snapshot_of(*plan.before));
}

std::vector<Effect> effects_of(const world::Plan& plan, const Snapshot& before) {
  return effects_in(plan, before, Listing::kAll);
}

std::vector<Effect> changed_effects_of(const world::Plan& plan, const Snapshot& before) {
  std::vector<Effect> effects = effects_in(plan, before, Listing::kNotThoseAtRest);
  std::erase_if(effects, std::not_fn(&Effect::changed));
  return effects;
}

}  // namespace forebeat::analysis
