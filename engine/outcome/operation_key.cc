#include "engine/outcome/operation_key.h"

#include <charconv>

namespace forebeat {

std::string OperationKey::text() const {
  return concat({resource, "_", task, "_", std::to_string(interval)});
}

std::optional<OperationKey> split_operation_key(std::string_view key) {
  const std::size_t before_interval = key.rfind('_');
  if (before_interval == std::string_view::npos) return std::nullopt;
  IntervalMs interval = 0;
  const char* const end = key.data() + key.size();
  const auto read = std::from_chars(key.data() + before_interval + 1, end, interval);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;

  const std::string_view rest = key.substr(0, before_interval);
  std::size_t before_task = rest.rfind('_');
  for (const std::string_view migration : {"_migrate_to", "_migrate_from"}) {
    if (rest.ends_with(migration)) before_task = rest.size() - migration.size();
  }
  if (before_task == std::string_view::npos || before_task == 0) return std::nullopt;
  if (before_task + 1 == rest.size()) return std::nullopt;
  return OperationKey{rest.substr(0, before_task), rest.substr(before_task + 1), interval};
}

}  // namespace forebeat
