#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "engine/analysis/explain/explanation.h"
#include "engine/analysis/explain/fate.h"
#include "engine/analysis/explain/link.h"
#include "engine/analysis/explain/names.h"
#include "engine/model/working_set.h"
#include "engine/outcome/decision.h"
#include "engine/world/agents/memory.h"

namespace forebeat::analysis {

// Each primitive's line in the transition summary, by its id.
using DecisionIndex = std::unordered_map<std::string_view, const Decision*>;

// One question under investigation: the run that it is about, and the causes found so far. They
// form a tree in which nothing is said twice.
class Inquiry {
 public:
  enum class Topic : std::uint8_t {
    kFate,
    kPlace,
    kExclusion,
    kOutscored,
    kColocation,
    kPreferences,
    kPromotion,
    kNode,
    kBlocked,
    kRequired,
  };

  Inquiry(WorkingSet& cluster, const DecisionIndex& decisions, const world::agents::Memory& agents)
      : cluster_(&cluster), decisions_(&decisions), agents_(&agents) {}

  // It is not const only because rules and parameters are evaluated on demand.
  WorkingSet& cluster() const { return *cluster_; }
  const world::agents::Memory& agents() const { return *agents_; }
  const Decision* decision_on(const Resource& primitive) const;
  Predicate predicate(const Resource& primitive) const {
    return predicate_of(primitive, decision_on(primitive));
  }

  // Says what is being explained, so that it is never given as a cause of itself.
  void set_headline(std::string headline) { by_message_.emplace(std::move(headline), kRoot); }

  // Adds a link, and below it whatever `causes` adds. If the same has been said, any new causes go
  // below that. At a limit it does neither.
  void add(Link link, const std::function<void()>& causes = {});

  // What `causes` adds is background, which the summary prefers no real obstacle to.
  void aside(const std::function<void()>& causes);

  // True once for each set of arguments. It keeps the search from going round in circles.
  bool is_new(Topic topic, const void* subject, const void* detail = nullptr);

  // Grows with every link that is added, or that would be if it had not been said.
  std::size_t size() const { return entries_.size() + repeats_; }
  bool truncated() const { return truncated_; }
  // Call one of these, once. The links are in the order in which they were found.
  std::vector<Reason> take_reasons();
  std::vector<Link> take_links();

 private:
  static constexpr std::size_t kRoot = 0;

  struct Entry {
    Link link;
    std::vector<std::size_t> causes;
    bool open = false;        // The link that is being added now lies below it.
    bool told_above = false;  // Some cause of it was left out as a repeat.
  };

  void flatten(std::size_t index, int depth, std::vector<Reason>& reasons);

  WorkingSet* cluster_;
  const DecisionIndex* decisions_;
  const world::agents::Memory* agents_;
  std::vector<Entry> entries_ = {{.open = true}};
  std::unordered_map<std::string, std::size_t> by_message_;
  std::set<std::tuple<Topic, const void*, const void*>> visited_;
  std::size_t current_ = kRoot;
  std::size_t repeats_ = 0;
  int depth_ = 0;
  bool aside_ = false;
  bool truncated_ = false;
};

}  // namespace forebeat::analysis
