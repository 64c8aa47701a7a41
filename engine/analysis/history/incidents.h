#pragma once

#include <vector>

#include "engine/analysis/history/timeline.h"

namespace forebeat::history {

// Gives each cause an incident, with the entries and the outages that follow from it.
//
// An entry goes on with the incident before it unless something new came from outside, or the
// cluster has been at rest for a while. Whatever interrupts a transition is part of its incident.
void find_incidents(Timeline& timeline, std::vector<Outage> outages);

}  // namespace forebeat::history
