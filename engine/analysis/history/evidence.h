#pragma once

// What inputs show of whether a service works, and of when it last did.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/analysis/history/passage.h"

namespace forebeat::history {

bool is_in_flight(const Sighting& sighting, const analysis::Instance& instance,
                  std::string_view operation);

// Null if its history on its node has none.
const Operation* last_failure(const Sighting& sighting, const analysis::Instance& instance);

// A monitor that fails had passed one interval earlier. Not every timeout records how long it took.
std::optional<EpochSeconds> last_pass(const Operation& failure,
                                      std::optional<EpochSeconds> last_input);

// A node that shuts down leaves running what the cluster may not touch.
bool works(const Sighting& sighting, const analysis::Snapshot::Resource& resource,
           const analysis::Instance& instance);

// The last sign that the node was alive.
EpochSeconds last_alive(const Passage& passage, std::string_view node);

// Nothing ran yet when the first node was back.
EpochSeconds restart_time(const Passage& passage);

// What waited for fencing began after it, at a time that no input records.
bool is_takeover(const Sighting& before, const Operation& result, const std::string& node);

// Of the nodes that have joined, the results other than failures that are older than the passage. A
// node that has booted has none.
std::vector<const Operation*> kept_while_away(const Passage& passage);

// The plans whose result is unknown though they may have been carried out, each with the last of
// its steps that is shown, if any. Those that end in a stop or demotion come first.
using HiddenPlans = std::vector<std::pair<const Plan*, const Operation*>>;
HiddenPlans hidden_plans(const Passage& passage, std::span<const Intent> judged);

// Whether the operation brings a resource, or its promoted role, up.
bool activates(std::string_view operation);

}  // namespace forebeat::history
