#pragma once

#include <atomic>
#include <cstddef>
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

// Computes results in parallel and delivers them in order, one at a time, each as soon as it can
// be. The first exception in that order ends it, and is thrown again here.
template <typename Result>
void run_in_order(const Executor& executor, std::size_t count,
                  const std::function<Result(std::size_t)>& compute,
                  const std::function<void(std::size_t, Result&)>& deliver) {
  struct Computed {
    std::optional<Result> result;
    std::exception_ptr exception;
  };
  std::mutex mutex;
  std::map<std::size_t, Computed> waiting;
  std::size_t next = 0;
  std::exception_ptr exception;
  std::atomic<bool> failed = false;
  executor(count, [&](std::size_t index) {
    if (failed) return;
    Computed computed;
    try {
      computed.result = compute(index);
    } catch (...) {
      computed.exception = std::current_exception();
    }
    const std::lock_guard lock(mutex);
    waiting.emplace(index, std::move(computed));
    while (!failed && waiting.contains(next)) {
      auto ready = waiting.extract(next);
      exception = ready.mapped().exception;
      failed = exception != nullptr;
      if (!failed) deliver(next++, *ready.mapped().result);
    }
  });
  if (exception) std::rethrow_exception(exception);
}

}  // namespace forebeat
