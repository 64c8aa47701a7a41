#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// Whether a probe found the agent missing or misconfigured. The status shows that as a remark on a
// stopped resource instead of as a failed action.
bool is_masked_probe_failure(const HistoryEntry& entry);

class ProbeFailures {
 public:
  explicit ProbeFailures(const WorkingSet& cluster);

  // The exit code of the first such failure on the node, or without one, anywhere.
  std::optional<int> find(const Resource& resource, const Node* node) const;

 private:
  struct Failure {
    std::string_view node;
    int exit_code = 0;
  };

  std::unordered_map<std::string_view, std::vector<Failure>> by_resource_;
};

}  // namespace forebeat
