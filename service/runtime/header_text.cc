#include "service/runtime/header_text.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

namespace forebeat::service {

std::string_view trim_blanks(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

std::vector<std::string_view> split_trimmed(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (const auto piece : absl::StrSplit(absl::string_view(text.data(), text.size()), separator)) {
    pieces.push_back(trim_blanks({piece.data(), piece.size()}));
  }
  return pieces;
}

}  // namespace forebeat::service
