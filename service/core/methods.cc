#include "service/core/methods.h"

#include <algorithm>
#include <vector>

#include "service/core/check.h"
#include "service/core/diff.h"
#include "service/core/explain.h"
#include "service/core/plan.h"
#include "service/core/schedule.h"
#include "service/core/simulate.h"
#include "service/core/sweep.h"
#include "service/core/validate.h"

namespace forebeat {

std::span<const Method> all_methods() {
  static const std::vector<Method> kMethods = {
      unary("Schedule", handle_schedule, {v1::FORMAT_TEXT, v1::FORMAT_XML, v1::FORMAT_DOT}),
      unary("Plan", handle_plan, {v1::FORMAT_TEXT}),
      unary("Explain", handle_explain, {v1::FORMAT_TEXT}),
      streaming("Sweep", handle_sweep, {v1::FORMAT_TEXT}),
      unary("Diff", handle_diff, {v1::FORMAT_TEXT}),
      unary("Validate", handle_validate, {v1::FORMAT_TEXT}),
      streaming("Check", handle_check, {v1::FORMAT_TEXT, v1::FORMAT_JUNIT, v1::FORMAT_MARKDOWN}),
      unary("Simulate", handle_simulate, {}),
  };
  return kMethods;
}

const Method* find_method(std::string_view name) {
  const auto methods = all_methods();
  const auto found = std::ranges::find(methods, name, &Method::name);
  return found == methods.end() ? nullptr : &*found;
}

}  // namespace forebeat
