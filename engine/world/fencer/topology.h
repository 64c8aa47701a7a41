#pragma once

#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"

namespace forebeat {
struct Node;
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

// Devices that must all succeed, in order.
struct FencingLevel {
  Source source;
  std::vector<std::string_view> devices;
};

// The levels of one target, in the order in which they are tried.
using FencingLevels = std::vector<FencingLevel>;

// A target that names the node beats patterns and attributes. Of several of those the fencer uses
// one, and which cannot be told, so all are given. Empty if the topology has nothing for the node.
// May throw a Refusal.
std::vector<FencingLevels> levels_for(const WorkingSet& cluster, const Node& node);

}  // namespace forebeat::world
