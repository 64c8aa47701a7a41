#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace forebeat {

// The graph as it is drawn, together with what was wanted but cannot run.
struct Diagram {
  enum class State : std::uint8_t { kInGraph, kUnmanaged, kOptional, kBlocked };

  struct Box {
    std::string_view name;
    std::uint32_t action_id = 0;
    State state = State::kInGraph;
    bool pseudo = false;
    bool drawn = true;  // If not, it is here only because an arrow names it.
  };

  struct Arrow {
    std::uint32_t first = 0;  // Places in `boxes`.
    std::uint32_t then = 0;
    bool trigger = false;
  };

  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

}  // namespace forebeat
