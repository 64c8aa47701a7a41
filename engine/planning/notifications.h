#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Frames a clone's action and its completion with the pseudo-actions that notifications wait for.
NotificationRound open_notification_round(WorkingSet& cluster, Action& beginning,
                                          Action& completion);

// Gives the clone's instances their notify actions. Call it once orderings have had their effects.
void complete_notifications(WorkingSet& cluster, Resource& clone);

// Tells a primitive's surviving peers that fencing has stopped it.
void notify_of_fencing(WorkingSet& cluster, Resource& primitive, Action& fencing);

}  // namespace forebeat
