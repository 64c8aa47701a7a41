// What a node has too little of.

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/settings.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// The primitive, and the primitives and groups that mandatory colocations tie to it.
std::vector<const Resource*> company_of(const Resource& primitive) {
  std::vector<const Resource*> company;
  std::unordered_set<const Resource*> seen;
  const auto add = [&](const Resource* resource) {
    if (resource != nullptr && !is_clone_or_bundle(*resource) && seen.insert(resource).second) {
      company.push_back(resource);
    }
  };
  add(&primitive);
  std::size_t next = 0;
  while (next < company.size()) {
    const Resource& member = *company[next++];
    add(member.parent);
    for (const Resource* child : member.children) add(child);
    for (const Colocation* each : member.primaries) {
      if (each->score >= kInfinity) add(each->primary);
    }
    for (const Colocation* each : member.dependents) {
      if (each->score >= kInfinity) add(each->dependent);
    }
  }
  return company;
}

// "4 cpu where 1 is left (3 short)". Empty if the demand fits.
std::string shortfall_of(const Utilization& demand, const Node& node) {
  std::vector<std::string> shortfalls;
  for (const Utilization::Amount& amount : demand.amounts()) {
    const std::int64_t left = node.capacity.value(amount.name);
    if (amount.value <= left) continue;
    shortfalls.push_back(
        concat({std::to_string(amount.value), " ", amount.name, " where ", std::to_string(left),
                " is left (", std::to_string(amount.value - left), " short)"}));
  }
  return list_text(shortfalls);
}

// What is left is what the node has once everything has been placed.
std::string shortage_on(const Resource& primitive, const std::vector<const Resource*>& company,
                        const Node& node) {
  const std::string own = shortfall_of(primitive.demand, node);
  if (!own.empty()) return "as it needs " + own;
  Utilization joint;
  for (const Resource* member : company) {
    if (member->is<Primitive>() && member->assigned_node != &node) joint.add(member->demand);
  }
  const std::string together = shortfall_of(joint, node);
  if (!together.empty()) return "as it and what must run with it need " + together;
  return "where too little capacity was left for it and the clones that it runs with";
}

}  // namespace

void tell_shortage(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes) {
  const std::vector<const Resource*> company = company_of(primitive);
  inquiry.cluster().budget.charge(company.size() * nodes.size());
  std::vector<std::pair<std::string, Nodes>> shortages;
  for (const Node* node : nodes) {
    std::string text = shortage_on(primitive, company, *node);
    auto same = std::ranges::find(shortages, text, &std::pair<std::string, Nodes>::first);
    if (same == shortages.end()) same = shortages.insert(same, {text, {}});
    same->second.push_back(node);
  }
  // A summary has room for few, and its own node matters most.
  std::ranges::stable_partition(shortages, [&](const auto& shortage) {
    return std::ranges::count(shortage.second, current_node(primitive)) > 0;
  });
  for (const auto& [text, short_nodes] : shortages) {
    inquiry.add({"capacity",
                 concat({name_of(primitive), " cannot run on ", names_of(short_nodes), ", ", text}),
                 part_element(primitive, "utilization"), &primitive, short_nodes});
  }
}

}  // namespace forebeat::analysis
