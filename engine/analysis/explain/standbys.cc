#include "engine/analysis/explain/standbys.h"

#include "engine/analysis/explain/journal.h"
#include "engine/analysis/explain/names.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {

std::vector<Standby> standbys_in(const world::Situation& situation) {
  const Run run = world::load_run(situation);
  const WorkingSet& cluster = run.cluster();
  const auto is_modelled = [&](const Resource& part) {
    return situation.agents.is_modelled(part.configured_id());
  };
  std::vector<Standby> standbys;
  for (const Resource* resource : cluster.resources) {
    const Resource* clone = promotable_clone_of(*resource);
    if (clone == nullptr) continue;
    for (const Resource* instance : clone->children) {
      const Node* node = current_node(*instance);
      if (node == nullptr || !node->online || current_role(*instance) == Role::kPromoted) continue;
      const Element* pair = promotion_score_element(cluster, *instance, *node);
      const MaybeText score = pair != nullptr ? pair->attribute("value") : std::nullopt;
      standbys.push_back({std::string(instance->configured_id()), std::string(host_of(node)->name),
                          cluster.parse_score(score).value_or(-kInfinity),
                          any_in_tree(*instance, is_modelled)});
    }
  }
  return standbys;
}

}  // namespace forebeat::analysis
