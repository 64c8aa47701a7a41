#pragma once

// Pacemaker's three rewrites between major schema versions. Each leaves a document alone unless it
// holds something that the next version refuses, and warns of whatever it drops. They accept any
// <cib> that has a <configuration>, valid or not.

#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"

namespace forebeat {

class Rewriter;

void upgrade_to_2(Document& document, Diagnostics& diagnostics);
void upgrade_to_3(Document& document, Diagnostics& diagnostics);
// Returns whether it changed anything.
bool upgrade_to_4(Document& document, Diagnostics& diagnostics);

// Instead of that, for a release that never had schema 4.0: only the rewrites that keep the meaning
// and are valid in schema 3, so that the engine need not know <master> and the like.
void respell_within_3(Document& document, Diagnostics& diagnostics);

// Warns of options that only upgrade_to_3 understands, and returns whether there are any.
bool warn_of_obsolete_options(const Document& document, Diagnostics& diagnostics);

// Whether a <configuration> is invalid in every schema before 3.0, which spares it upgrade_to_3.
bool uses_syntax_of_3(const Element& configuration);

// The part of upgrade_to_4 that concerns location rules, lifetimes and ping nodes.
void upgrade_constraints_to_4(Rewriter& rewriter);

}  // namespace forebeat
