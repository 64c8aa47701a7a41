#pragma once

#include <optional>
#include <string_view>

#include "absl/time/time.h"
#include "engine/cib/document.h"
#include "engine/model/environment.h"
#include "service/frame/context.h"

namespace forebeat::service {

// Nothing if `text` is empty. Throws a Refusal that calls it `what` if it is not ISO 8601.
std::optional<EpochSeconds> read_instant(std::string_view what, std::string_view text,
                                         const absl::TimeZone& zone);

// The time at which an analysis begins, and the DC's zone, as far as a request gives them.
struct ClusterClock {
  // Either text may be empty. Throws a Refusal if one is malformed.
  ClusterClock(std::string_view effective_time, std::string_view time_zone);

  // Without a time it is the CIB's execution-date, or else the present.
  Environment environment(const CallContext& context, const Document& cib) const;

  std::optional<absl::TimeZone> zone;
  std::optional<EpochSeconds> time;
};

}  // namespace forebeat::service
