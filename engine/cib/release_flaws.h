#pragma once

#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"

namespace forebeat {

// Warns of what other releases know, but the document's own would refuse or ignore. The <cib> must
// have all its sections, and name the newest schema that it may use.
void note_release_flaws(const Document& cib, Diagnostics& diagnostics);

}  // namespace forebeat
