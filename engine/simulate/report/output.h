#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/printable.h"

namespace forebeat::simulate {

// Collects small pieces of text and hands them on in large ones.
class Output {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Output(Sink sink);

  // While one exists, only literals can write control characters, so that no name can forge a line.
  class Printable {
   public:
    explicit Printable(Output& out) : out_(out), outer_(std::exchange(out.printable_, true)) {}
    Printable(const Printable&) = delete;
    ~Printable() { out_.printable_ = outer_; }

   private:
    Output& out_;
    bool outer_;
  };

  Output& operator<<(const char* literal) { return write(literal); }
  Output& operator<<(std::string_view text) {
    return printable_ && !is_plain_ascii(text) ? write(printable(text)) : write(text);
  }
  Output& operator<<(std::int64_t number);
  Output& operator<<(char) = delete;
  Output& spaces(std::size_t count);
  // Left-aligned in `width` places, and never cut.
  Output& padded(std::string_view text, std::size_t width);

  // Hands on what is left. The destructor does not.
  void flush();

 private:
  Output& write(std::string_view text) {
    if (text.size() > buffer_.size() - used_) return overflow(text);
    if (!text.empty()) std::memcpy(buffer_.data() + used_, text.data(), text.size());
    used_ += text.size();
    return *this;
  }
  Output& overflow(std::string_view text);

  Sink sink_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  bool printable_ = false;
};

// What `write` writes, as in to_text([&](Output& out) { write_graph_xml(graph, out); }).
std::string to_text(const std::function<void(Output&)>& write);

}  // namespace forebeat::simulate
