#include "engine/analysis/sweep/sites.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/words.h"
#include "engine/cib/secrets.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {

void add_sites(const world::Situation& situation, std::string_view attribute, SweepScope& scope) {
  const Run run = world::load_run(situation);
  std::map<std::string_view, std::vector<std::string>> by_value;
  std::vector<std::string_view> names;
  for (const Node* node : run.cluster().nodes) {
    if (!node->online || is_guest(*node)) continue;
    for (const NameValue& each : node->attributes) names.push_back(each.name);
    if (const MaybeText value = node->attributes.find(attribute))
      by_value[*value].emplace_back(node->name);
  }
  if (by_value.empty()) refuse_unknown("attribute", attribute, names);
  for (auto& [value, nodes] : by_value) {
    scope.sites.push_back(
        {concat({attribute, " ", SecretFilter::setting(attribute, value)}), std::move(nodes)});
  }
  scope.asks_for_cuts = true;
  scope.kinds.insert({Failure::Kind::kSite, Failure::Kind::kSitePartition});
}

void drop_cuts_if_partitioned(const world::Situation& situation, SweepScope& scope) {
  if (!situation.other_side || world::members_of(*situation.other_side->situation.status).empty())
    return;
  scope.kinds.erase(Failure::Kind::kPartition);
  scope.kinds.erase(Failure::Kind::kSitePartition);
}

}  // namespace forebeat::analysis
