#pragma once

// Reads the fields that requests have in common.

#include <optional>
#include <string_view>

#include "engine/base/date_time.h"
#include "engine/cib/reader.h"
#include "service/frame/context.h"

namespace forebeat::service {

// The CIB that a request gives either as `text` or as `bytes`. `field` is the name of the former,
// for messages.
std::string_view given_cib(std::string_view text, std::string_view bytes,
                           std::string_view field = "cib");

// The release that an analysis answers as, given its pacemaker_version. By default the CIB's.
ReleaseChoice analysis_release(std::string_view pacemaker_version);
// The same for what stands in for crm_simulate. By default 3.0.1.
ReleaseChoice simulation_release(std::string_view pacemaker_version);

// Reads that CIB.
Cib read_request_cib(const CallContext& context, std::string_view text, std::string_view bytes,
                     const ReleaseChoice& release, std::string_view field = "cib");

// The CIB of an analysis's request.
template <typename Request>
Cib read_request_cib(const CallContext& context, const Request& request) {
  return read_request_cib(context, request.cib(), request.cib_bytes(),
                          analysis_release(request.pacemaker_version()));
}

// A request with a proposed configuration has two CIBs, so a problem must say which one it is in.
Diagnostic in_proposal(Diagnostic diagnostic);
// Throws a Refusal that says so. `release` is that of the cluster that it is proposed for.
Cib read_proposal(const CallContext& context, std::string_view text, std::string_view bytes,
                  const ReleaseChoice& release);

// Nothing if `text` is empty. Unlike crm_simulate, refuses a time that it cannot read.
std::optional<DateTime> read_effective_time(const CallContext& context, std::string_view text);

}  // namespace forebeat::service
