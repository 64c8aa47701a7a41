#include "service/core/context.h"

#include <ctime>

namespace forebeat {

DateTime read_wall_clock() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return {.epoch = now, .utc_offset_seconds = static_cast<int>(local.tm_gmtoff)};
}

}  // namespace forebeat
