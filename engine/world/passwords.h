#pragma once

#include <cstdint>

#include "engine/world/situation.h"

namespace forebeat::world {

// Only in the CIB as it is given can a mask stand for a password. One that an edit writes is what
// the agent would get.
enum class Masks : std::uint8_t { kHideTheValueInUse, kAreValues };

// crm_simulate overlooks a change that a history entry's secure digest does not show, in case the
// passwords were masked. This decides the matter in the CIB itself, so that both programs read it
// as a cluster would: a password that looks masked is taken for the one that was used, and any
// other loses its secure digest. `loaded` is a load of the situation's CIB.
void reconcile_passwords(WorkingSet& loaded, Situation& situation, Masks masks);

}  // namespace forebeat::world
