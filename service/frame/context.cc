#include "service/frame/context.h"

#include <pthread.h>
#include <sched.h>

#include <ctime>

namespace forebeat::service {

DateTime read_wall_clock() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return {.epoch = now, .utc_offset_seconds = static_cast<int>(local.tm_gmtoff)};
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void reserve_thread_stacks() {
  constexpr std::size_t kMargin = std::size_t{2} << 20;
  pthread_attr_t attributes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_setstacksize(&attributes, WorkLimits().stack_bytes + kMargin);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

}  // namespace forebeat::service
