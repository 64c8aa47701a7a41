#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include "engine/stages/placement/context.h"
#include "engine/stages/placement/pull.h"

namespace forebeat {

struct MergeRules {
  // Whether to go on through what each source depends on, and not through what depends on it.
  bool through_primaries = false;
  // Whether the outermost merge is dropped if it leaves no usable node. Nested ones always are.
  bool revertible = true;
  // Whether a dislike may lower a score but not make it negative.
  bool non_negative = false;
  // Whether it may use tails.h. Only for a merge of one colocation, without `non_negative`, and
  // while no resource is on the merge chain.
  bool sums_tails = false;
};

// A working copy of one resource's scores, into which the preferences of the resources colocated
// with it are folded, scaled by the colocations' scores.
class Merge {
 public:
  // Starts from the target's own table.
  Merge(PlacementContext& context, const Resource& target);
  // Starts from one node, at its base score.
  Merge(PlacementContext& context, const Resource& target, const Node& node);

  // Folds in `source`, which is one end of the colocation, and then those colocated with it.
  void fold(Resource& source, const Colocation& colocation, const MergeRules& rules);
  // The same, for a merge that goes into the target's table.
  void fold_for_placement(Resource& source, const Colocation& colocation, const MergeRules& rules);
  // Folds in all that the target depends on, but not the target itself.
  void fold_primaries(Resource& target);

  using Entry = MergeEntry;
  const std::vector<Entry>& entries() const { return entries_; }

  // Makes the working scores those of the table, if any merge was kept.
  void commit(ScoreTable& table, Cause cause) const;

 private:
  void fold(Resource& source, const Colocation& colocation, float factor, bool revertible);
  void fold_group(const Resource& group, const Colocation& colocation, float factor,
                  bool revertible);
  void fold_neighbours(const Resource& source, float factor);
  bool fold_tail(const Resource& source);
  bool adjust(const Pull& pull);
  void release_parked_entries();
  void note_source(const Resource& source, const ScoreStep* last_step);
  void count_steps(std::uint64_t steps);

  PlacementContext& context_;
  const Resource& target_;
  MergeRules rules_;
  std::vector<Entry> entries_;
  std::vector<Entry>& adjusted_ = context_.adjusted;
  std::vector<MergeSource> sources_;              // Only if a journal is kept.
  const MergeSource* further_sources_ = nullptr;  // Those of a tail, which follow them.
  std::unordered_set<const Resource*> noted_;
  std::size_t kept_ = 0;
  std::uint64_t steps_ = 0;
};

// A quick test that most resources pass. One that fails it may have none either.
inline bool has_no_dependents(const Resource& resource) {
  return resource.dependents.empty() && resource.parent == nullptr && !resource.is<Group>();
}

// Puts the sources into the journal as a chain, which goes on with `further`.
const MergeSource* keep_sources(WorkingSet& cluster, std::span<const MergeSource> sources,
                                const MergeSource* further);

// Lets a dependent's preferences pull on the target's own table, if the colocation has influence.
void merge_dependent(PlacementContext& context, Resource& target, const Colocation& colocation,
                     const MergeRules& rules);

// Under Rule::kPromotionMergesPrimaries: lets a primary's preferences pull on a clone's table.
void merge_primary(PlacementContext& context, Resource& clone, const Colocation& colocation);

// Keeps a resource from being merged for as long as this lives.
class OnMergeChain {
 public:
  explicit OnMergeChain(Resource& resource) : resource_(resource) {
    resource.on_merge_chain = true;
  }
  OnMergeChain(const OnMergeChain&) = delete;
  OnMergeChain& operator=(const OnMergeChain&) = delete;
  ~OnMergeChain() { resource_.on_merge_chain = false; }

 private:
  Resource& resource_;
};

}  // namespace forebeat
