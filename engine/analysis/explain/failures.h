#pragma once

// Failed operations, in the words of someone who knows what the codes mean.

#include <string>

#include "engine/model/history.h"
#include "engine/model/working_set.h"

namespace forebeat::analysis {

// "not installed (exit code 5)".
std::string meaning_of(const HistoryEntry& failure);

// What the agent said in an <lrm_rsc_op>. Empty if nothing, and a mask if it quotes a secret.
std::string shown_exit_reason(const WorkingSet& cluster, const Resource& resource,
                              const Element& entry);

}  // namespace forebeat::analysis
