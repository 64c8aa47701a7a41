#pragma once

#include <string>

#include "api/plan.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

// The sections of a plan on split brain, fence races and the sides of each partition. Empty if it
// has no partition.
std::string partition_text(const v1::PlanResponse& plan, Style style);

}  // namespace forebeat::service
