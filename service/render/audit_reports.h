#pragma once

#include <string>

#include "api/audit.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

// A whole response in FORMAT_TEXT, FORMAT_MARKDOWN or FORMAT_PROMETHEUS.
std::string report_of(const v1::AuditResponse& audit, v1::Format format, Style style = {});

std::string metrics_of(const v1::AuditResponse& audit);

}  // namespace forebeat::service
