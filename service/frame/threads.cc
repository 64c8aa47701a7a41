#include "service/frame/threads.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

namespace forebeat::service {
namespace {

// Beyond what a run may use, for the frames around it.
constexpr std::size_t kSpareStackBytes = std::size_t{2} << 20;

class Crew {
 public:
  Crew(std::size_t count, const std::function<void(std::size_t)>& work)
      : count_(count), work_(work) {}

  // std::thread cannot be given a stack size. A thread that cannot start leaves more to the others.
  void run(std::size_t helpers, std::size_t stack_bytes) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    std::vector<pthread_t> threads;
    threads.reserve(helpers);
    for (pthread_t thread{}; threads.size() < helpers; threads.push_back(thread)) {
      if (pthread_create(&thread, &attributes, &Crew::help, this) != 0) break;
    }
    pthread_attr_destroy(&attributes);
    take_work();
    for (const pthread_t thread : threads) pthread_join(thread, nullptr);
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  static void* help(void* crew) {
    static_cast<Crew*>(crew)->take_work();
    return nullptr;
  }

  void take_work() {
    try {
      for (std::size_t index = next_++; index < count_ && !failed_; index = next_++) work_(index);
    } catch (...) {
      if (!failed_.exchange(true)) exception_ = std::current_exception();
    }
  }

  std::size_t count_;
  const std::function<void(std::size_t)>& work_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr exception_;
};

}  // namespace

Executor executor_for(const CallContext& context) {
  return [threads = std::size_t{context.threads},
          stack_bytes = context.limits.work.stack_bytes + kSpareStackBytes](
             std::size_t count, const std::function<void(std::size_t)>& work) {
    Crew(count, work).run(std::max<std::size_t>(std::min(threads, count), 1) - 1, stack_bytes);
  };
}

}  // namespace forebeat::service
