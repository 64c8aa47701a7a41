#pragma once

#include "engine/world/situation.h"

namespace forebeat::world {

// crm_simulate overlooks a change that a history entry's secure digest does not show, in case the
// passwords were masked. This decides the matter in the CIB itself, so that both programs read it
// as a cluster would: a password that looks masked is taken for the one that was used, and any
// other loses its secure digest. `loaded` is a load of the situation's CIB.
void reconcile_passwords(WorkingSet& loaded, Situation& situation);

}  // namespace forebeat::world
