#pragma once

#include <string_view>

namespace forebeat {

// The release of both programs.
inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace forebeat
