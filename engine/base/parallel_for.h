#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace forebeat {

// Calls work(0) to work(count - 1), starting them in that order on any threads, and returns when
// all are done. The threads need the stack that WorkLimits allows a run.
using Executor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

inline void run_serially(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t index = 0; index < count; ++index) work(index);
}

// Computes results in parallel and delivers them in order, one at a time, each as soon as it can
// be. The first failure in that order ends it.
template <typename Result>
absl::Status run_in_order(const Executor& executor, std::size_t count,
                          const std::function<absl::StatusOr<Result>(std::size_t)>& compute,
                          const std::function<void(std::size_t, Result&)>& deliver) {
  std::mutex mutex;
  std::map<std::size_t, absl::StatusOr<Result>> waiting;
  std::size_t next = 0;
  absl::Status status;
  std::atomic<bool> failed = false;
  executor(count, [&](std::size_t index) {
    if (failed) return;
    absl::StatusOr<Result> result = compute(index);
    const std::lock_guard lock(mutex);
    waiting.emplace(index, std::move(result));
    while (!failed && waiting.contains(next)) {
      auto ready = waiting.extract(next);
      status = ready.mapped().status();
      failed = !status.ok();
      if (!failed) deliver(next++, *ready.mapped());
    }
  });
  return status;
}

}  // namespace forebeat
