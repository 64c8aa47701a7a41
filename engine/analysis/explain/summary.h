#pragma once

// Picks the cause that matters most, and says it in one line.

#include <span>
#include <string>
#include <string_view>

#include "engine/analysis/explain/explanation.h"
#include "engine/cib/document.h"

namespace forebeat::analysis {

// How much a link with this code, which cites this element if any, says by itself.
Weight weight_of(std::string_view code, const Element* element, bool ends_chain);

// The headline, which is about `subject`, with the weightiest cause and as much of the way to it,
// and of other causes, as fits in kLongestSummary. Without a headline, only the causes.
std::string summarize(std::string_view subject, std::string_view headline,
                      std::span<const Reason> reasons);

}  // namespace forebeat::analysis
