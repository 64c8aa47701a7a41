#include "service/grpc/read_turns.h"

#include <utility>

namespace forebeat::service {

bool ReadTurns::has_room() const {
  const ServerConfig& config = runtime_.config();
  return taken_ == 0 || taken_ * config.limits.read.bytes + runtime_.buffered_bytes() <
                            config.capacity.buffer_bytes;
}

bool ReadTurns::take(const void* call, std::function<void()> granted) {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty() && has_room()) {
    ++taken_;
    return true;
  }
  waiting_.push_back({call, std::move(granted)});
  return false;
}

bool ReadTurns::stop_waiting(const void* call) {
  const std::lock_guard lock(mutex_);
  return waiting_.remove_if([call](const Waiter& waiter) { return waiter.call == call; }) > 0;
}

void ReadTurns::give_back() {
  std::list<Waiter> next;
  {
    const std::lock_guard lock(mutex_);
    for (--taken_; !waiting_.empty() && has_room(); ++taken_) {
      next.splice(next.end(), waiting_, waiting_.begin());
    }
  }
  for (const Waiter& waiter : next) waiter.granted();
}

}  // namespace forebeat::service
