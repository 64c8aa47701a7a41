#pragma once

// Turns the engine's values into the messages that all methods share.

#include <span>

#include "api/cluster.pb.h"
#include "api/common.pb.h"
#include "api/transition.pb.h"
#include "engine/base/diagnostics.h"
#include "engine/base/role.h"

namespace forebeat {

v1::Role to_proto(Role role);
v1::Severity to_proto(Severity severity);

void add_diagnostics(std::span<const Diagnostic> diagnostics,
                     google::protobuf::RepeatedPtrField<v1::Diagnostic>& out);

}  // namespace forebeat
