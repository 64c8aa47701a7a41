#pragma once

// What the fencer makes of a request. The scheduler never asks: any device at all satisfies it.
//
// A node that the fencing topology has levels for is fenced by those alone: they are tried in
// order, and every device of one must succeed. Any other node is fenced by whichever device lists
// it, or failing that by its watchdog. Another node makes the call, unless the target is the only
// one that has joined the DC. Quorum plays no part here.

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/name_values.h"
#include "engine/world/fencer/device.h"
#include "engine/world/fencer/topology.h"
#include "engine/world/fencer/verdict.h"

namespace forebeat::world {

struct FenceRequest {
  const Node& target;
  std::string_view verb;                 // "reboot", "off", or "on" to unfence.
  std::span<const Node* const> members;  // The cluster nodes that have joined the DC.
  std::uint64_t priority_delay_ms = 0;   // What the scheduler put on the action.
};

class Fencer {
 public:
  // `cluster` must have been scheduled, and must outlive the fencer and its verdicts.
  explicit Fencer(WorkingSet& cluster, FencerReadings readings = {});

  // May throw a Refusal.
  FenceVerdict judge(const FenceRequest& request);

  // Failures in a row for one node after which the controller stops trying.
  std::size_t max_attempts() const;

  // Whether sbd runs without a disk. A node then resets itself when it loses quorum.
  bool is_watchdog_only() const;

  // Whether watchdog fencing is asked for, though have-watchdog says that sbd does not run.
  bool lacks_its_watchdog() const;

 private:
  MaybeText option(std::string_view name) const;
  std::uint64_t watchdog_timeout_ms() const;
  const Resource* heuristic_named(std::string_view id) const;
  FenceVerdict by_watchdog(const DeviceCall& call);
  FenceVerdict by_any_device(const DeviceCall& call);
  FenceVerdict by_name(std::string_view id, const FencingLevel& level, const DeviceCall& call);
  FenceVerdict by_level(const FencingLevel& level, const DeviceCall& call);
  FenceVerdict by_levels(const FencingLevels& levels, const DeviceCall& call);

  WorkingSet* cluster_;
  Registry registry_;
  NameValues options_;
  std::map<std::string_view, const Resource*> devices_;
};

// The cluster nodes, and those of them that are online.
std::vector<const Node*> cluster_nodes(const WorkingSet& cluster);
std::vector<const Node*> joined_nodes(const WorkingSet& cluster);

}  // namespace forebeat::world
