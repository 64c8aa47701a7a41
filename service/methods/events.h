#pragma once

// crm_simulate's events, which ScheduleRequest and SimulateRequest list under the same names.

#include "engine/simulate/events.h"
#include "service/frame/method.h"

namespace forebeat::service {

// The lists of the request. Quorum and the watchdog, whose types differ, are left to the caller.
simulate::Events listed_events(const Message& request);
void add_listed_events(const simulate::Events& events, Message& request);

}  // namespace forebeat::service
