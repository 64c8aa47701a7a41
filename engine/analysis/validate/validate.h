#pragma once

#include <string>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/model/environment.h"
#include "engine/scenario/change.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/quorum/quorum.h"

namespace forebeat::analysis {

// An error is what Pacemaker would refuse or ignore, or could never carry out. A warning is a risk:
// legal, but probably not what was meant. A note is neither.
struct Finding : Diagnostic {
  std::string fix;  // What to do, in a sentence.
  // The same as edits, where they can be said and need no person's judgement.
  std::vector<scenario::Change> edits;
  // The edits as a phrase, as in "set promotable=true on db". Only if they may bring a resource up.
  std::string action;
  // Of a hazard: the ids of primitives that it concerns, beside the one that it is reported for.
  std::vector<std::string> also_concerns;
};

// What is wrong or risky in a CIB from inspect_cib or read_cib: the most harmful kind first.
// It fails only at a limit of the environment.
std::vector<Finding> validate(const Cib& cib, const Environment& environment,
                              const world::agents::Catalogue& models = {},
                              const world::Quorum& quorum = {});

// Whether it can make a failover fail that a plan takes to succeed.
bool is_hazard(const Finding& finding);

// The finding for what the reader or the scheduler has reported.
Finding to_finding(Diagnostic diagnostic);

}  // namespace forebeat::analysis
