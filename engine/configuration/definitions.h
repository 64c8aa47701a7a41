#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

Agent agent_of(const Element& element);

// Whether it is ocf:pacemaker:remote.
bool is_connection(const Agent& agent);

// Reads a resource's element, with its template, unless that has been done. Gives null, with an
// error, if the template is unknown.
Definition* read_definition(WorkingSet& cluster, const Element& element,
                            const ReferenceScope& scope);

}  // namespace forebeat
