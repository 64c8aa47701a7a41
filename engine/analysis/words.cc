#include "engine/analysis/words.h"

#include <algorithm>

#include "engine/base/text.h"

namespace forebeat {

std::vector<std::string_view> split_text(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string list_text(std::span<const std::string> items, std::size_t most) {
  const std::size_t shown = items.size() <= most ? items.size() : most - 1;
  std::string text;
  for (std::size_t index = 0; index < shown; ++index) {
    if (index > 0) text += index + 1 == items.size() ? " and " : ", ";
    text += items[index];
  }
  if (shown < items.size()) text += concat({" and ", std::to_string(items.size() - shown), " more"});
  return text;
}

std::string count_text(std::size_t count, std::string_view noun) {
  return concat({std::to_string(count), " ", noun, count == 1 ? "" : "s"});
}

}  // namespace forebeat
