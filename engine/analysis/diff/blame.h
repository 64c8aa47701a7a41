#pragma once

// Finds which of a proposal's changes are behind something, by pushing only some of them. A change
// is named only if it belongs to a set that was seen to bring the thing about, and that was seen
// not to without it.

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/diff/changes.h"
#include "engine/analysis/search/search.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// Some things that happen with the whole proposal, and not without it.
struct BlameQuery {
  // For each, the resources that it is about. The changes that name them are tried first.
  std::vector<std::vector<std::string>> subjects;
  // Says for each whether it happens with part of the proposal. It is called on several threads.
  std::function<std::vector<bool>(const world::Plan&)> occurs;
  std::size_t most_trials = 128;
};

// Changes are given as places in `changes`. All three arguments must outlive it.
class Suspects {
 public:
  Suspects(const world::Situation& start, const Document& proposal,
           std::span<const ConfigurationChange> changes);

  // For each thing, its causes, or none if the trials ran out first. May throw a Refusal.
  std::vector<std::vector<std::size_t>> blame(const BlameQuery& query,
                                              const Executor& executor) const;

  // The change with which the resource comes or goes, unless it only moves in the tree.
  std::vector<std::size_t> adding_or_removing(std::string_view resource) const;
  // The change to the primitive's agent or parameters, if no other change can have touched them.
  std::vector<std::size_t> redefining(std::string_view resource) const;

 private:
  using Index = std::map<std::string, Subset, std::less<>>;

  void form_units();
  std::vector<bool> try_units(const Subset& units, const BlameQuery& query) const;

  const world::Situation& start_;
  const Document& proposal_;
  std::span<const ConfigurationChange> changes_;
  // Changes that make sense only together.
  std::vector<Subset> units_;
  Index units_naming_;
  Index changes_defining_;
  Index changes_redefining_;
  bool shared_parameters_change_ = false;  // Those of a template, group or clone.
};

}  // namespace forebeat::analysis
