#pragma once

#include <cstdint>
#include <string_view>

namespace forebeat {

// In rising order: roles are compared.
enum class Role : std::uint8_t { kUnknown, kStopped, kStarted, kUnpromoted, kPromoted };

// Ignores case and accepts Master and Slave. Anything unrecognised is kUnknown.
Role parse_role(std::string_view text);

std::string_view role_name(Role role);

}  // namespace forebeat
