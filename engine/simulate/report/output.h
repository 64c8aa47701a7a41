#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace forebeat::simulate {

// Collects small pieces of text and hands them on in large ones.
class Output {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Output(Sink sink);

  Output& operator<<(std::string_view text) {
    if (text.size() > buffer_.size() - used_) return overflow(text);
    if (!text.empty()) std::memcpy(buffer_.data() + used_, text.data(), text.size());
    used_ += text.size();
    return *this;
  }
  Output& operator<<(std::int64_t number);
  Output& operator<<(char) = delete;
  Output& spaces(std::size_t count);
  // Left-aligned in `width` places, and never cut.
  Output& padded(std::string_view text, std::size_t width);

  // Hands on what is left. The destructor does not.
  void flush();

 private:
  Output& overflow(std::string_view text);

  Sink sink_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

// What `write` writes, as in to_text([&](Output& out) { write_graph_xml(graph, out); }).
std::string to_text(const std::function<void(Output&)>& write);

}  // namespace forebeat::simulate
