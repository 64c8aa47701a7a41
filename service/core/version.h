#pragma once

#include <string_view>

namespace forebeat {

// The release of both programs. The Debian package takes its version from this line.
inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace forebeat
