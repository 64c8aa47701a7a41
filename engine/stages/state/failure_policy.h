#pragma once

#include <cstdint>

#include "engine/model/working_set.h"

namespace forebeat {

// What is done about a failure, from the mildest to the most severe.
enum class FailurePolicy : std::uint8_t {
  kIgnore,
  kDemote,
  kRestart,
  kResetRemote,
  kRestartContainer,
  kMigrate,
  kBlock,
  kStop,
  kStandby,
  kFence,
};

// What on-fail, or its default, says about the entry's operation.
FailurePolicy configured_policy(WorkingSet& cluster, const Resource& resource, const Node& node,
                                const HistoryEntry& entry);

}  // namespace forebeat
