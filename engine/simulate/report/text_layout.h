#pragma once

#include <cstddef>

#include "engine/simulate/report/output.h"

namespace forebeat::simulate {

// Starts a line of the report's tree. The outermost bullets are at depth 1.
inline Output& bullet(Output& out, std::size_t depth) { return out.spaces(2 * depth) << "* "; }

}  // namespace forebeat::simulate
