#include "service/render/effect_summary.h"

#include <array>

#include "engine/base/words.h"

namespace forebeat::service {
namespace {

struct Wording {
  analysis::Effect::Kind kind;
  std::string_view one;
  std::string_view several;
};

constexpr auto kWordings = std::to_array<Wording>({
    {analysis::Effect::Kind::kBlocked, "is blocked", "are blocked"},
    {analysis::Effect::Kind::kStopped, "stops", "stop"},
    {analysis::Effect::Kind::kDemoted, "is demoted", "are demoted"},
    {analysis::Effect::Kind::kPromoted, "is promoted", "are promoted"},
    {analysis::Effect::Kind::kMoved, "moves", "move"},
    {analysis::Effect::Kind::kRestarted, "restarts", "restart"},
    {analysis::Effect::Kind::kDegraded, "has fewer instances", "have fewer instances"},
    {analysis::Effect::Kind::kStarted, "starts", "start"},
    {analysis::Effect::Kind::kReloaded, "reloads", "reload"},
});

// " on node2", if all the effects have the same one new place.
std::string destination_of(const std::vector<const analysis::Effect*>& effects) {
  std::string_view destination;
  for (const analysis::Effect* effect : effects) {
    for (const analysis::Instance& instance : effect->after) {
      if (effect->kind == analysis::Effect::Kind::kPromoted && instance.role != Role::kPromoted)
        continue;
      if (!destination.empty() && destination != instance.place()) return {};
      destination = instance.place();
    }
  }
  const analysis::Effect::Kind kind = effects.front()->kind;
  if (kind == analysis::Effect::Kind::kMoved) return concat({" to ", destination});
  const bool arrives =
      kind == analysis::Effect::Kind::kPromoted || kind == analysis::Effect::Kind::kStarted;
  return arrives ? concat({" on ", destination}) : "";
}

}  // namespace

std::string clause_about(std::span<const std::string> names, std::string_view one,
                         std::string_view several) {
  constexpr std::size_t kMostNames = 4;
  return concat({list_text(names, kMostNames), " ", names.size() == 1 ? one : several});
}

std::vector<std::string> effect_clauses(std::span<const analysis::Effect> effects) {
  std::vector<std::string> clauses;
  for (const Wording& wording : kWordings) {
    std::vector<const analysis::Effect*> alike;
    std::vector<std::string> names;
    for (const analysis::Effect& effect : effects) {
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

}  // namespace forebeat::service
