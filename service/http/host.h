#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace forebeat::service {

// The host of "HOST" or "HOST:PORT", in lower case and without brackets. Nothing if it is
// malformed.
std::optional<std::string> host_of(std::string_view authority);

}  // namespace forebeat::service
