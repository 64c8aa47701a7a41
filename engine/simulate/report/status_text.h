#pragma once

#include "engine/outcome/cluster_status.h"
#include "engine/simulate/report/output.h"
#include "engine/simulate/report/wording.h"

namespace forebeat::simulate {

// The remarks on maintenance mode and on disabled or blocked resources, if any apply.
void write_banners(const ClusterStatus& status, Output& out);

// The sections under "Current cluster status" or "Revised Cluster Status".
void write_status_text(const ClusterStatus& status, StatusKind kind, const UtcOffset& utc_offset,
                       Output& out);

}  // namespace forebeat::simulate
