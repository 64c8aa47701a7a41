#pragma once

#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"

namespace forebeat {

// Notes what a CIB's origin means for the answer: that another version of Pacemaker wrote it, or
// that its secrets were masked. The <cib> must have all its sections.
void note_origin(const Document& document, Diagnostics& diagnostics);

}  // namespace forebeat
