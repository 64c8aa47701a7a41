#include "engine/world/fencer/host_names.h"

#include <algorithm>

#include "engine/base/words.h"

namespace forebeat::world {
namespace {

bool is_name_character(char c) {
  const char letter = lower_case(c);
  return (letter >= 'a' && letter <= 'z') || is_digit(c) || c == '-' || c == '_' || c == '.';
}

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_name_character)};
}

}  // namespace

bool lists_host(std::string_view list, std::string_view node) {
  return std::ranges::any_of(split_text(list, ",; \t\r\n"), [&](std::string_view entry) {
    return equals_ignoring_case(leading_name(entry), node);
  });
}

MaybeText mapped_value(std::string_view map, std::string_view node) {
  MaybeText name;
  MaybeText found;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= map.size(); ++at) {
    const char c = at < map.size() ? map[at] : ';';
    const std::string_view piece = map.substr(start, at - start);
    if (c == '\\' && at + 1 < map.size()) {
      ++at;
    } else if (c == ':' || c == '=') {
      if (!piece.empty()) name = piece;
      start = at + 1;
    } else if (c == ';' || c == ' ' || c == '\t') {
      if (equals_ignoring_case(name, node)) found = piece;
      name.reset();
      start = at + 1;
    }
  }
  return found;
}

bool mentions_host(std::string_view text, std::string_view node) {
  while (!text.empty()) {
    const std::string_view word = leading_name(text);
    if (equals_ignoring_case(word, node)) return true;
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return false;
}

}  // namespace forebeat::world
