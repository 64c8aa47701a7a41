#pragma once

// The changes that an administrator makes to the configuration. All may throw a Refusal.

#include "engine/scenario/arguments.h"

namespace forebeat::scenario {

// Makes an edit as crm_resource, crm_attribute or cibadmin would, and says whether that changed
// anything. If not, it draws a warning.
bool edit_configuration(Document& cib, const Arguments& arguments, Diagnostics& diagnostics);

// Gives `cib` the configuration of `proposal`. A cluster node that has a state and that the
// proposal leaves out stays, without attributes, as the cluster would put it back.
void replace_configuration(Document& cib, const Document& proposal);

}  // namespace forebeat::scenario
