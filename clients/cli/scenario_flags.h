#pragma once

#include <vector>

#include "clients/cli/command.h"
#include "engine/scenario/scenario.h"

namespace forebeat::cli {

// A flag for each term of the vocabulary, with --then and --scenario.
std::vector<FlagGroup> scenario_flags();

// The steps that the flags and files make, in the order given. Throws a Refusal.
scenario::Scenario scenario_of(const Invocation& invocation);

}  // namespace forebeat::cli
