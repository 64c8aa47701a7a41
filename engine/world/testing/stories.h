#pragma once

// Lets a test tell a scenario, and read its outcome, in a line each.

#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/testing/test_cib.h"
#include "engine/world/settle.h"

namespace forebeat::world {

// Each line is a term and its value, as in "move web@node2", or "then" to begin the next step.
using Story = std::vector<std::string>;
scenario::Scenario scenario_of(const Story& story);

// Without its execution-date, as cibadmin would give it.
std::string dump_of(const TestCib& cib);

// These throw a Refusal if they are refused.
Situation situation_of(std::string_view xml);
Situation settled(const TestCib& cib);
// From the cluster once it has settled.
Plan plan_of(const TestCib& cib, const Story& story);

// "web moved from node1 to node2; db stopped, was on node1", without the fence device.
std::string effects_text(const std::vector<analysis::Effect>& effects);
std::string effects_text(const Plan& plan);
// The codes of the assumptions, joined by spaces.
std::string assumed(const Plan& plan);

// Resources for TestCib::resources. Each has a monitor, and `body` goes inside the primitive.
std::string monitored(std::string_view id, std::string_view body = "");
std::string promotable(std::string_view id);  // Its clone is ID-clone.
std::string remote_node(std::string_view id);
// A set with one pair.
std::string pair_set(std::string_view kind, std::string_view name, std::string_view value);

}  // namespace forebeat::world
