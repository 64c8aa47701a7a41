#include "engine/scenario/arguments.h"

#include <algorithm>
#include <vector>

#include "engine/base/suggestion.h"

namespace forebeat::scenario {
namespace {

const ResourceStatus* find_inside(const ResourceStatus& resource, std::string_view id) {
  if (resource.configured_id == id) return &resource;
  for (const ResourceStatus& child : resource.children) {
    if (const ResourceStatus* found = find_inside(child, id)) return found;
  }
  return nullptr;
}

}  // namespace

const NodeStatus* Arguments::find_node(std::string_view name) const {
  const auto found = std::ranges::find_if(
      status_.nodes, [&](const NodeStatus& node) { return equals_ignoring_case(node.name, name); });
  return found == status_.nodes.end() ? nullptr : &*found;
}

const NodeStatus& Arguments::node(std::string_view name) const {
  if (const NodeStatus* found = find_node(name)) return *found;
  std::vector<std::string_view> known;
  known.reserve(status_.nodes.size());
  for (const NodeStatus& node : status_.nodes) known.push_back(node.name);
  refuse_unknown("node", name, known);
}

const ResourceStatus* Arguments::find_resource(std::string_view id) const {
  for (const ResourceStatus& resource : status_.resources) {
    if (const ResourceStatus* found = find_inside(resource, id)) return found;
  }
  return nullptr;
}

const ResourceStatus& Arguments::resource(std::string_view id) const {
  return *find_inside(outermost(id), id);
}

const ResourceStatus& Arguments::outermost(std::string_view id) const {
  std::vector<std::string_view> known;
  for (const ResourceStatus& resource : status_.resources) {
    if (find_inside(resource, id) != nullptr) return resource;
  }
  for (const ResourceStatus& resource : status_.resources) {
    for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      known.push_back(part.configured_id);
    });
  }
  refuse_unknown("resource", id, known);
}

void Arguments::refuse_unknown(std::string_view what, std::string_view name,
                               std::span<const std::string_view> known) const {
  refuse_change(change_, concat({"unknown-", what}),
                concat({"there is no ", what, " '", name, "'", did_you_mean(name, known)}));
}

void Arguments::warn_idle(Diagnostics& diagnostics, std::string_view reason) const {
  diagnostics.warning("no-effect", {}, concat({change_text(change_), " has no effect: ", reason}));
}

}  // namespace forebeat::scenario
