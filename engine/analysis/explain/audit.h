#pragma once

#include <string>
#include <vector>

#include "engine/analysis/explain/explainer.h"

namespace forebeat::analysis {

// Explains every primitive, and lists each breach of what explanations promise: that the steps add
// up to the table, that the chosen node has its highest score, and that whatever is stopped,
// blocked or acted on has a specific cause.
std::vector<std::string> audit(const Explainer& explainer);

}  // namespace forebeat::analysis
