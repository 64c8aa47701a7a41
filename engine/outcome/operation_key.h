#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/values.h"

namespace forebeat {

// The parts of RESOURCE_TASK_INTERVALMS.
struct OperationKey {
  std::string_view resource;
  std::string_view task;
  IntervalMs interval = 0;

  std::string text() const;
};

// Splits from the right, since a resource's name can hold underscores.
std::optional<OperationKey> split_operation_key(std::string_view key);

}  // namespace forebeat
