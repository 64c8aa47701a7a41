#include "service/methods/methods.h"

#include <algorithm>
#include <vector>

#include "service/methods/audit.h"
#include "service/methods/check.h"
#include "service/methods/diff.h"
#include "service/methods/explain.h"
#include "service/methods/fix.h"
#include "service/methods/history.h"
#include "service/methods/plan.h"
#include "service/methods/reports.h"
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
      streaming("History", handle_history, {v1::FORMAT_TEXT, v1::FORMAT_MARKDOWN}),
      streaming("Audit", handle_audit,
                {v1::FORMAT_TEXT, v1::FORMAT_MARKDOWN, v1::FORMAT_PROMETHEUS}),
      unary("Simulate", handle_simulate, {}),
  };
  static const std::vector<Method> kTakingReports = [] {
    std::vector<Method> methods;
    std::ranges::transform(kMethods, std::back_inserter(methods), taking_reports);
    return methods;
  }();
  return kTakingReports;
}

const Method* find_method(std::string_view name) {
  const auto methods = all_methods();
  const auto found = std::ranges::find(methods, name, &Method::name);
  return found == methods.end() ? nullptr : &*found;
}

}  // namespace forebeat::service
