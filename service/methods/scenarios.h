#pragma once

// What the handlers of all analyses share: scenarios in, endings and assumptions out.

#include <span>
#include <string>
#include <string_view>

#include "api/effects.pb.h"
#include "api/scenario.pb.h"
#include "engine/world/settle.h"
#include "service/frame/context.h"

namespace forebeat::service {

// Throws a Refusal for a value that is malformed.
scenario::Scenario from_proto(const v1::Scenario& scenario);

void to_proto(const scenario::Step& step, v1::Step& out);
void to_proto(const scenario::Scenario& scenario, v1::Scenario& out);

// As words of a command line: "--ban", "db@node1".
void add_flags(std::span<const scenario::Change> changes,
               google::protobuf::RepeatedPtrField<std::string>& out);

v1::Ending to_proto(world::Ending ending);

void add_assumptions(const world::Assumptions& assumptions,
                     google::protobuf::RepeatedPtrField<v1::Assumption>& out);

}  // namespace forebeat::service
