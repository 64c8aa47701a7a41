#include "service/methods/methods.h"

#include <algorithm>
#include <vector>

#include "service/methods/check.h"
#include "service/methods/diff.h"
#include "service/methods/explain.h"
#include "service/methods/fix.h"
#include "service/methods/plan.h"
#include "service/methods/schedule.h"
#include "service/methods/simulate.h"
#include "service/methods/sweep.h"
#include "service/methods/validate.h"

namespace forebeat::service {

std::span<const Method> all_methods() {
  static const std::vector<Method> kMethods = {
      unary("Schedule", handle_schedule, {v1::FORMAT_TEXT, v1::FORMAT_XML, v1::FORMAT_DOT}),
      unary("Plan", handle_plan, {v1::FORMAT_TEXT, v1::FORMAT_MARKDOWN}),
      unary("Explain", handle_explain, {v1::FORMAT_TEXT}),
      streaming("Sweep", handle_sweep, {v1::FORMAT_TEXT}),
      unary("Diff", handle_diff, {v1::FORMAT_TEXT}),
      unary("Validate", handle_validate, {v1::FORMAT_TEXT, v1::FORMAT_SARIF}),
      unary("Fix", handle_fix, {v1::FORMAT_TEXT}),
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

}  // namespace forebeat::service
