#pragma once

// gRPC tells neither how large a message will be nor how much of it has come, but it holds a client
// back until the message is asked for. So calls take turns to read, and each turn counts as the
// largest request that is allowed.

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>

#include "service/runtime/runtime.h"

namespace forebeat::service {

// Thread-safe.
class ReadTurns {
 public:
  explicit ReadTurns(const Runtime& runtime) : runtime_(runtime) {}

  // Whether the call has a turn at once. If not, `granted` runs within a later give_back().
  bool take(const void* call, std::function<void()> granted);
  // False if it is too late, as the call has been granted its turn.
  bool stop_waiting(const void* call);
  void give_back();

 private:
  struct Waiter {
    const void* call;
    std::function<void()> granted;
  };

  bool has_room() const;

  const Runtime& runtime_;
  std::mutex mutex_;
  std::size_t taken_ = 0;
  std::list<Waiter> waiting_;
};

}  // namespace forebeat::service
