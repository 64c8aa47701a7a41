#pragma once

// What inputs show of whether a service works, and of when it last did.

#include <optional>
#include <string>
#include <string_view>

#include "engine/analysis/history/passage.h"

namespace forebeat::history {

// Whether stop-all-resources is set.
bool stops_everything(const Sighting& sighting);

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

// Whether the operation brings a resource, or its promoted role, up.
bool activates(std::string_view operation);

}  // namespace forebeat::history
