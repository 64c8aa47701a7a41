#pragma once

// What the handlers of all analyses share: scenarios in, effects and assumptions out.

#include <string_view>

#include "api/effects.pb.h"
#include "api/scenario.pb.h"
#include "engine/analysis/settle/settle.h"
#include "service/core/context.h"

namespace forebeat {

Scenario from_proto(const v1::Scenario& scenario);
void to_proto(const Step& step, v1::Step& out);
void to_proto(const Scenario& scenario, v1::Scenario& out);

// The cluster that a request's CIB describes, at its `effective_time`, which may be empty.
absl::StatusOr<Situation> begin_situation(const CallContext& context, const Cib& cib,
                                          std::string_view effective_time);

v1::Ending to_proto(Ending ending);
void to_proto(const Effect& effect, v1::Effect& out);
void add_assumptions(const Assumptions& assumptions,
                     google::protobuf::RepeatedPtrField<v1::Assumption>& out);

}  // namespace forebeat
