#pragma once

#include <optional>
#include <string_view>

#include "engine/cib/document.h"
#include "engine/cib/read_limits.h"

namespace forebeat {

// Reads XML as Pacemaker's tools write it, several times faster than Expat: well-formed ASCII, with
// nothing but elements, attributes, comments and the five named entities. At anything else it gives
// up, as it does at a limit, and leaves the judgement to Expat. It never refuses, and what it reads
// is what Expat would.
std::optional<Document> read_plain_xml(std::string_view text, const ReadLimits& limits,
                                       int first_line);

}  // namespace forebeat
