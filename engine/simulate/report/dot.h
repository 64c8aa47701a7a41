#pragma once

#include "engine/outcome/diagram.h"
#include "engine/simulate/report/output.h"

namespace forebeat::simulate {

// A Graphviz graph. With `with_ids`, each name ends in its action's id.
void write_dot(const Diagram& diagram, Output& out, bool with_ids = false);

}  // namespace forebeat::simulate
