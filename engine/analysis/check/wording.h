#pragma once

#include <cstdint>
#include <string>

#include "engine/analysis/check/suite.h"

namespace forebeat::analysis {

// "promoted db".
std::string target_text(const Target& target);

// "1m30s".
std::string duration_text(std::uint64_t milliseconds);

// What the expectation asks for, as in "web runs on node2".
std::string expectation_text(const Expectation& expectation);

}  // namespace forebeat::analysis
