#pragma once

// What is new in an input. Both lists begin with what is most likely to be the cause of the rest.

#include <optional>
#include <span>
#include <vector>

#include "engine/analysis/history/passage.h"
#include "engine/analysis/history/sighting.h"
#include "engine/analysis/history/timeline.h"

namespace forebeat::history {

std::vector<Change> changes_in(const Passage& passage);

// For an input that has none before it: what it shows to have just happened.
std::vector<Change> news_in(const Sighting& first);

// What the first input after a partition finds on two of its sides at once, if anything.
std::optional<Change> split_brain_in(const Sighting& joined,
                                     std::span<const Sighting* const> sides);

}  // namespace forebeat::history
