#include "engine/cib/xml_parser.h"

#include <expat.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/cib/document_builder.h"
#include "engine/cib/plain_xml.h"
#include "engine/cib/xml_text.h"

namespace forebeat {
namespace {

// Expat copies what it is fed, so it gets pieces that stay in the cache.
constexpr std::size_t kChunkBytes = std::size_t{32} << 10;
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::size_t kNowhere = std::string_view::npos;

int count_lines(std::string_view text) {
  return static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

// Returns the text from where the XML begins, and advances `line` to there.
std::string_view skip_preamble(std::string_view text, int& line, Diagnostics& diagnostics) {
  if (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  const std::size_t first = text.find_first_not_of(kSpaces);
  if (first == kNowhere) refuse_input("empty-input", {}, "the input is empty");
  const std::size_t start = find_xml(text);
  if (start == kNowhere) {
    refuse_input("not-xml", {.line = line},
                 "the input is not XML; save the CIB with `cibadmin --query`");
  }
  const int start_line = line + count_lines(text.substr(0, start));
  if (start != first) {
    diagnostics.warning("text-around-xml", {.line = line},
                        concat({"ignored the text before the XML, which begins at line ",
                                std::to_string(start_line)}));
  }
  line = start_line;
  return text.substr(start);
}

std::string tag_name(std::string_view after_bracket) {
  std::string name(after_bracket.substr(0, 64));
  name.resize(std::min(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-?/"), name.size()));
  return name;
}

class Parser {
 public:
  Parser(std::string_view text, int first_line, const ReadLimits& limits)
      : text_(text),
        first_line_(first_line),
        limits_(limits),
        expat_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
    if (!expat_) throw std::bad_alloc();
    XML_SetUserData(expat_.get(), this);
    XML_SetElementHandler(expat_.get(), handler<&Parser::open>, handler<&Parser::close>);
    XML_SetCharacterDataHandler(expat_.get(), handler<&Parser::characters>);
    XML_SetCommentHandler(expat_.get(), handler<&Parser::comment>);
    XML_SetStartDoctypeDeclHandler(expat_.get(), handler<&Parser::doctype>);
  }

  ParsedXml parse(Diagnostics& diagnostics) {
    if (!feed()) {
      if (failure_) std::rethrow_exception(failure_);
      if (!builder_.root_is_closed()) refuse_malformed();
      skip_trailer(diagnostics);
    }
    return {std::move(builder_).finish(), std::move(texts_)};
  }

 private:
  // An exception must not unwind through Expat, so it waits in failure_.
  template <auto kMethod, typename... Arguments>
  static void handler(void* data, Arguments... arguments) {
    Parser& parser = *static_cast<Parser*>(data);
    if (parser.failure_) return;
    try {
      (parser.*kMethod)(arguments...);
    } catch (...) {
      parser.failure_ = std::current_exception();
      XML_StopParser(parser.expat_.get(), XML_FALSE);
    }
  }

  bool feed() {
    std::size_t chunk_bytes = kChunkBytes;
    for (std::string_view rest = text_; !rest.empty();) {
      const std::size_t elements_before = elements_;
      const std::string_view chunk = rest.substr(0, chunk_bytes);
      rest.remove_prefix(chunk.size());
      if (XML_Parse(expat_.get(), chunk.data(), static_cast<int>(chunk.size()),
                    static_cast<int>(rest.empty())) != XML_STATUS_OK) {
        return false;
      }
      // Expat scans an unfinished token from its start each time, which would be quadratic.
      chunk_bytes = elements_ == elements_before ? chunk_bytes * 2 : kChunkBytes;
    }
    return true;
  }

  int line() const {
    return first_line_ - 1 + static_cast<int>(XML_GetCurrentLineNumber(expat_.get()));
  }

  std::string_view unread() const {
    const auto index = static_cast<std::size_t>(XML_GetCurrentByteIndex(expat_.get()));
    return text_.substr(std::min(index, text_.size()));
  }

  void open(const char* name, const char** attributes) {
    const auto strings = static_cast<std::size_t>(XML_GetSpecifiedAttributeCount(expat_.get()));
    check_limit(builder_.depth() + 1, limits_.depth, "depth-limit", "the depth of nesting");
    check_limit(strings / 2, limits_.attributes_per_element, "attribute-limit",
                "the number of attributes on an element");
    check_limit(++elements_, limits_.elements, "element-limit", "the number of elements");
    attributes_.clear();
    for (std::size_t at = 0; at < strings; at += 2)
      attributes_.push_back({attributes[at], attributes[at + 1]});
    builder_.open(name, attributes_, line());
    in_text_ = false;
  }

  void close(const char* /*name*/) {
    builder_.close();
    in_text_ = false;
  }

  void characters(const char* data, int size) {
    const std::string_view text(data, size);
    if (!in_text_) {
      if (std::all_of(text.begin(), text.end(), is_space)) return;
      texts_.push_back({&builder_.innermost(), line()});
      in_text_ = true;
    }
    texts_.back().text += text;
  }

  void comment(const char* text) { builder_.comment(text); }

  void doctype(const char* /*name*/, const char* /*system*/, const char* /*public*/, int /*body*/) {
    refuse_at_line("doctype", "a CIB may not have a DOCTYPE declaration; remove the one");
  }

  void check_limit(std::size_t count, std::size_t limit, std::string_view code,
                   std::string_view what) const {
    if (count <= limit) return;
    refuse_over_limit(code, {.line = line()},
                      concat({what, " exceeds the limit of ", std::to_string(limit), " at line ",
                              std::to_string(line())}));
  }

  [[noreturn]] void refuse_at_line(std::string_view code, std::string_view problem) const {
    refuse_input(code, {.line = line()}, concat({problem, " at line ", std::to_string(line())}));
  }

  // No message quotes the input, which may hold a password.
  [[noreturn]] void refuse_malformed() const {
    const XML_Error error = XML_GetErrorCode(expat_.get());
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
        error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION) {
      refuse_at_line("truncated-xml", "the XML is truncated: it ends early,");
    }
    if (error == XML_ERROR_INVALID_TOKEN && !unread().empty()) {
      const auto byte = static_cast<unsigned char>(unread().front());
      if (byte == 0) refuse_at_line("invalid-character", "the XML has a NUL byte");
      if (byte >= 0x80) {
        refuse_at_line("invalid-character",
                       "the XML has a byte that is not UTF-8, or a typographic character where "
                       "markup should be,");
      }
    }
    if (error == XML_ERROR_TAG_MISMATCH) {
      const Element& unclosed = builder_.innermost();
      refuse_at_line("malformed-xml",
                     concat({"<", unclosed.name(), "> from line ", std::to_string(unclosed.line()),
                             " is ended by another element's end tag"}));
    }
    refuse_at_line("malformed-xml", concat({"the XML is malformed: ", XML_ErrorString(error)}));
  }

  void skip_trailer(Diagnostics& diagnostics) const {
    const std::string_view rest = unread();
    if (const std::size_t bracket = rest.find('<'); bracket != kNowhere) {
      const int at = line() + count_lines(rest.substr(0, bracket));
      refuse_input("second-root", {.line = at},
                   concat({"a second root, <", tag_name(rest.substr(bracket + 1)),
                           ">, follows the first at line ", std::to_string(at),
                           "; give one document at a time"}));
    }
    diagnostics.warning(
        "text-around-xml", {.line = line()},
        concat({"ignored the text after the XML, from line ", std::to_string(line())}));
  }

  std::string_view text_;
  int first_line_;
  ReadLimits limits_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> expat_;
  DocumentBuilder builder_;
  std::vector<NameValue> attributes_;
  std::size_t elements_ = 0;
  std::vector<TextContent> texts_;
  bool in_text_ = false;
  std::exception_ptr failure_;
};

}  // namespace

ParsedXml parse_xml(std::string_view bytes, Diagnostics& diagnostics, const ReadLimits& limits,
                    int first_line) {
  const std::optional<RecodedText> recoded = recode_to_utf8(bytes);
  if (recoded && !recoded->complete) {
    const int line = first_line + count_lines(recoded->text);
    refuse_input(
        "invalid-character", {.line = line},
        concat({"the XML is cut off, or has a byte that its encoding does not allow, at line ",
                std::to_string(line)}));
  }
  const std::string_view text =
      skip_preamble(recoded ? recoded->text : bytes, first_line, diagnostics);
  if (std::optional<Document> plain = read_plain_xml(text, limits, first_line))
    return {*std::move(plain)};
  return Parser(text, first_line, limits).parse(diagnostics);
}

}  // namespace forebeat
