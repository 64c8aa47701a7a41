#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/analysis/explain/explanation.h"

namespace forebeat::analysis {

// The headline, which is about `subject`, and its first few causes as one sentence.
std::string summarize(std::string_view subject, std::string_view headline,
                      std::span<const Reason> reasons);

}  // namespace forebeat::analysis
