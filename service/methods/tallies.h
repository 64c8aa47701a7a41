#pragma once

// The tallies of a sweep's share, as the bytes that pass from one replica to another.

#include <string>

#include "engine/analysis/sweep/sweep.h"

namespace forebeat::service {

std::string serialized(const analysis::Tallies& tallies);

// Takes any number of those, joined. Throws a Refusal.
analysis::Tallies parse_tallies(const std::string& bytes);

}  // namespace forebeat::service
