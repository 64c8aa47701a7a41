#include "engine/model/working_set.h"

#include <utility>

#include "engine/base/rules.h"

namespace forebeat {

WorkingSet::WorkingSet(Document cib, Environment run_environment)
    : document(std::move(cib)),
      environment(std::move(run_environment)),
      budget(environment.limits),
      evaluator(document, environment.now, environment.wall_clock, diagnostics, budget),
      options(read_cluster_options(document, evaluator, diagnostics)),
      resource_defaults(evaluator.sets({section("rsc_defaults")}, "meta_attributes")),
      operation_defaults(evaluator.sets({section("op_defaults")}, "meta_attributes")),
      has_fence_device(options.have_watchdog) {
  table_context.budget = &budget;
  table_context.release = release;
  table_context.keeps_journal = environment.keep_journal;
  table_context.keeps_hash_order = options.placement_strategy != PlacementStrategy::kDefault;
}

const Element* WorkingSet::section(std::string_view name) const {
  const Element* configuration = document.root().child("configuration");
  return configuration != nullptr ? configuration->child(name) : nullptr;
}

std::optional<Score> WorkingSet::parse_score(MaybeText score) const {
  if (!score) return std::nullopt;
  const std::optional<Score> parsed = forebeat::parse_score(*score, options.health_scores);
  if (parsed || !release.has(Rule::kLenientScores)) return parsed;
  return release.has(Rule::kUnreadableScoreIsNegative) ? -1 : 0;
}

std::span<NodeHistory* const> WorkingSet::histories_of(std::string_view uname) const {
  const auto found = histories_by_uname.find(uname);
  if (found == histories_by_uname.end()) return {};
  return found->second;
}

}  // namespace forebeat
