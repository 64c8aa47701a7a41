#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// A resource's parameters, its ancestors' included, for a node or for none. They are evaluated on
// first use, which makes their date rules count towards recheck-by, and then kept.
const NameValues& parameters_of(WorkingSet& cluster, const Resource& resource, const Node* node);

// The operation's own parameters for a node, or null if it has none.
const NameValues* operation_parameters(WorkingSet& cluster, const Operation& operation,
                                       const Node& node);

// Whether it is a connection whose `addr` is #uname, which stands for its container's host.
bool is_host_addressed(WorkingSet& cluster, const Resource& resource);

// The name of that host: where the container will be, or else where it is.
MaybeText host_address(const Resource& connection);

}  // namespace forebeat
