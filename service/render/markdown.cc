#include "service/render/markdown.h"

#include "engine/base/text.h"
#include "service/render/style.h"

namespace forebeat::service {
namespace {

// Longer than any run of backticks in the text, so that the text cannot end its own code.
std::string fence_for(std::string_view text, std::size_t shortest) {
  std::string fence(shortest, '`');
  while (text.find(fence) != std::string_view::npos) fence += fence;
  return fence;
}

}  // namespace

std::string code_span(std::string_view text) {
  const std::string fence = fence_for(text, 1);
  const std::string_view gap = fence.size() > 1 ? " " : "";
  return concat({fence, gap, Style().plain(text), gap, fence});
}

std::string code_block(std::string_view lines, std::string_view language) {
  const std::string fence = fence_for(lines, 3);
  return concat({fence, language, "\n", lines, fence, "\n"});
}

}  // namespace forebeat::service
