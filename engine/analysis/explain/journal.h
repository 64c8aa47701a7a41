#pragma once

// Reads the journal of a score table.

#include <span>
#include <string_view>
#include <vector>

#include "engine/analysis/explain/explanation.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {

// The table that a primitive's node was chosen from; for anything else, its table as it ended.
const ScoreTable& deciding_table(const Resource& resource);

// A table's steps, by node.
class Journal {
 public:
  explicit Journal(const ScoreTable& table) : Journal(table.last_step()) {}
  explicit Journal(const ScoreStep* last_step);

  // Oldest first, since the entry was last created.
  std::span<const ScoreStep* const> steps(const Node& node) const;

 private:
  std::vector<std::vector<const ScoreStep*>> by_node_;
};

// What settled the next role of a primitive that a kRoleLimited step names.
const StateCause& role_limit_of(const Resource& primitive);

bool same_cause(const Cause& a, const Cause& b);

// "location", "stickiness" and so on.
std::string_view code_of(Cause::Kind kind);

// The element to change so that the cause no longer touches `resource` on `node`.
const Element* element_behind(const WorkingSet& cluster, const Resource& resource, const Node& node,
                              const Cause& cause);

// The nvpair of an instance's promotion score, or null. In a group, the first that is set.
const Element* promotion_score_element(const WorkingSet& cluster, const Resource& instance,
                                       const Node& node);

// What made an instance's rank for promotion, oldest first. It must have a node.
std::vector<ScoreStep> promotion_steps(const Resource& instance);

// Empty unless a tie was broken.
std::string_view tie_break_of(const Resource& primitive);

std::vector<ExplainedScore> explain_scores(const WorkingSet& cluster, const Resource& primitive);
// Nothing unless it is part of a promotable clone's instance that has a node.
std::optional<ExplainedRank> explain_rank(const WorkingSet& cluster, const Resource& primitive);

}  // namespace forebeat::analysis
