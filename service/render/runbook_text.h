#pragma once

// A runbook for a terminal, and as a document. Each is made from a whole response in FORMAT_JSON.

#include <string>

#include "api/plan.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

std::string headline_of(const v1::Runbook& runbook);

std::string runbook_text(const v1::PlanResponse& plan, Style style);
// Of a plan that has no runbook, it is the text report in a block.
std::string markdown_of(const v1::PlanResponse& plan);

// "about 14s, going by the history". Empty if there is no estimate.
std::string estimate_text(const v1::Estimate& estimate);
// A blank line and a titled list, or nothing if there are none.
std::string commands_text(const google::protobuf::RepeatedPtrField<v1::StepCommands>& steps,
                          Style style);

}  // namespace forebeat::service
