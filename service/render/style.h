#pragma once

#include <string>
#include <string_view>

namespace forebeat::service {

// Dresses text for a terminal, or leaves it plain. Control characters in the text become '?', so
// that a name cannot steer the terminal.
struct Style {
  std::string plain(std::string_view text) const;
  std::string bold(std::string_view text) const;
  std::string dim(std::string_view text) const;
  std::string good(std::string_view text) const;
  std::string warning(std::string_view text) const;
  std::string bad(std::string_view text) const;

  bool color = false;
};

}  // namespace forebeat::service
