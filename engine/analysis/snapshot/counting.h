#pragma once

// How the parts of a status correspond to the resources of a snapshot. `parent` is what directly
// holds `part`, or null.

#include <string_view>

#include "engine/outcome/cluster_status.h"

namespace forebeat::analysis {

// Whether Pacemaker adds it by itself, for a bundle or a guest.
bool is_implied(const ResourceStatus& part, const ResourceStatus* parent);

// The id of the entry in Snapshot::resources that counts it. Empty for a helper or a collective.
std::string_view counted_as(const ResourceStatus& part, const ResourceStatus* parent);

}  // namespace forebeat::analysis
