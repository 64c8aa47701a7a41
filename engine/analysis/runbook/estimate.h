#pragma once

// How long transitions are likely to take, going by the exec-time in a cluster's history.
//
// A history keeps only the latest operations of each resource, so that of a running one has a start
// and no stop. An action that is not on record is taken to last as long as the resource's slowest
// that is, and otherwise no time. Each transition lasts as long as its slowest chain of actions.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "engine/cib/document.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct Estimate {
  // If not, the time says nothing.
  bool has_basis() const { return recorded + inferred > 0; }
  Estimate& operator+=(const Estimate& other);

  std::uint64_t milliseconds = 0;
  // Counts of the actions that call an agent or a fence device.
  std::size_t recorded = 0;
  std::size_t inferred = 0;
  std::size_t unknown = 0;
};

class ExecutionTimes {
 public:
  explicit ExecutionTimes(const Document& cib);

  Estimate estimate(const world::Round& round) const;

 private:
  void note(const Element& history);
  std::uint64_t time_of(const GraphAction& action, Estimate& counts) const;

  // By resource and operation, the longest on any node.
  std::map<std::string, std::map<std::string, std::uint64_t, std::less<>>, std::less<>> times_;
};

}  // namespace forebeat::analysis
