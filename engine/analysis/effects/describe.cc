// What an effect comes to, in words and node by node.

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/effects/places.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using enum Effect::Kind;

Places stranded_places(const Effect& effect) {
  return places_where(effect.after, std::not_fn(&Instance::working));
}

std::string describe_blocked(const Effect& effect) {
  if (const Places dead = places_where(effect.after, &Instance::unnoticed); !dead.empty()) {
    return concat({"down on ", list_text(dead), ", which the cluster does not act on"});
  }
  if (const Places stranded = stranded_places(effect); !stranded.empty()) {
    return concat({"blocked: cannot be recovered from ", list_text(stranded)});
  }
  if (effect.after.empty()) return "blocked: cannot start";
  return concat({"blocked: left as it is on ", list_text(effect.held_on)});
}

std::string describe_roles(const Effect& effect) {
  const Places after = places_where(effect.after, &Instance::works_promoted);
  const Places demoted = without(places_where(effect.before, &Instance::promoted), after);
  if (effect.promotions().empty()) {
    return concat(
        {"no longer promoted on ", list_text(demoted), after.empty() ? ", nor anywhere else" : ""});
  }
  return concat({"promoted on ", list_text(effect.promotions()),
                 demoted.empty() ? "" : " instead of ", list_text(demoted)});
}

std::string describe_kind(const Effect& effect) {
  const Places before = all_places(effect.before);
  const Places after = places_where(effect.after, &Instance::working);
  switch (effect.kind) {
    case kUntouched:
      return after.empty() ? "stays stopped" : concat({"stays on ", list_text(after)});
    case kReloaded:
      return concat({"reloaded on ", list_text(after)});
    case kStarted:
      return concat({"started on ",
                     list_text(without(after, places_where(effect.before, &Instance::working)))});
    case kDegraded:
      if (const Places gone = without(before, all_places(effect.after)); !gone.empty()) {
        return concat({"gone from ", list_text(gone), ", still on ", list_text(after)});
      }
      return concat({"still on ", list_text(after)});
    case kRestarted:
      return concat({"restarted on ", list_text(in_both(all_places(effect.interruptions), after))});
    case kMoved:
      return concat({effect.interrupted() || places_where(effect.before, &Instance::working).empty()
                         ? "moved"
                         : "migrated live",
                     " from ", list_text(without(before, after)), " to ",
                     list_text(without(after, before))});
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

// For a place where it is both before and after.
std::optional<NodeChange::Kind> change_in_place(const Effect& effect, const std::string& place) {
  using enum NodeChange::Kind;
  const auto count = [&](const Places& places) { return std::ranges::count(places, place); };
  const bool was_promoted = count(places_where(effect.before, &Instance::promoted)) > 0;
  const bool is_promoted = count(places_where(effect.after, &Instance::promoted)) > 0;
  const auto gain = count(all_places(effect.after)) - count(all_places(effect.before));
  if (count(stranded_places(effect)) + count(effect.held_on) > 0) return NodeChange::Kind::kBlocked;
  if (was_promoted != is_promoted) {
    return is_promoted ? NodeChange::Kind::kPromoted : NodeChange::Kind::kDemoted;
  }
  if (gain != 0) return gain > 0 ? kStarts : kStops;
  if (count(all_places(effect.interruptions)) > 0) return kRestarts;
  if (effect.kind == kReloaded) return kReloads;
  const bool revived = count(places_where(effect.before, &Instance::working)) == 0;
  return revived && effect.kind == kStarted ? std::optional(kStarts) : std::nullopt;
}

Places distinct_places(const std::vector<Instance>& instances) {
  Places places = all_places(instances);
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

}  // namespace

std::string_view effect_name(Effect::Kind kind) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"untouched", "reloaded", "started", "degraded", "restarted",
                                       "moved", "promoted", "demoted", "stopped", "blocked"});
  return kNames[static_cast<std::size_t>(kind)];
}

std::string describe(const Effect& effect) {
  if (const Places left = places_where(effect.after, &Instance::left_running); !left.empty()) {
    return concat({effect.kind == kBlocked ? "" : describe_kind(effect) + ", but ",
                   "left running on ", list_text(left)});
  }
  const Places stranded = stranded_places(effect);
  if (effect.kind == kBlocked || stranded.empty()) return describe_kind(effect);
  return concat({describe_kind(effect), ", but down on ", list_text(stranded)});
}

std::vector<NodeChange> changes_by_node(const Effect& effect) {
  using Kind = NodeChange::Kind;
  if (effect.kind == kUntouched) return {};
  const Places before = distinct_places(effect.before);
  const Places after = distinct_places(effect.after);
  std::vector<NodeChange> changes;
  const auto pair_up = [&](const Places& own, const Places& others, Kind paired, Kind alone) {
    for (std::size_t index = 0; index < own.size(); ++index) {
      const bool has_partner = index < others.size() && effect.kind != kStarted;
      changes.push_back(
          {own[index], has_partner ? paired : alone, has_partner ? others[index] : ""});
    }
  };
  pair_up(without(before, after), without(after, before), Kind::kLeaves, Kind::kStops);
  pair_up(without(after, before), without(before, after), Kind::kArrives, Kind::kStarts);
  for (const std::string& place : in_both(before, after)) {
    if (const auto kind = change_in_place(effect, place)) changes.push_back({place, *kind});
  }
  return changes;
}

}  // namespace forebeat::analysis
