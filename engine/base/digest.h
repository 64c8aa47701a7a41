#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/name_values.h"

namespace forebeat {

// Whether a parameter counts in an operation's digest. No CRM_meta_ name does.
bool is_digested_parameter(std::string_view name);

// The MD5, in hexadecimal, that Pacemaker records for exactly these parameters, in any order.
std::string digest_parameters(std::vector<NameValue> parameters);

}  // namespace forebeat
