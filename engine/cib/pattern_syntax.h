#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace forebeat {

struct TranslatedPattern {
  std::string syntax;
  std::string_view unsupported;  // If not empty, why RE2 cannot stand in.
};

// Rewrites an extended regular expression, as glibc reads it, in RE2's syntax. The two look alike
// but differ silently in escapes, brackets and bounds. Gives nullopt for what glibc rejects.
std::optional<TranslatedPattern> translate_pattern(std::string_view text);

}  // namespace forebeat
