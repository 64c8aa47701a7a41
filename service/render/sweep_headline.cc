#include <algorithm>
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
  if (!readiness.down.empty()) {
    sentences.push_back(clause_about(readiness.down, "is already down.", "are already down."));
  } else if (!readiness.serves_anything) {
    sentences.emplace_back("No service runs.");
  }
  if (!readiness.unpromoted.empty()) {
    sentences.push_back(clause_about(readiness.unpromoted, "has no primary.", "have no primary."));
  }
  if (!readiness.fencing_enabled) {
    sentences.emplace_back("Fencing is disabled, so no loss of a node is safe.");
  }
  return sentences;
}

std::string consequence_of(const analysis::Damage& damage) {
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

std::string losing(const Names& nodes) {
  return concat({"Losing ", nodes.size() > 1 ? "any one of " : "", few_names(nodes)});
}

// The nodes whose loss has the same consequence share a sentence.
std::vector<std::string> fatal_sentences(const std::vector<analysis::FatalFailure>& fatal) {
  constexpr std::size_t kMostSentences = 2;
  std::vector<std::pair<std::string, Names>> groups;
  Names all;
  Names services;
  for (const auto& [failure, damage] : fatal) {
    std::string consequence = consequence_of(damage);
    auto group = std::ranges::find(groups, consequence, &std::pair<std::string, Names>::first);
    if (group == groups.end())
      group = groups.emplace(groups.end(), std::move(consequence), Names());
    group->second.push_back(failure.nodes.front());
    all.push_back(failure.nodes.front());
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
  for (const auto& [consequence, nodes] : groups) {
    sentences.push_back(concat({losing(nodes), " ", consequence, "."}));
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

std::string headline_of(const analysis::SweepVerdict& verdict) {
  const analysis::Readiness& readiness = verdict.readiness;
  std::vector<std::string> sentences = readiness_sentences(readiness);
  for (std::string& sentence : fatal_sentences(verdict.fatal))
    sentences.push_back(std::move(sentence));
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
  return line;
}

}  // namespace forebeat::service
