#pragma once

#include <span>
#include <string_view>

#include "engine/outcome/cluster_status.h"
#include "engine/simulate/report/output.h"
#include "engine/simulate/report/wording.h"

namespace forebeat::simulate {

// The lines under "Full List of Resources".
void write_resource_list(const ClusterStatus& status, StatusKind kind, Output& out);

// "LABEL: [ a b c ]", unless there are no nodes.
void write_node_set(const ClusterStatus& status, std::string_view label,
                    std::span<const NodeIndex> nodes, std::size_t depth, Output& out);

}  // namespace forebeat::simulate
