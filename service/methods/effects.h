#pragma once

#include "api/effects.pb.h"
#include "engine/analysis/effects/effects.h"

namespace forebeat::service {

void to_proto(const analysis::Effect& effect, v1::Effect& out);

// Appends names or numbers to a repeated field.
template <typename Values, typename Field>
void add_all(const Values& values, Field* out) {
  out->Add(values.begin(), values.end());
}

}  // namespace forebeat::service
