#pragma once

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/base/diagnostics.h"
#include "engine/base/refusal.h"

namespace forebeat {

// A failed status that carries the diagnostic's code, id and line.
absl::Status to_status(const Refusal& refusal);
absl::Status invalid_argument(Diagnostic diagnostic);

// What a failed status carries. One made elsewhere gives its message and a generic code.
Diagnostic diagnostic_of(const absl::Status& status);

// Runs `work` and returns its result, or the status of the Refusal that ended it.
template <typename Work>
auto catch_refusal(Work&& work) -> absl::StatusOr<decltype(work())> {
  try {
    return work();
  } catch (const Refusal& refusal) {
    return to_status(refusal);
  }
}

// The other way round, for engine code that calls an entry point.
[[noreturn]] void refuse_with(const absl::Status& status);

template <typename Value>
Value value_or_refuse(absl::StatusOr<Value> result) {
  if (!result.ok()) refuse_with(result.status());
  return *std::move(result);
}

}  // namespace forebeat
