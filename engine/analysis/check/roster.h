#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/analysis/check/suite.h"
#include "engine/outcome/cluster_status.h"

namespace forebeat::analysis {

// One running copy of a resource: a primitive, a whole group, an instance or a replica.
struct Copy {
  // A bundle node counts as its host. Only a group that is not colocated has several.
  std::vector<NodeIndex> nodes;
  std::optional<NodeIndex> bundle_node;
  Role role = Role::kStarted;
};

// Looks up what runs where, by the names that a suite uses. `status` must outlive it.
class Roster {
 public:
  explicit Roster(const ClusterStatus& status);

  const ClusterStatus& status() const { return *status_; }
  bool has(std::string_view resource) const { return resources_.contains(resource); }
  bool is_promotable(std::string_view resource) const;
  std::vector<std::string_view> names() const;

  // Those that work: whole, not failed, and on a node that is not lost.
  std::vector<Copy> working(const Target& target) const;
  // One for each node on which any of its primitives is active, working or not.
  std::vector<Copy> active(std::string_view resource) const;
  // The names under which a plan reports the effects on it.
  std::vector<std::string_view> effect_names(std::string_view resource) const;

  // Throws a Refusal if there is none of that name.
  NodeIndex node(const Mention& name) const;
  std::string names_of(const std::vector<Copy>& copies) const;

 private:
  struct Entry {
    const ResourceStatus* resource = nullptr;
    const ResourceStatus* outermost = nullptr;
  };

  std::span<const Entry> entries(std::string_view resource) const;
  Copy copy_on(NodeIndex node, Role role) const;
  void add_working(const ResourceStatus& resource, std::vector<Copy>& copies) const;

  const ClusterStatus* status_;
  std::unordered_map<std::string_view, std::vector<Entry>> resources_;
};

}  // namespace forebeat::analysis
