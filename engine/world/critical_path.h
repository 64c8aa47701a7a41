#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/outcome/transition_graph.h"

namespace forebeat::world {

struct PathAction {
  std::size_t round = 0;  // Counted from 0.
  std::uint32_t action_id = 0;
  std::string key;
  std::string node;
  IntervalMs timeout = 0;
};

// The chain of actions whose timeouts add up to most, through all the rounds.
struct CriticalPath {
  std::vector<PathAction> actions;
  std::uint64_t total_ms = 0;
};

struct TriedAction {
  ActionIndex index = 0;
  std::optional<IntervalMs> longest;  // Of a fence action, as the fencer has it.
};

// The longest chain of one transition. `tried` is in the order in which they ran.
std::vector<PathAction> longest_chain(const TransitionGraph& graph,
                                      std::span<const TriedAction> tried);

}  // namespace forebeat::world
