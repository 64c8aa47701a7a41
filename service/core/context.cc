#include "service/core/context.h"

#include <pthread.h>

#include <ctime>

namespace forebeat {

DateTime read_wall_clock() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return {.epoch = now, .utc_offset_seconds = static_cast<int>(local.tm_gmtoff)};
}

void reserve_thread_stacks() {
  constexpr std::size_t kMargin = std::size_t{2} << 20;
  pthread_attr_t attributes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_setstacksize(&attributes, WorkLimits().stack_bytes + kMargin);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

}  // namespace forebeat
