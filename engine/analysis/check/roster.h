#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/analysis/check/suite.h"
#include "engine/analysis/snapshot/snapshot.h"

namespace forebeat::analysis {

// The instances that make up one running whole: one of a primitive, or one of each of a group's
// members.
using Copy = std::vector<const Instance*>;

// The nodes that they are on. A bundle node counts as its host.
std::set<std::string_view> places_of(const std::vector<Copy>& copies);

// An index of a snapshot by the names that a suite uses: those of primitives, groups, clones and
// bundles, and of instances that have an identity. What it hands out lives as long as it does.
class Roster {
 public:
  explicit Roster(Snapshot snapshot);
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;

  const Snapshot& snapshot() const { return snapshot_; }
  bool has(std::string_view resource) const { return selections_.contains(std::string(resource)); }
  bool is_promotable(std::string_view resource) const;
  std::vector<std::string_view> names() const;

  // Those that work: whole, not failed, and on a node that is not lost.
  std::vector<Copy> working(const Target& target) const;
  // One for each node on which any of its primitives is active, working or not.
  std::vector<Copy> active(std::string_view resource) const;
  // The names under which a plan reports the effects on it.
  std::vector<std::string_view> effect_names(std::string_view resource) const;

  // Its name as the cluster spells it. Throws a Refusal if there is none of that name.
  std::string_view node(const Mention& name) const;
  // "node1 and node2".
  std::string names_of(const std::vector<Copy>& copies) const;

 private:
  // What a name stands for.
  struct Selection {
    std::vector<const Snapshot::Resource*> parts;
    std::optional<std::uint32_t> number;  // If it is one instance of a clone or bundle.
  };

  void index(const Snapshot::Resource& resource);
  const Selection& selection(std::string_view resource) const;
  bool serves(const Instance& instance) const;

  const Snapshot snapshot_;
  std::set<std::string_view> clean_nodes_;  // Online, and not about to be fenced.
  std::unordered_map<std::string, Selection> selections_;
};

}  // namespace forebeat::analysis
