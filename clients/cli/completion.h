#pragma once

#include <string>
#include <string_view>

namespace forebeat::cli {

// For "bash", "zsh" or "fish". Any other shell throws a Refusal.
std::string completion_script(std::string_view shell);

}  // namespace forebeat::cli
