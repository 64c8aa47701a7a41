// Why a node is fenced, unclean or empty.

#include <algorithm>
#include <string>
#include <vector>

#include "engine/analysis/explain/causes.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// The primitives that are to run on the node, leaving out the plumbing of bundles.
std::vector<const Resource*> tenants_of(const WorkingSet& cluster, const Node& node) {
  std::vector<const Resource*> tenants;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& each) {
      const bool plumbing = each.replica != nullptr && &each != each.replica->container &&
                            &each != each.replica->instance;
      if (each.assigned_node == &node && !plumbing) tenants.push_back(&each);
    });
  }
  return tenants;
}

void why_empty(Inquiry& inquiry, const Node& node) {
  for (const Resource* resource : inquiry.cluster().resources) {
    if (resource->orphan || inquiry.truncated()) continue;
    inquiry.add({"part",
                 concat({name_of(*resource), " is not placed on ", node.name}),
                 nullptr,
                 resource,
                 {&node}},
                [&] { why_absent(inquiry, *resource, {&node}, Role::kUnknown); });
  }
}

void why_fenced(Inquiry& inquiry, const Node& node) {
  const Resource* launcher = launcher_of(node);
  if (launcher != nullptr && !node.unclean) return tell_fate(inquiry, *launcher);
  why_unavailable(inquiry, node);
}

}  // namespace

NodeAnswer investigate_node(Inquiry& inquiry, const Node& node, bool fenced) {
  if (fenced) {
    why_fenced(inquiry, node);
    return {concat({node.name, " is being fenced"})};
  }
  if (node.unclean) {
    why_not_fenced(inquiry, node);
    why_unavailable(inquiry, node);
    return {concat({node.name, " is unclean"})};
  }
  const std::vector<const Resource*> tenants = tenants_of(inquiry.cluster(), node);
  if (!node.available()) {
    why_unavailable(inquiry, node);
    return {concat({node.name, !tenants.empty()       ? " keeps what it runs and takes no more"
                               : node.running.empty() ? " runs nothing"
                                                      : " is being emptied"})};
  }
  if (tenants.empty()) {
    why_empty(inquiry, node);
    return {concat({node.name, node.running.empty() ? " runs nothing" : " is being emptied"})};
  }
  std::vector<std::string> names;
  for (const Resource* tenant : tenants) {
    names.emplace_back(name_of(*tenant));
    tell_fate(inquiry, *tenant);
  }
  return {concat({node.name, " is online and has ", list_text(names)}), /*is_trouble=*/false};
}

}  // namespace forebeat::analysis
