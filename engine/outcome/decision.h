#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/role.h"
#include "engine/base/text.h"

namespace forebeat {

// One line of the transition summary. It says what is wanted, which may be more than can be done.
struct Decision {
  enum class Kind : std::uint8_t {
    kStart,
    kStop,
    kRestart,
    kMove,
    kMigrate,
    kRecover,
    kReload,
    kPromote,
    kDemote,
    kRepromote,
    kFence,
  };

  Kind kind = Kind::kStart;
  MaybeText reason;  // In Pacemaker's words. It does not always give any.
  bool blocked = false;

  // All but fencing concern one primitive. A recovery in place has no `to`, like a stop.
  std::string_view resource;  // With ":N" inside a clone.
  MaybeText from;
  MaybeText to;
  Role role = Role::kUnknown;
  Role next_role = Role::kUnknown;

  // Only for fencing.
  std::string_view node;
  std::string_view fence_action;  // "reboot", "off", or "on" to unfence.
  MaybeText launcher;             // Of a guest or bundle node.
};

// "Start", "Re-promote", "Fence".
std::string_view verb_of(Decision::Kind kind);

// Where one primitive is, and where the scheduler wants it.
struct Placement {
  std::string_view resource;  // With ":N" inside a clone.
  std::string_view configured_id;
  MaybeText node;  // One of them, if it is active on several.
  MaybeText next_node;
  Role role = Role::kUnknown;
  Role next_role = Role::kUnknown;
  bool managed = true;
};

}  // namespace forebeat
