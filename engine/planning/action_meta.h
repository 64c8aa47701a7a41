#pragma once

// The meta-attributes that planning gives to actions. Thousands of probes and notifications have
// the same, so their tables are shared, and never changed.

#include <initializer_list>

#include "engine/model/working_set.h"

namespace forebeat {

void set_meta(WorkingSet& cluster, Action& action, std::initializer_list<NameValue> pairs);
// The same, with a table that lasts as long as the run, and that the action may come to share.
void share_meta(WorkingSet& cluster, Action& action, const NameValues& table);

// For a monitor that is to find the resource stopped, or else promoted.
void expect_stopped(WorkingSet& cluster, Action& monitor);
void expect_promoted(WorkingSet& cluster, Action& monitor);

}  // namespace forebeat
