#pragma once

#include "engine/outcome/cluster_status.h"
#include "engine/simulate/report/wording.h"
#include "engine/simulate/report/xml_output.h"

namespace forebeat::simulate {

// <cluster_status> or <revised_cluster_status>.
void write_status_xml(const ClusterStatus& status, StatusKind kind, const UtcOffset& utc_offset,
                      XmlOutput& xml);

}  // namespace forebeat::simulate
