#pragma once

#include <span>
#include <string_view>

#include "service/frame/method.h"

namespace forebeat::service {

// Every method of forebeat.v1.Scheduler.
std::span<const Method> all_methods();

// By its name, as in "Schedule". Null if there is none.
const Method* find_method(std::string_view name);

}  // namespace forebeat::service
