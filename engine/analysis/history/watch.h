#pragma once

// How long ago a service may have died, when the cluster finds it dead.

#include <cstddef>
#include <optional>

#include "engine/base/values.h"

namespace forebeat::history {

class Watch {
 public:
  // Call it for every input. No monitor runs during maintenance.
  void note_maintenance(bool is_on, EpochSeconds time);
  // A cleanup has erased its history, with a monitor of this interval, or with none if it is 0.
  void note_erasure(IntervalMs interval) { erased_interval_ = interval; }
  // Its node has shut down and left it running, which a reboot would have ended.
  void note_departure(EpochSeconds time, std::size_t entry);
  // An input shows it working on a node that is online.
  void note_life();

  bool has_departed() const { return departure_.has_value(); }
  // The entry of that departure, or else `usual`.
  std::size_t entry_to_blame(std::size_t usual) const {
    return departure_ ? departure_->entry : usual;
  }

  // `usual` would be the answer if nothing of the above had happened, and `interval` is that of the
  // monitor which has found it dead. Nothing if there is no bound.
  std::optional<EpochSeconds> last_alive(std::optional<EpochSeconds> usual,
                                         IntervalMs interval = 0) const;

 private:
  struct Departure {
    EpochSeconds time = 0;
    std::size_t entry = 0;
  };

  // Of the latest maintenance.
  std::optional<EpochSeconds> unwatched_from_;
  std::optional<EpochSeconds> unwatched_until_;
  std::optional<IntervalMs> erased_interval_;
  std::optional<Departure> departure_;
};

}  // namespace forebeat::history
