#pragma once

#include <string>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/model/environment.h"

namespace forebeat::analysis {

// An error is what Pacemaker would refuse or ignore, or could never carry out. A warning is a risk:
// legal, but probably not what was meant. A note is neither.
struct Finding : Diagnostic {
  std::string fix;
};

// What is wrong or risky in a CIB from inspect_cib or read_cib: errors first, each kind by line.
// It fails only at a limit of the environment.
std::vector<Finding> validate(const Cib& cib, const Environment& environment);

// The finding for what the reader or the scheduler has reported.
Finding to_finding(Diagnostic diagnostic);

}  // namespace forebeat::analysis
