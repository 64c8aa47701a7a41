#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace forebeat {

// Calls work(0) to work(count - 1), starting them in that order on any threads, and returns when
// all are done. The threads need the stack that WorkLimits allows a run.
using Executor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

inline void run_serially(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t index = 0; index < count; ++index) work(index);
}

// Hands results that come from any threads, in any order, to one thread at a time, in order.
template <typename Result>
class OrderedDelivery {
 public:
  using Deliver = std::function<void(std::size_t, Result&)>;

  explicit OrderedDelivery(const Deliver& deliver) : deliver_(deliver) {}

  // Waits until fewer than `most_ahead` before this one are undelivered. False if it has ended.
  bool await_turn(std::size_t index, std::size_t most_ahead) {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, [&] { return exception_ || index - next_ < most_ahead; });
    return !exception_;
  }

  void compute_and_offer(std::size_t index, const std::function<Result(std::size_t)>& compute) {
    Computed computed;
    try {
      computed.result = compute(index);
    } catch (...) {
      computed.exception = std::current_exception();
    }
    std::unique_lock lock(mutex_);
    waiting_.emplace(index, std::move(computed));
    // While one is being delivered, it is not here and `next_` is its index, so no other is.
    while (!exception_ && waiting_.contains(next_)) {
      auto ready = waiting_.extract(next_);
      lock.unlock();
      const std::exception_ptr exception = deliver(ready.key(), std::move(ready.mapped()));
      lock.lock();
      exception_ = exception;
      ++next_;
      advanced_.notify_all();
    }
  }

  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  struct Computed {
    std::optional<Result> result;
    std::exception_ptr exception;
  };

  std::exception_ptr deliver(std::size_t index, Computed computed) {
    try {
      if (computed.result) deliver_(index, *computed.result);
    } catch (...) {
      return std::current_exception();
    }
    return computed.exception;
  }

  const Deliver& deliver_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  std::map<std::size_t, Computed> waiting_;
  std::size_t next_ = 0;
  std::exception_ptr exception_;
};

// Computes results in parallel and delivers them in order, one at a time, each as soon as it can
// be. At most `most_ahead` exist at once. The first exception in that order ends it, and is thrown
// again here.
template <typename Result>
void run_in_order(const Executor& executor, std::size_t count,
                  const std::function<Result(std::size_t)>& compute,
                  const std::function<void(std::size_t, Result&)>& deliver,
                  std::size_t most_ahead = SIZE_MAX) {
  OrderedDelivery<Result> delivery(deliver);
  executor(count, [&](std::size_t index) {
    if (delivery.await_turn(index, most_ahead)) delivery.compute_and_offer(index, compute);
  });
  delivery.rethrow();
}

}  // namespace forebeat
