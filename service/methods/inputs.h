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

// Reads that CIB.
Cib read_request_cib(const CallContext& context, std::string_view text, std::string_view bytes,
                     std::string_view field = "cib");

// A request with a proposed configuration has two CIBs, so a problem must say which one it is in.
Diagnostic in_proposal(Diagnostic diagnostic);
// Throws a Refusal that says so.
Cib read_proposal(const CallContext& context, std::string_view text, std::string_view bytes);

// Nothing if `text` is empty. Unlike crm_simulate, refuses a time that it cannot read.
std::optional<DateTime> read_effective_time(const CallContext& context, std::string_view text);

}  // namespace forebeat::service
