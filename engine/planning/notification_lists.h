#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

inline constexpr std::array kNotifiedTasks{Task::kStart, Task::kStop, Task::kPromote,
                                           Task::kDemote};

// What a clone's agents are told about their peers.
struct NotificationLists {
  bool includes(Task event) const { return std::ranges::find(events, event) != events.end(); }

  const NameValues* values = nullptr;  // notify_start_resource and the like.
  std::vector<Task> events;            // Those that some instance goes through.
};

NotificationLists list_for_notifications(WorkingSet& cluster, const Resource& clone);

}  // namespace forebeat
