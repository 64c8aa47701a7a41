#include "engine/cib/writer.h"

#include <array>
#include <charconv>

namespace forebeat {

void XmlWriter::open(std::string_view name) {
  begin_line();
  out_ += '<';
  out_ += name;
  open_.push_back(name);
  in_start_tag_ = true;
}

void XmlWriter::close() {
  const std::string_view name = open_.back();
  open_.pop_back();
  if (in_start_tag_) {
    out_ += "/>\n";
    in_start_tag_ = false;
    return;
  }
  begin_line();
  out_.append("</").append(name).append(">\n");
}

void XmlWriter::attribute(std::string_view name, std::string_view value) {
  out_ += ' ';
  out_ += name;
  out_ += '=';
  out_ += '"';
  append_xml_escaped(out_, value);
  out_ += '"';
}

void XmlWriter::attribute(std::string_view name, std::int64_t value) {
  std::array<char, 20> digits{};
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  attribute(name, std::string_view(digits.data(), end));
}

void XmlWriter::text_element(std::string_view name, std::string_view text) {
  begin_line();
  out_.append("<").append(name).append(">");
  append_xml_escaped(out_, text);
  out_.append("</").append(name).append(">\n");
}

void XmlWriter::element(const Element& element) {
  comments(element.leading_comments());
  open(element.name());
  for (const Attribute& each : element.attributes()) attribute(each.name(), each.value());
  for (const Element* child : element.children()) this->element(*child);
  comments(element.closing_comments());
  close();
}

void XmlWriter::end_start_tag() {
  if (in_start_tag_) out_ += ">\n";
  in_start_tag_ = false;
}

void XmlWriter::begin_line() {
  end_start_tag();
  out_.append(2 * open_.size(), ' ');
}

void XmlWriter::comments(std::span<const StoredText> texts) {
  for (const StoredText text : texts) {
    begin_line();
    out_.append("<!--").append(text.view()).append("-->\n");
  }
}

std::string to_xml(const Element& element) {
  std::string xml;
  XmlWriter(xml).element(element);
  return xml;
}

}  // namespace forebeat
