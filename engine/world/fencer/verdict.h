#pragma once

#include <cstdint>
#include <string>

#include "engine/base/diagnostics.h"

namespace forebeat::world {

// In rising order of hope.
enum class Fenceability : std::uint8_t {
  kNotFenceable,
  kUnknown,  // Some device may serve, but only its agent knows which hosts it controls.
  kFenceable,
};

// How long the fencer holds a shot back. The two differ if some of the delay is random.
struct FenceDelay {
  std::uint64_t least_ms = 0;
  std::uint64_t most_ms = 0;

  bool operator==(const FenceDelay&) const = default;
};

// Whether two shots that are asked for together also fall together.
inline bool coincide(FenceDelay a, FenceDelay b) { return a == b && a.least_ms == a.most_ms; }

// What comes of asking the fencer to fence or unfence one node.
struct FenceVerdict {
  bool succeeds() const { return fenceability != Fenceability::kNotFenceable; }
  // The longest that it may take, with its delay.
  std::uint64_t longest_ms() const { return delay.most_ms + timeout_ms; }

  Fenceability fenceability = Fenceability::kNotFenceable;
  std::string reason;  // A clause, as in "fence-a is disabled".

  // Of a failure: what to do about it, if the cause says, and where that cause is configured.
  std::string fix;
  Source source;
  bool device_failed = false;   // One was called, as opposed to none being fit.
  bool cuts_power = false;      // A level turns the node off before one of its devices fails.
  bool feigns_success = false;  // A device reports success, so no other is tried.

  bool by_levels = false;    // The fencing topology has levels for the node.
  bool by_watchdog = false;  // Nothing is done to the node: it is trusted to reset itself.
  FenceDelay delay;
  std::uint64_t timeout_ms = 0;  // Of all the devices that are called.
};

// Whether the node is really turned off, if it is not down already.
inline bool turns_off(const FenceVerdict& verdict) {
  return verdict.succeeds() ? !verdict.by_watchdog : verdict.cuts_power;
}

}  // namespace forebeat::world
