#include "engine/simulate/report/output.h"

#include <array>
#include <charconv>
#include <utility>

namespace forebeat::simulate {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{32} << 10;

}  // namespace

Output::Output(Sink sink) : sink_(std::move(sink)), buffer_(kBufferBytes) {}

Output& Output::operator<<(std::int64_t number) {
  std::array<char, 20> digits{};
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  return *this << std::string_view(digits.data(), end);
}

Output& Output::spaces(std::size_t count) {
  constexpr std::string_view kSpaces = "                                ";
  for (; count > kSpaces.size(); count -= kSpaces.size()) *this << kSpaces;
  return *this << kSpaces.substr(0, count);
}

Output& Output::padded(std::string_view text, std::size_t width) {
  *this << text;
  return text.size() < width ? spaces(width - text.size()) : *this;
}

void Output::flush() {
  if (used_ > 0) sink_({buffer_.data(), std::exchange(used_, 0)});
}

Output& Output::overflow(std::string_view text) {
  flush();
  if (text.size() < buffer_.size()) return write(text);
  sink_(text);
  return *this;
}

std::string to_text(const std::function<void(Output&)>& write) {
  std::string text;
  Output out([&](std::string_view piece) { text += piece; });
  write(out);
  out.flush();
  return text;
}

}  // namespace forebeat::simulate
