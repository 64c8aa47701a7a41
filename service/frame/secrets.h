#pragma once

#include <string_view>

namespace forebeat::service {

inline constexpr std::string_view kMask = "****";

// Whether a parameter or attribute of this name is likely to hold a password, token or key.
bool is_secret_name(std::string_view name);

// The same, or else whether the value holds one, as "--password=..." and "db://user:...@host" do.
bool is_secret(std::string_view name, std::string_view value);

}  // namespace forebeat::service
