#pragma once

// Which resources need the storage of others, going by the paths in their parameters, and
// by where well-known software keeps its data.

#include <string_view>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat::analysis {

// Of a clone, the first instance stands for all.
struct StorageUse {
  const Resource* user = nullptr;
  std::string_view parameter;  // Or a word for what it keeps there.
  // Mounts, volume groups or DRBD devices, any one of which will do. Never empty.
  std::vector<const Resource*> providers;
  // Nothing says that it is there, unless a constraint ties the two.
  bool is_only_possible = false;
};

// One for each user that is not disabled, and each place that it uses.
std::vector<StorageUse> storage_uses(WorkingSet& cluster);

}  // namespace forebeat::analysis
