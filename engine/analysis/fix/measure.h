#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/scenario/change.h"

namespace forebeat::analysis {

// One thing that an administrator does. It counts as one edit, though rewriting a constraint takes
// two changes.
struct Measure {
  // In rising order of how much it asks.
  enum class Kind : std::uint8_t {
    kUndo,      // It lifts a ban, a failure or a switch from the day's work.
    kSetting,   // It corrects a setting.
    kRedesign,  // It changes where the configuration allows a resource.
    kCut,       // It lets a resource run without another that it was tied to.
    kPerson,    // No edit does it. Its changes say what the cluster sees once a person has.
  };

  Kind kind = Kind::kUndo;
  std::string text;  // "clear cli-ban-db-on-node2".
  std::vector<scenario::Change> changes;
};

}  // namespace forebeat::analysis
