#pragma once

// Turns the recorded causes of an absence into measures that might end it. None of them weakens
// fencing or quorum, and none overrules what an agent has said, since those keep data safe.

#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/explain/explainer.h"
#include "engine/analysis/fix/measure.h"
#include "engine/analysis/validate/validate.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// What is found out once about a configuration.
struct Lore {
  bool is_agents_constraint(std::string_view id) const;

  std::vector<Finding> corrections;            // The findings whose edits may bring a resource up.
  std::vector<std::string> agent_constraints;  // How the ids of those that agents make begin.
  // The ids of the parts of rules that read something which can change on a node, unlike its name.
  std::set<std::string> attribute_tests;
};

Lore lore_of(const world::Situation& situation);

// The least demanding first. `explainer` is about `situation`, which is at rest.
std::vector<Measure> candidates_for(const Absence& absence, const Explainer& explainer,
                                    const world::Situation& situation, const Lore& lore);

// What a person could do about causes that no measure reaches. Empty if nothing is known.
std::string advice_for(std::span<const Reason> reasons, const Lore& lore);

}  // namespace forebeat::analysis
