#pragma once

// The times in a scenario for which a service is down while the cluster is at rest. The brief gap
// in a restart or a move is an interruption, not an outage.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/base/values.h"

namespace forebeat::analysis {

struct Outage {
  std::vector<std::string> resources;  // Those that go down and come back together.
  bool of_promoted_role = false;       // They work, but none of their instances is promoted.
  // The steps after which it begins and ends, counted from 1; 0 if there are none.
  std::size_t first_step = 0;
  std::optional<std::size_t> last_step;  // Absent if it lasts to the end.
  EpochSeconds seconds = 0;              // The time that the scenario lets pass meanwhile.
};

class OutageLog {
 public:
  explicit OutageLog(const Snapshot& start) { note_rest(start, 0, 0); }

  // The cluster has come to rest. `waited` is the time that the scenario has let pass so far.
  void note_rest(const Snapshot& snapshot, std::size_t step, EpochSeconds waited);

  // In the order in which they begin. What never worked has none.
  std::vector<Outage> outages(EpochSeconds waited) const;

 private:
  struct Span {
    std::string resource;
    bool of_promoted_role = false;
    std::size_t first_step = 0;
    std::optional<std::size_t> last_step;
    EpochSeconds from = 0;
    EpochSeconds to = 0;
  };

  struct Record {
    bool has_worked = false;
    bool has_been_promoted = false;
    std::optional<std::size_t> open_span;
  };

  std::map<std::string, Record> records_;
  std::vector<Span> spans_;
};

}  // namespace forebeat::analysis
