#include "engine/analysis/check/roster.h"

#include <algorithm>

#include "engine/base/refusal.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using Kind = ResourceStatus::Kind;

template <typename Value>
void sort_and_merge(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

}  // namespace

Roster::Roster(const ClusterStatus& status) : status_(&status) {
  for (const ResourceStatus& outermost : status.resources) {
    for_each_status(outermost, [&](const ResourceStatus& each, const ResourceStatus*) {
      resources_[each.configured_id].push_back({&each, &outermost});
      // The numbers of anonymous instances change from one transition to the next.
      if (each.unique && each.id != each.configured_id) {
        resources_[each.id].push_back({&each, &outermost});
      }
    });
  }
}

std::span<const Roster::Entry> Roster::entries(std::string_view resource) const {
  const auto found = resources_.find(resource);
  return found != resources_.end() ? found->second : std::span<const Entry>();
}

bool Roster::is_promotable(std::string_view resource) const {
  bool promotable = false;
  for (const Entry& entry : entries(resource)) {
    for_each_status(*entry.resource, [&](const ResourceStatus& each, const ResourceStatus*) {
      promotable |= each.promotable;
    });
  }
  return promotable;
}

std::vector<std::string_view> Roster::names() const {
  std::vector<std::string_view> names;
  names.reserve(resources_.size());
  for (const auto& [name, ignored] : resources_) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

Copy Roster::copy_on(NodeIndex node, Role role) const {
  const NodeStatus& place = status_->nodes[node];
  if (place.kind == NodeStatus::Kind::kBundle && place.launcher) {
    for (const Entry& container : entries(*place.launcher)) {
      if (const auto host = container.resource->current_node) return {{*host}, node, role};
    }
  }
  return {{node}, std::nullopt, role};
}

void Roster::add_working(const ResourceStatus& resource, std::vector<Copy>& copies) const {
  switch (resource.kind) {
    case Kind::kPrimitive:
      if ((resource.failed && !resource.failure_ignored) || resource.role < Role::kStarted) return;
      for (const NodeIndex node : resource.active_nodes) {
        const NodeStatus& place = status_->nodes[node];
        if (place.online && !place.unclean) copies.push_back(copy_on(node, resource.role));
      }
      return;
    case Kind::kClone:
      for (const ResourceStatus& instance : resource.children) add_working(instance, copies);
      return;
    case Kind::kBundle:
      if (const auto inner = resource.bundle->inner_clone) {
        return add_working(resource.children[*inner], copies);
      }
      for (const BundleStatus::Replica& replica : resource.bundle->replicas) {
        add_working(resource.children[replica.container], copies);
      }
      return;
    case Kind::kGroup:
      break;
  }
  Copy whole{.role = Role::kPromoted};
  for (const ResourceStatus& member : resource.children) {
    std::vector<Copy> own;
    add_working(member, own);
    if (own.empty()) return;
    whole.nodes.push_back(own.front().nodes.front());
    whole.role = std::min(whole.role, own.front().role);
  }
  sort_and_merge(whole.nodes);
  if (!whole.nodes.empty()) copies.push_back(std::move(whole));
}

std::vector<Copy> Roster::working(const Target& target) const {
  std::vector<Copy> copies;
  for (const Entry& entry : entries(target.resource.text)) add_working(*entry.resource, copies);
  if (target.role != Role::kUnknown) {
    std::erase_if(copies, [&](const Copy& copy) {
      return (copy.role == Role::kPromoted) != (target.role == Role::kPromoted);
    });
  }
  return copies;
}

std::vector<Copy> Roster::active(std::string_view resource) const {
  std::vector<NodeIndex> nodes;
  for (const Entry& entry : entries(resource)) {
    for_each_status(*entry.resource, [&](const ResourceStatus& each, const ResourceStatus*) {
      if (each.kind != Kind::kPrimitive || !each.active) return;
      nodes.insert(nodes.end(), each.active_nodes.begin(), each.active_nodes.end());
    });
  }
  sort_and_merge(nodes);
  std::vector<Copy> copies;
  copies.reserve(nodes.size());
  for (const NodeIndex node : nodes) copies.push_back(copy_on(node, Role::kStarted));
  return copies;
}

std::vector<std::string_view> Roster::effect_names(std::string_view resource) const {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries(resource)) {
    for_each_status(*entry.resource, [&](const ResourceStatus& each, const ResourceStatus*) {
      if (each.kind != Kind::kPrimitive) return;
      const auto& parts = entry.outermost->children;
      const bool of_bundle = entry.outermost->kind == Kind::kBundle &&
                             std::ranges::find(parts, each.id, &ResourceStatus::id) != parts.end();
      if (of_bundle) {
        names.push_back(entry.outermost->id);
      } else if (each.internal) {
        names.push_back(status_->nodes[node({std::string(each.id)})].launcher.value_or(each.id));
      } else {
        names.push_back(each.configured_id);
      }
    });
  }
  sort_and_merge(names);
  return names;
}

NodeIndex Roster::node(const Mention& name) const {
  std::vector<std::string_view> known;
  for (const NodeStatus& each : status_->nodes) {
    if (equals_ignoring_case(each.name, name.text)) return known.size();
    known.push_back(each.name);
  }
  refuse_unknown("node", name.text, known, name.line);
}

std::string Roster::names_of(const std::vector<Copy>& copies) const {
  std::vector<NodeIndex> nodes;
  for (const Copy& copy : copies) nodes.insert(nodes.end(), copy.nodes.begin(), copy.nodes.end());
  sort_and_merge(nodes);
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (const NodeIndex node : nodes) names.emplace_back(status_->nodes[node].name);
  return list_text(names);
}

}  // namespace forebeat::analysis
