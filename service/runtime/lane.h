#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace forebeat::service {

// A fixed number of workers behind a bounded first-in, first-out queue. Thread-safe.
class Lane {
 public:
  struct Load {
    std::size_t workers = 0;
    std::size_t running = 0;
    std::size_t waiting = 0;
  };

  // `niceness` lowers the priority of the workers, and of the threads that their jobs start.
  Lane(unsigned workers, std::size_t queue, int niceness);
  // Finishes the jobs that it has accepted.
  ~Lane();

  // False if every worker is busy and the queue is full.
  bool try_submit(std::function<void()> job);

  Load load() const;

 private:
  void work();

  const std::size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;
  std::size_t running_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace forebeat::service
