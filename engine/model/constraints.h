#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/base/role.h"
#include "engine/base/score.h"
#include "engine/base/values.h"
#include "engine/model/cause.h"
#include "engine/model/node.h"

namespace forebeat {

// In all of these a role of kUnknown means that the constraint names none.

// One resource's preferences from one rsc_location, or from a node's health.
struct Location {
  struct NodeScore {
    Node* node = nullptr;
    Score score = 0;
  };

  Resource* resource = nullptr;
  Cause cause;
  Role role = Role::kUnknown;
  Discovery discovery = Discovery::kAlways;
  std::vector<NodeScore> scores;
};

struct Colocation {
  bool mandatory() const { return score >= kInfinity || score <= -kInfinity; }

  Resource* dependent = nullptr;
  Resource* primary = nullptr;
  Score score = 0;
  Role dependent_role = Role::kUnknown;
  Role primary_role = Role::kUnknown;
  std::string_view node_attribute = "#uname";
  bool influence = true;
  const Element* constraint = nullptr;  // Null if a group, launcher or bundle implies it.
};

using Colocations = absl::InlinedVector<const Colocation*, 2>;

struct Ticket {
  bool granted = false;
  bool standby = false;
};

// A resource's dependence on a ticket.
struct TicketDependency {
  const Ticket* ticket = nullptr;
  Role role = Role::kUnknown;
  const Element* constraint = nullptr;
};

}  // namespace forebeat
