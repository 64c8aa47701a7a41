#pragma once

#include "engine/scenario/change.h"

namespace forebeat::scenario {

// Whether the change begins or ends maintenance anywhere, or unmanages or manages a resource.
bool suspends_management(const Change& change);
bool resumes_management(const Change& change);

}  // namespace forebeat::scenario
