#include "service/render/style.h"

#include "engine/base/text.h"

namespace forebeat::service {
namespace {

std::string harmless(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // In UTF-8, U+0080 to U+009F are controls too.
    const bool is_high_control = byte >= 0x80 && byte < 0xA0 && safe.ends_with('\xC2');
    if (is_high_control) safe.pop_back();
    safe += byte < ' ' || byte == 0x7F || is_high_control ? '?' : c;
  }
  return safe;
}

std::string dressed(bool color, std::string_view code, std::string_view text) {
  return color ? concat({"\x1b[", code, "m", harmless(text), "\x1b[0m"}) : harmless(text);
}

}  // namespace

std::string Style::plain(std::string_view text) const { return dressed(false, "", text); }
std::string Style::bold(std::string_view text) const { return dressed(color, "1", text); }
std::string Style::dim(std::string_view text) const { return dressed(color, "2", text); }
std::string Style::good(std::string_view text) const { return dressed(color, "32", text); }
std::string Style::warning(std::string_view text) const { return dressed(color, "33", text); }
std::string Style::bad(std::string_view text) const { return dressed(color, "31", text); }

}  // namespace forebeat::service
