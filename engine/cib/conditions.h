#pragma once

// The leaves of a rule. A faulty one draws an error and does not pass.

#include <optional>

#include "engine/base/date_time.h"
#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"
#include "engine/cib/evaluator.h"

namespace forebeat {

bool attribute_expression_passes(const Element& expression, const RuleInput& input,
                                 const Release& release, Diagnostics& diagnostics);
bool resource_expression_passes(const Element& expression, const Agent& agent,
                                const Release& release);
bool operation_expression_passes(const Element& expression, const RuleInput& input,
                                 Diagnostics& diagnostics);

struct DateVerdict {
  bool passes = false;
  std::optional<EpochSeconds> next_change;
};

DateVerdict evaluate_date_expression(const Element& expression, const DateTime& now,
                                     const DateTime& wall_clock, const Release& release,
                                     Diagnostics& diagnostics);

// Reports that a rule or condition does not pass because of `fault`, and returns false.
bool reject_condition(const Element& condition, std::string_view fault, Diagnostics& diagnostics);

}  // namespace forebeat
