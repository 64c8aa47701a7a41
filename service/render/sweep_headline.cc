#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/render/effect_summary.h"
#include "service/render/headlines.h"

namespace forebeat::service {
namespace {

using Names = std::vector<std::string>;

// What is wrong before anything fails.
std::vector<std::string> readiness_sentences(const analysis::Readiness& readiness) {
  std::vector<std::string> sentences;
  if (!readiness.has_quorum) sentences.emplace_back("The cluster has no quorum.");
  if (readiness.ending != world::Ending::kQuiet) {
    sentences.push_back(readiness.ending == world::Ending::kStuck
                            ? concat({"The cluster is stuck: ", readiness.ending_reason, "."})
                            : "The cluster does not settle.");
  }
  if (!readiness.active_twice.empty())
    sentences.push_back(clause_about(readiness.active_twice, "is", "are") + " active twice.");
  for (const std::string& clause : readiness.unproven.clauses()) sentences.push_back(clause + ".");
  if (!readiness.down.empty()) {
    sentences.push_back(clause_about(readiness.down, "is already down.", "are already down."));
  } else if (!readiness.serves_anything) {
    sentences.emplace_back("No service runs.");
  }
  if (!readiness.unpromoted.empty()) {
    sentences.push_back(clause_about(readiness.unpromoted, "has no primary.", "have no primary."));
  }
  if (!readiness.about_to_stop.empty()) {
    sentences.push_back(clause_about(readiness.about_to_stop, "goes", "go") +
                        " down at the next recheck.");
  }
  if (!readiness.fencing_enabled) {
    sentences.emplace_back("Fencing is disabled, so no loss of a node is safe.");
  }
  return sentences;
}

std::string harm_of(const analysis::Damage& damage) {
  if (!damage.split_brain.empty()) {
    return concat({"causes a split brain, with ", few_names(damage.split_brain), " active twice"});
  }
  Names left;
  if (!damage.lost.empty()) left.push_back(few_names(damage.lost) + " down");
  if (!damage.lost_promoted.empty())
    left.push_back(few_names(damage.lost_promoted) + " without a primary");
  if (left.empty()) {
    return damage.ending == world::Ending::kStuck ? "leaves the cluster stuck"
                                                  : "keeps the cluster from settling";
  }
  return concat({"leaves ", left.front(), left.size() > 1 ? ", and " + left.back() : ""});
}

std::string consequence_of(const analysis::Damage& damage) {
  if (damage.race_outcome.empty()) return harm_of(damage);
  return concat({"starts a fence race, which ", harm_of(damage), " if ", damage.race_outcome});
}

using Fatal = std::vector<const analysis::FatalFailure*>;

// The nodes or sites whose fate has the same consequence share a sentence, which begins with
// `verb`.
std::vector<std::string> fatal_sentences(std::string_view verb, const Fatal& fatal) {
  constexpr std::size_t kMostSentences = 2;
  const auto losing = [&](const Names& subjects) {
    return concat({verb, subjects.size() > 1 ? " any one of " : " ", few_names(subjects)});
  };
  std::vector<std::pair<std::string, Names>> groups;
  Names all;
  Names services;
  for (const analysis::FatalFailure* each : fatal) {
    const auto& [failure, damage] = *each;
    const std::string& subject = failure.site.empty() ? failure.nodes.front() : failure.site;
    std::string consequence = consequence_of(damage);
    auto group = std::ranges::find(groups, consequence, &std::pair<std::string, Names>::first);
    if (group == groups.end())
      group = groups.emplace(groups.end(), std::move(consequence), Names());
    group->second.push_back(subject);
    all.push_back(subject);
    services.insert(services.end(), damage.split_brain.begin(), damage.split_brain.end());
    services.insert(services.end(), damage.lost.begin(), damage.lost.end());
    services.insert(services.end(), damage.lost_promoted.begin(), damage.lost_promoted.end());
  }
  if (groups.size() > kMostSentences) {
    std::ranges::sort(services);
    services.erase(std::ranges::unique(services).begin(), services.end());
    return {concat({losing(all), " is fatal, with ", few_names(services), " at stake."})};
  }
  std::vector<std::string> sentences;
  sentences.reserve(groups.size());
  const bool tells_why = fatal.size() == 1 && !fatal.front()->damage.costs_a_service();
  const std::string why = tells_why ? ": " + fatal.front()->damage.ending_reason : "";
  for (const auto& [consequence, nodes] : groups) {
    sentences.push_back(concat({losing(nodes), " ", consequence, why, "."}));
  }
  return sentences;
}

std::string tally(const analysis::SweepVerdict& verdict) {
  const std::string tried =
      concat({"Of ", count_text(verdict.ranking.size(), "failure"), " tried, "});
  if (verdict.costly == 0) return tried + "none costs a service.";
  return concat({tried, std::to_string(verdict.costly), verdict.costly == 1 ? " costs" : " cost",
                 " a service or its promoted role."});
}

}  // namespace

SweepSentences sentences_of(const analysis::SweepVerdict& verdict) {
  using Kind = analysis::Failure::Kind;
  std::vector<analysis::FatalFailure> fatal = verdict.fatal;
  fatal.insert(fatal.end(), verdict.advisory.begin(), verdict.advisory.end());
  Fatal splits;
  Fatal losses;
  Fatal cuts;
  for (const analysis::FatalFailure& each : fatal) {
    const auto does_the_same = [&](const analysis::FatalFailure* loss) {
      return loss->failure.nodes == each.failure.nodes &&
             loss->damage.gravity() >= each.damage.gravity();
    };
    if (each.failure.kind == Kind::kNode || each.failure.kind == Kind::kSite) {
      losses.push_back(&each);
    } else if (!each.damage.split_brain.empty()) {
      splits.push_back(&each);
    } else if (std::ranges::none_of(losses, does_the_same)) {
      cuts.push_back(&each);
    }
  }
  std::vector<std::string> readiness = readiness_sentences(verdict.readiness);
  if (!verdict.hazards.empty())
    readiness.push_back(concat({"A failover may not work: ", verdict.hazards.front(), "."}));
  return {.readiness = std::move(readiness),
          .splits = fatal_sentences("Cutting off", splits),
          .losses = fatal_sentences("Losing", losses),
          .cuts = fatal_sentences("Cutting off", cuts)};
}

std::string headline_of(const analysis::SweepVerdict& verdict) {
  const analysis::Readiness& readiness = verdict.readiness;
  const SweepSentences parts = sentences_of(verdict);
  std::vector<std::string> sentences;
  for (const Names* part : {&parts.readiness, &parts.splits, &parts.losses, &parts.cuts}) {
    sentences.insert(sentences.end(), part->begin(), part->end());
  }
  if (verdict.passes()) sentences.emplace_back("Every service survives the loss of any one node.");
  // That nothing more is lost would be false comfort in a cluster that does not pass.
  if (verdict.passes() || verdict.costly > 0) sentences.push_back(tally(verdict));
  if (!readiness.in_maintenance.empty()) {
    sentences.push_back(clause_about(readiness.in_maintenance, "is", "are") +
                        " in maintenance or unmanaged.");
  }
  if (!readiness.disabled.empty()) {
    sentences.push_back(clause_about(readiness.disabled, "is disabled.", "are disabled."));
  }
  std::string line;
  for (const std::string& sentence : sentences) line += concat({line.empty() ? "" : " ", sentence});
  return verdict.passes() ? line + world::provisos_text(verdict.assumptions) : line;
}

}  // namespace forebeat::service
