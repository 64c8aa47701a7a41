#include "engine/scenario/management.h"

#include "engine/base/text.h"
#include "engine/base/values.h"

namespace forebeat::scenario {
namespace {

using Kind = Change::Kind;

bool sets_management(const Change& change) {
  return (change.kind == Kind::kMeta || change.kind == Kind::kOption ||
          change.kind == Kind::kNodeAttribute) &&
         is_one_of(change.name, {"is-managed", "maintenance", "maintenance-mode"});
}

}  // namespace

bool suspends_management(const Change& change) {
  return change.kind == Kind::kMaintenance ||
         (sets_management(change) && !resumes_management(change));
}

bool resumes_management(const Change& change) {
  return change.kind == Kind::kUnmaintenance ||
         (sets_management(change) &&
          (change.value.empty() || is_true(change.value) == (change.name == "is-managed")));
}

}  // namespace forebeat::scenario
