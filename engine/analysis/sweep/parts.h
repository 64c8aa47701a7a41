#pragma once

// Divides a cluster into parts that no constraint, reference or agent joins, and cuts some of them
// out of its CIB. Parts still share the nodes: trials.h says when that can be neglected.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

using Part = std::uint32_t;
using PartSet = std::vector<bool>;  // By Part.

// What every excerpt needs: fence devices, remote nodes, guests and bundles with all that runs on
// them, orphans, resources whose agents act by themselves, and whatever is joined to those.
inline constexpr Part kCore = 0;

class Parts {
 public:
  // `scheduled` is a run of the situation's CIB. The situation must outlive this.
  Parts(const world::Situation& situation, const WorkingSet& scheduled);

  std::size_t count() const { return count_; }
  // Of a resource at any depth, with or without an instance number. The core has those that the
  // configuration does not name.
  Part of(std::string_view resource) const;
  // Of a fail count or a promotion score that nothing but its own resource reads.
  std::optional<Part> owner_of_attribute(std::string_view name) const;

  // The CIB with the resources, constraints, history and own attributes of these parts alone.
  Document excerpt(const PartSet& kept) const;

 private:
  // An element whose children belong to different parts.
  struct List {
    std::vector<const Element*> path;  // From below the root down to it.
    std::vector<Part> owners;          // By child.
  };

  template <typename Owner>
  void add_list(std::vector<const Element*> path, const Owner& owner_of);
  void add_status_lists(bool with_attributes);

  const Document& cib_;
  std::size_t count_ = 0;
  std::unordered_map<std::string_view, Part> by_resource_;
  std::vector<std::string_view> own_prefixes_;
  std::vector<List> lists_;
};

}  // namespace forebeat::analysis
