#pragma once

#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"

namespace forebeat {

// Upgrades a <cib> from the schema that it names to the newest of its release, and checks it.
// What a cluster would refuse gets a code that begins with "schema-": a warning if it has only one
// meaning, which the document then has, and otherwise an error.
void conform_to_schema(Document& document, Diagnostics& diagnostics);

}  // namespace forebeat
