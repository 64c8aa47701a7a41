#pragma once

#include <string_view>

#include "engine/cib/document.h"

namespace forebeat::execution {

// The id that a node's <node_state> has or would have. The name's case is ignored. Throws a
// Refusal that suggests the nearest name if the CIB has no such node.
std::string_view node_state_id(const Document& cib, std::string_view node);

}  // namespace forebeat::execution
