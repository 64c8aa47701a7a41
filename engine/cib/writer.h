#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cib/document.h"

namespace forebeat {

// Appends XML to a string as Pacemaker lays it out: one element to a line, two spaces to a level.
// The caller may drain the string between any two calls.
class XmlWriter {
 public:
  explicit XmlWriter(std::string& out) : out_(out) {}

  // The name must stay valid until the element is closed.
  void open(std::string_view name);
  void close();

  // Only straight after open(). Values are escaped; names are written as they are.
  void attribute(std::string_view name, std::string_view value);
  void attribute(std::string_view name, std::int64_t value);

  // <name>text</name>, on one line.
  void text_element(std::string_view name, std::string_view text);

  // After this, the caller may append whole lines of its own.
  void end_start_tag();

  // A whole subtree, with its comments.
  void element(const Element& element);

 private:
  void begin_line();
  void comments(std::span<const StoredText> texts);

  std::string& out_;
  std::vector<std::string_view> open_;
  bool in_start_tag_ = false;
};

std::string to_xml(const Element& element);
inline std::string to_xml(const Document& document) { return to_xml(document.root()); }

}  // namespace forebeat
