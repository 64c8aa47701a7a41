#include "engine/base/printable.h"

#include <cstddef>

namespace forebeat {
namespace {

// The length of the control character that the text starts with, or 0.
std::size_t control_length(std::string_view text) {
  const auto starts_within = [&](std::string_view first, std::string_view last) {
    const std::string_view start = text.substr(0, first.size());
    return start.size() == first.size() && start >= first && start <= last;
  };
  if (static_cast<unsigned char>(text.front()) < ' ' || text.front() == '\x7F') return 1;
  if (starts_within("\xC2\x80", "\xC2\x9F")) return 2;
  // U+2028 to U+202E and U+2066 to U+2069: separators of lines, and changes of direction.
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  return starts_within("\xE2\x80\xA8", "\xE2\x80\xAE") ||
                 starts_within("\xE2\x81\xA6", "\xE2\x81\xA9")
             ? 3
             : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = control_length(text);
    safe += length > 0 ? '?' : text.front();
    text.remove_prefix(length > 0 ? length : 1);
  }
  return safe;
}

}  // namespace forebeat
