#include "engine/analysis/history/watch.h"

#include <algorithm>

#include "engine/model/history.h"

namespace forebeat::history {

void Watch::note_maintenance(bool is_on, EpochSeconds time) {
  const bool was_on = unwatched_from_ && !unwatched_until_;
  if (is_on && !was_on) {
    unwatched_from_ = time;
    unwatched_until_.reset();
  } else if (was_on && !is_on) {
    unwatched_until_ = time;
  }
}

void Watch::note_departure(EpochSeconds time, std::size_t entry) {
  if (!departure_) departure_ = {time, entry};
}

void Watch::note_life() {
  erased_interval_.reset();
  departure_.reset();
}

std::optional<EpochSeconds> Watch::last_alive(std::optional<EpochSeconds> usual,
                                              IntervalMs interval) const {
  constexpr EpochSeconds kTimeToStartMonitors = 5;
  if (!usual) return std::nullopt;
  const EpochSeconds time = departure_ ? std::min(*usual, departure_->time) : *usual;
  const bool was_watched = unwatched_until_ && time > *unwatched_until_ + kTimeToStartMonitors;
  if (unwatched_from_ && !was_watched) {
    const IntervalMs longest = std::max(interval, erased_interval_.value_or(0));
    return std::min(time, *unwatched_from_ - to_seconds(longest));
  }
  if (departure_ || !erased_interval_) return time;
  if (*erased_interval_ == 0) return std::nullopt;
  return time - to_seconds(*erased_interval_);
}

}  // namespace forebeat::history
