#include "engine/outcome/decision.h"

#include <array>

namespace forebeat {

std::string_view verb_of(Decision::Kind kind) {
  constexpr std::array<std::string_view, 11> kVerbs = {
      "Start",  "Stop",    "Restart", "Move",       "Migrate", "Recover",
      "Reload", "Promote", "Demote",  "Re-promote", "Fence"};
  return kVerbs.at(static_cast<std::size_t>(kind));
}

}  // namespace forebeat
