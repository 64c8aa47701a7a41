#pragma once

// Report archives in requests.

#include <optional>
#include <string_view>

#include "engine/archive/report.h"
#include "service/frame/method.h"
#include "service/reports/taken_cib.h"

namespace forebeat::service {

reports::ReportLimits report_limits(const CallContext& context);

// Nothing if the bytes are no archive. Throws a Refusal.
std::optional<TakenCib> cib_of_report(const CallContext& context, std::string_view bytes,
                                      const InputChoice& choice = {});

// If the method's request has an `input`, its `cib_bytes` and those of its `cibs` may be archives.
// The handler then sees the CIB that is picked, and its corosync.conf unless the request has one.
// The response says which in its diagnostics, and at the head of a text.
Method taking_reports(const Method& method);

}  // namespace forebeat::service
