#pragma once

// The reports for people. Each is made from a whole response in FORMAT_JSON, so a client can make
// it too. Diagnostics are part of it.

#include <string>

#include "api/diff.pb.h"
#include "api/plan.pb.h"
#include "api/sweep.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

std::string text_of(const v1::PlanResponse& plan, Style style);
// Of the messages of the stream, merged.
std::string text_of(const v1::SweepResponse& sweep, Style style);
std::string text_of(const v1::DiffResponse& diff, Style style);

// The last line of each report. Nothing if `release` is empty.
std::string release_line(std::string_view release, Style style);

// A blank line and a titled list, or nothing if there are none. Notes are left out.
std::string assumptions_text(const google::protobuf::RepeatedPtrField<v1::Assumption>& assumptions,
                             Style style);
std::string diagnostics_text(const google::protobuf::RepeatedPtrField<v1::Diagnostic>& diagnostics,
                             Style style);

}  // namespace forebeat::service
