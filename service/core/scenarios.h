#pragma once

// What the handlers of all analyses share: scenarios in, effects and assumptions out.

#include <string_view>

#include "api/effects.pb.h"
#include "api/scenario.pb.h"
#include "engine/analysis/settle/settle.h"
#include "service/core/context.h"

namespace forebeat {

Scenario from_proto(const v1::Scenario& scenario);
// These two throw a Refusal for a quorum that is neither true nor false.
void to_proto(const Step& step, v1::Step& out);
void to_proto(const Scenario& scenario, v1::Scenario& out);

// The cluster that a request's CIB describes, at the request's effective `time`, if it has one.
absl::StatusOr<Situation> begin_situation(const CallContext& context, const Cib& cib,
                                          std::string_view time);

v1::Ending to_proto(Ending ending);
void to_proto(const Effect& effect, v1::Effect& out);
void add_assumptions(const Assumptions& assumptions,
                     google::protobuf::RepeatedPtrField<v1::Assumption>& out);

}  // namespace forebeat
