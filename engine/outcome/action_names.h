#pragma once

// An instance of an anonymous clone that has history goes by the history's name. The graph and the
// dot file build its actions' names in different ways.

#include <string>

#include "engine/model/action.h"

namespace forebeat {

// The graph's operation_key.
std::string graph_key(const Action& action);

// "vip_start_0 node1", "Cancel db_monitor_10000 node2", "stonith 'reboot' node3".
std::string diagram_name(const Action& action);

}  // namespace forebeat
