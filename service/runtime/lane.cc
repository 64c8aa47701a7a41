#include "service/runtime/lane.h"

#include <sys/resource.h>

#include <utility>

namespace forebeat {

Lane::Lane(unsigned workers, std::size_t queue, int niceness) : capacity_(workers + queue) {
  for (unsigned i = 0; i < workers; ++i) {
    workers_.emplace_back([this, niceness] {
      // On Linux, priority belongs to a thread. Lowering it needs no privilege.
      if (niceness > 0) setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
      work();
    });
  }
}

Lane::~Lane() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

bool Lane::try_submit(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    if (running_ + jobs_.size() >= capacity_) return false;
    jobs_.push_back(std::move(job));
  }
  changed_.notify_one();
  return true;
}

Lane::Load Lane::load() const {
  const std::lock_guard lock(mutex_);
  return {.workers = workers_.size(), .running = running_, .waiting = jobs_.size()};
}

void Lane::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    ++running_;
    lock.unlock();
    job();
    job = nullptr;
    lock.lock();
    --running_;
  }
}

}  // namespace forebeat
