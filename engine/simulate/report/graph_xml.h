#pragma once

#include "engine/outcome/transition_graph.h"
#include "engine/simulate/report/output.h"

namespace forebeat::simulate {

// Pacemaker's <transition_graph>. It holds the resources' parameters, passwords included.
void write_graph_xml(const TransitionGraph& graph, Output& out);

}  // namespace forebeat::simulate
