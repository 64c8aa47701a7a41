#pragma once

// A fixed number of workers behind a bounded first-in, first-out queue.
//
// Nobody can tell beforehand how long a job will take, so long jobs may come to hold every worker.
// One more thread, the express worker, then gives each waiting job a trial, newest first. A short
// job ends there. A long one is told to give way, keeps its place in the queue, and later starts
// afresh on an ordinary worker. So short work never waits for long work, and memory stays bounded.

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace forebeat::service {

// Thread-safe.
class Lane {
 public:
  using Clock = std::chrono::steady_clock;

  // A job that is on trial must poll `must_give_way`, which is otherwise empty. It returns whether
  // it has ended, and will be run again if not.
  using MustGiveWay = std::function<bool()>;
  using Job = std::function<bool(const MustGiveWay& must_give_way)>;

  struct Options {
    unsigned workers = 1;
    std::size_t queue = 0;
    // These lower the priority of the workers, and of the threads that their jobs start.
    int niceness = 0;
    int express_niceness = 0;
    // A job that has run for this long is long. Every trial may last as long.
    Clock::duration long_job = std::chrono::seconds(1);
    // A trial goes on until this time, unless another job wants one or a worker falls free.
    Clock::duration longest_trial = std::chrono::seconds(10);
  };

  struct Load {
    std::size_t workers = 0;
    std::size_t running = 0;
    std::size_t waiting = 0;  // With the job that is on trial.
  };

  explicit Lane(const Options& options);
  // Finishes the jobs that it has accepted.
  ~Lane();

  // False if every worker is busy and the queue is full.
  bool try_submit(Job job);

  Load load() const;

 private:
  enum class Trial : std::uint8_t { kNotYet, kUnderWay, kOver };

  struct Waiting {
    Job job;
    Trial trial = Trial::kNotYet;
  };

  void work();
  void work_express();
  bool must_give_way(Clock::time_point start) const;
  // These two need the lock.
  bool has_untried() const;
  bool has_free_worker() const { return starts_.size() < options_.workers; }

  const Options options_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable backed_up_;
  std::list<Waiting> queue_;
  std::list<Clock::time_point> starts_;  // Of the jobs that workers have, oldest first.
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace forebeat::service
