#pragma once

#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"

namespace forebeat {

// Checks a <cib> against the schema of its release. A flaw that has only one meaning, or that lies
// where scheduling never looks, is a warning, and is mended if need be. Any other is an error.
void validate_schema(Document& document, Diagnostics& diagnostics);

}  // namespace forebeat
