#pragma once

#include <optional>
#include <stdexcept>

#include "engine/base/refusal.h"

namespace forebeat {

// The Refusal that `work` must throw.
template <typename Work>
Refusal refused(Work&& work) {
  const std::optional<Refusal> refusal = refusal_of(work);
  if (!refusal) throw std::logic_error("the work was not refused");
  return *refusal;
}

}  // namespace forebeat
