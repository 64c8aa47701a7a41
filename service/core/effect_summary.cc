#include "service/core/effect_summary.h"

#include <array>

#include "engine/analysis/words.h"

namespace forebeat {
namespace {

struct Wording {
  Effect::Kind kind;
  std::string_view one;
  std::string_view several;
};

constexpr auto kWordings = std::to_array<Wording>({
    {Effect::Kind::kBlocked, "is blocked", "are blocked"},
    {Effect::Kind::kStopped, "stops", "stop"},
    {Effect::Kind::kDemoted, "is demoted", "are demoted"},
    {Effect::Kind::kPromoted, "is promoted", "are promoted"},
    {Effect::Kind::kMoved, "moves", "move"},
    {Effect::Kind::kRestarted, "restarts", "restart"},
    {Effect::Kind::kDegraded, "has fewer instances", "have fewer instances"},
    {Effect::Kind::kStarted, "starts", "start"},
    {Effect::Kind::kReloaded, "reloads", "reload"},
});

// " on node2", if all the effects have the same one new place.
std::string destination_of(const std::vector<const Effect*>& effects) {
  std::string_view destination;
  for (const Effect* effect : effects) {
    for (const Instance& instance : effect->after) {
      if (effect->kind == Effect::Kind::kPromoted && instance.role != Role::kPromoted) continue;
      if (!destination.empty() && destination != instance.place()) return {};
      destination = instance.place();
    }
  }
  const Effect::Kind kind = effects.front()->kind;
  if (kind == Effect::Kind::kMoved) return concat({" to ", destination});
  const bool arrives = kind == Effect::Kind::kPromoted || kind == Effect::Kind::kStarted;
  return arrives ? concat({" on ", destination}) : "";
}

}  // namespace

std::string clause_about(std::span<const std::string> names, std::string_view one,
                         std::string_view several) {
  constexpr std::size_t kMostNames = 4;
  return concat({list_text(names, kMostNames), " ", names.size() == 1 ? one : several});
}

std::vector<std::string> effect_clauses(std::span<const Effect> effects) {
  std::vector<std::string> clauses;
  for (const Wording& wording : kWordings) {
    std::vector<const Effect*> alike;
    std::vector<std::string> names;
    for (const Effect& effect : effects) {
      if (effect.kind != wording.kind) continue;
      alike.push_back(&effect);
      names.push_back(effect.resource);
    }
    if (alike.empty()) continue;
    clauses.push_back(clause_about(names, wording.one, wording.several) + destination_of(alike));
  }
  return clauses;
}

std::string sentence_of(std::span<const std::string> clauses) {
  std::string sentence;
  for (const std::string& clause : clauses)
    sentence += concat({sentence.empty() ? "" : "; ", clause});
  return sentence + ".";
}

}  // namespace forebeat
