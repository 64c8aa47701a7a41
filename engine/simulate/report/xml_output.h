#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/cib/writer.h"
#include "engine/simulate/report/output.h"

namespace forebeat::simulate {

// Streams XML in Pacemaker's layout.
class XmlOutput {
 public:
  explicit XmlOutput(Output& out) : out_(out) {}

  // The name must stay valid until the element is closed.
  XmlOutput& open(std::string_view name) {
    writer_.open(name);
    ++depth_;
    return *this;
  }
  void close();

  // Attributes of the element just opened.
  XmlOutput& set(std::string_view name, std::string_view value) {
    writer_.attribute(name, value);
    return *this;
  }
  template <std::integral Number>
  XmlOutput& set(std::string_view name, Number value) {
    if constexpr (std::same_as<Number, bool>) return set(name, value ? "true" : "false");
    writer_.attribute(name, static_cast<std::int64_t>(value));
    return *this;
  }
  template <typename Value>
  XmlOutput& set(std::string_view name, const std::optional<Value>& value) {
    return value ? set(name, *value) : *this;
  }

  // <name>text</name>
  void text_element(std::string_view name, std::string_view text) {
    writer_.text_element(name, text);
  }

  // The first time, `write` adds whole elements and `kept` takes their text. Later that is only
  // copied, so it must be at the same depth.
  void write_once(std::string& kept, const std::invocable auto& write) {
    writer_.end_start_tag();
    if (!kept.empty()) {
      pending_ += kept;
      return;
    }
    const std::size_t start = pending_.size();
    is_keeping_ = true;
    write();
    is_keeping_ = false;
    kept = pending_.substr(start);
  }

 private:
  Output& out_;
  std::string pending_;
  XmlWriter writer_{pending_};
  int depth_ = 0;
  bool is_keeping_ = false;
};

}  // namespace forebeat::simulate
