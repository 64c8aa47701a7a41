#pragma once

// Reads scenarios from YAML: a file of their own, or the steps inside a suite.

#include <string_view>

#include "engine/scenario/scenario.h"

namespace YAML {  // NOLINT(readability-identifier-naming): yaml-cpp's.
class Node;
}

namespace forebeat::service {

// A list of steps, or one step alone. Each is a map from terms to a value or a list of values.
// Throws a Refusal that has the line.
scenario::Scenario read_steps(const YAML::Node& steps);

// A map of `version: 1` and `steps`.
scenario::Scenario read_scenario_file(std::string_view text);

}  // namespace forebeat::service
