#include "service/render/effect_summary.h"

#include <algorithm>
#include <array>
#include <set>

#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::service {
namespace {

using analysis::Effect;
using analysis::Instance;
using enum Effect::Kind;

template <Effect::Kind kKind>
bool is(const Effect& effect) {
  return effect.kind == kKind;
}

bool dies_unnoticed(const Effect& effect) {
  return effect.kind == kBlocked && std::ranges::any_of(effect.after, &Instance::unnoticed);
}
bool still_runs(const Effect& effect) {
  return std::ranges::any_of(effect.after, &Instance::working);
}
bool is_down_unnoticed(const Effect& effect) {
  return dies_unnoticed(effect) && !still_runs(effect);
}
bool is_blocked(const Effect& effect) {
  return effect.kind == kBlocked && !still_runs(effect) && !dies_unnoticed(effect);
}
bool loses_primary(const Effect& effect) { return effect.lost_promoted && still_runs(effect); }
bool is_held(const Effect& effect) {
  return effect.kind == kBlocked && still_runs(effect) && !effect.lost_promoted;
}
bool has_fewer_primaries(const Effect& effect) {
  return effect.kind == kDemoted && !effect.lost_promoted;
}
bool is_promoted(const Effect& effect) { return !effect.promotions().empty(); }

struct Wording {
  bool (*applies)(const Effect&);
  std::string_view one;
  std::string_view several;
  std::string_view preposition;  // Before the one new place, if there is just one.
};

constexpr auto kWordings = std::to_array<Wording>({
    {is_down_unnoticed, "is down and is not recovered", "are down and are not recovered"},
    {is_blocked, "is blocked", "are blocked"},
    {is<kStopped>, "stops", "stop"},
    {loses_primary, "is left without a primary", "are left without a primary"},
    {has_fewer_primaries, "has fewer primaries", "have fewer primaries"},
    {is_held, "still runs but is blocked", "still run but are blocked"},
    {is_promoted, "is promoted", "are promoted", " on "},
    {is<kMoved>, "moves", "move", " to "},
    {is<kRestarted>, "restarts", "restart"},
    {is<kDegraded>, "has fewer instances", "have fewer instances"},
    {is<kStarted>, "starts", "start", " on "},
    {is<kReloaded>, "reloads", "reload"},
});

void add_new_places(const Wording& wording, const Effect& effect, std::set<std::string>& places) {
  if (wording.applies == is_promoted) {
    for (const std::string& place : effect.promotions()) places.insert(place);
    return;
  }
  for (const Instance& instance : effect.after) {
    const bool was_there = std::ranges::any_of(effect.before, [&](const Instance& other) {
      return other.working && other.place() == instance.place();
    });
    if (!was_there) places.insert(instance.place());
  }
}

}  // namespace

std::vector<std::string> effect_clauses(std::span<const Effect> effects) {
  std::vector<std::string> clauses;
  for (const Wording& wording : kWordings) {
    std::vector<const Effect*> alike;
    for (const Effect& effect : effects) {
      if (effect.kind != kUntouched && wording.applies(effect)) alike.push_back(&effect);
    }
    if (alike.empty()) continue;
    // Where names are cut, it is not the services that go.
    if (alike.size() > kFewNames) std::ranges::stable_sort(alike, {}, &Effect::fence_device);
    std::vector<std::string> names;
    std::set<std::string> places;
    for (const Effect* effect : alike) {
      names.push_back(effect->resource);
      if (!wording.preposition.empty()) add_new_places(wording, *effect, places);
    }
    clauses.push_back(clause_about(names, wording.one, wording.several));
    if (places.size() == 1) clauses.back() += concat({wording.preposition, *places.begin()});
  }
  return clauses;
}

std::string sentence_of(std::span<const std::string> clauses) {
  std::string sentence;
  for (const std::string& clause : clauses) {
    sentence += concat({sentence.empty() ? "" : "; ", clause});
  }
  return sentence + ".";
}

}  // namespace forebeat::service
