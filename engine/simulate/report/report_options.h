#pragma once

#include <functional>

#include "engine/base/values.h"

namespace forebeat::simulate {

// The offset from UTC, in seconds, at which to show a time. Without one, times are in UTC.
using UtcOffset = std::function<int(EpochSeconds)>;

struct ReportOptions {
  // The same as in the run's Environment.
  bool scores = false;
  bool utilization = false;
  // Text only: leaves out everything but scores and utilization.
  bool quiet = false;
  UtcOffset utc_offset;
};

}  // namespace forebeat::simulate
