#include "service/runtime/lane.h"

#include <sched.h>
#include <sys/resource.h>

#include <utility>

namespace forebeat::service {
namespace {

// On Linux, priority and policy belong to a thread, and lowering them needs no privilege. Under
// SCHED_BATCH a worker that wakes does not displace the I/O thread that woke it.
void step_back(int niceness) {
  const sched_param parameters{};
  sched_setscheduler(0, SCHED_BATCH, &parameters);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
}

}  // namespace

Lane::Lane(unsigned workers, std::size_t queue, int niceness) : capacity_(workers + queue) {
  for (unsigned i = 0; i < workers; ++i) {
    workers_.emplace_back([this, niceness] {
      step_back(niceness);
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

}  // namespace forebeat::service
