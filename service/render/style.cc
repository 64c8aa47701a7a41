#include "service/render/style.h"

#include "engine/base/printable.h"
#include "engine/base/text.h"

namespace forebeat::service {
namespace {

std::string dressed(bool color, std::string_view code, std::string_view text) {
  return color ? concat({"\x1b[", code, "m", printable(text), "\x1b[0m"}) : printable(text);
}

}  // namespace

std::string Style::plain(std::string_view text) const { return dressed(false, "", text); }
std::string Style::bold(std::string_view text) const { return dressed(color, "1", text); }
std::string Style::dim(std::string_view text) const { return dressed(color, "2", text); }
std::string Style::good(std::string_view text) const { return dressed(color, "32", text); }
std::string Style::warning(std::string_view text) const { return dressed(color, "33", text); }
std::string Style::bad(std::string_view text) const { return dressed(color, "31", text); }

}  // namespace forebeat::service
