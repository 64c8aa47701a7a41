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

}  // namespace forebeat
