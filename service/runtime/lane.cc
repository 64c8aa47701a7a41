#include "service/runtime/lane.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <iterator>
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

Lane::Lane(const Options& options) : options_(options) {
  for (unsigned i = 0; i < options.workers; ++i) threads_.emplace_back([this] { work(); });
  threads_.emplace_back([this] { work_express(); });
}

Lane::~Lane() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  changed_.notify_all();
  backed_up_.notify_all();
}

bool Lane::try_submit(Job job) {
  {
    const std::lock_guard lock(mutex_);
    const std::size_t jobs = starts_.size() + queue_.size();
    if (jobs >= options_.workers + options_.queue) return false;
    queue_.push_back({std::move(job)});
    if (jobs >= options_.workers) backed_up_.notify_one();
  }
  changed_.notify_one();
  return true;
}

Lane::Load Lane::load() const {
  const std::lock_guard lock(mutex_);
  return {.workers = options_.workers, .running = starts_.size(), .waiting = queue_.size()};
}

void Lane::work() {
  step_back(options_.niceness);
  std::unique_lock lock(mutex_);
  while (!closing_ || !queue_.empty()) {
    const auto next = std::ranges::find_if(
        queue_, [](const Waiting& waiting) { return waiting.trial != Trial::kUnderWay; });
    if (next == queue_.end()) {
      changed_.wait(lock);
      continue;
    }
    Job job = std::move(next->job);
    queue_.erase(next);
    const auto start = starts_.insert(starts_.end(), Clock::now());
    lock.unlock();
    std::exchange(job, nullptr)(nullptr);
    lock.lock();
    starts_.erase(start);
  }
  changed_.notify_all();
}

void Lane::work_express() {
  step_back(options_.express_niceness);
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (!has_untried()) {
      backed_up_.wait(lock);
      continue;
    }
    // While jobs are short, the queue moves fast enough by itself.
    const Clock::time_point now = Clock::now();
    const Clock::time_point held_up =
        (has_free_worker() ? now : starts_.front()) + options_.long_job;
    if (now < held_up) {
      backed_up_.wait_until(lock, held_up);
      continue;
    }
    const auto tried = std::prev(
        std::ranges::find(queue_.rbegin(), queue_.rend(), Trial::kNotYet, &Waiting::trial).base());
    tried->trial = Trial::kUnderWay;
    lock.unlock();
    const bool ended = tried->job([this, now] { return must_give_way(now); });
    if (ended) tried->job = nullptr;
    lock.lock();
    tried->trial = Trial::kOver;
    if (ended) queue_.erase(tried);
    changed_.notify_all();
  }
}

bool Lane::must_give_way(Clock::time_point start) const {
  const Clock::duration taken = Clock::now() - start;
  if (taken < options_.long_job) return false;
  const std::lock_guard lock(mutex_);
  return taken >= options_.longest_trial || has_untried() || has_free_worker();
}

bool Lane::has_untried() const {
  return std::ranges::find(queue_, Trial::kNotYet, &Waiting::trial) != queue_.end();
}

}  // namespace forebeat::service
