#pragma once

#include <string>
#include <vector>

#include "engine/analysis/explain/explainer.h"

namespace forebeat::analysis {

// Explains every primitive and node, and lists each breach of what explanations promise: that the
// steps add up to the table, that the chosen node has its highest score, that whatever is stopped,
// blocked or acted on has a specific cause, that the summary fits on a line, and that no cause is
// repeated, circular or at odds with the element that it cites.
std::vector<std::string> audit(const Explainer& explainer);

}  // namespace forebeat::analysis
