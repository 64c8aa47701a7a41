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
#include "engine/analysis/explain/names.h"
#include "engine/model/working_set.h"
#include "engine/outcome/decision.h"

namespace forebeat::analysis {

// Each primitive's line in the transition summary, by its id.
using DecisionIndex = std::unordered_map<std::string_view, const Decision*>;

struct Link {
  std::string_view code;
  std::string message;
  const Element* element = nullptr;
  const Resource* resource = nullptr;
  Nodes nodes;
};

// One question under investigation: the run that it is about, and the causes found so far.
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

  Inquiry(const WorkingSet& cluster, const DecisionIndex& decisions)
      : cluster_(&cluster), decisions_(&decisions) {}

  const WorkingSet& cluster() const { return *cluster_; }
  const Decision* decision_on(const Resource& primitive) const;
  Predicate predicate(const Resource& primitive) const {
    return predicate_of(primitive, decision_on(primitive));
  }

  // Adds a link, and below it whatever `causes` adds. At a limit it does neither.
  void add(Link link, const std::function<void()>& causes = {});

  // True once for each set of arguments. It keeps causes from repeating or going round in circles.
  bool is_new(Topic topic, const void* subject, const void* detail = nullptr);

  std::size_t size() const { return reasons_.size(); }
  bool truncated() const { return truncated_; }
  std::vector<Reason> take_reasons() { return std::move(reasons_); }

 private:
  const WorkingSet* cluster_;
  const DecisionIndex* decisions_;
  std::vector<Reason> reasons_;
  std::set<std::tuple<Topic, const void*, const void*>> visited_;
  int depth_ = 0;
  bool truncated_ = false;
};

}  // namespace forebeat::analysis
