#include "engine/cib/xml_text.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "re2/re2.h"

namespace forebeat {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::size_t kNowhere = std::string_view::npos;

bool is_declaration(std::string_view text) {
  return text.starts_with("<?xml") && text.size() > 5 && is_space(text[5]);
}

std::size_t skip_comments(std::string_view text, std::size_t at) {
  while (at != kNowhere && text.substr(at).starts_with("<!--")) {
    const std::size_t end = text.find("-->", at + 4);
    at = end == kNowhere ? end : text.find_first_not_of(kSpaces, end + 3);
  }
  return at;
}

// The name as it stands in `text`. Empty if there is none.
std::string_view declared_encoding(std::string_view text) {
  const std::size_t start = find_xml(text);
  if (start == kNowhere || !is_declaration(text.substr(start))) return {};
  static const RE2 kEncoding(R"(<\?xml[^>]*\sencoding\s*=\s*["']([A-Za-z][-\w.]*)["'])",
                             RE2::Latin1);
  re2::StringPiece declaration(text.data() + start, text.size() - start);
  re2::StringPiece name;
  if (!RE2::Consume(&declaration, kEncoding, &name)) return {};
  return {name.data(), name.size()};
}

// Empty for UTF-8. A declaration that can be read as ASCII is not in UTF-16, whatever it says.
std::string_view encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  if (bytes.starts_with("<\0"sv)) return "UTF-16LE";
  if (bytes.starts_with("\0<"sv)) return "UTF-16BE";
  const std::string_view name = declared_encoding(bytes);
  return is_one_of(lower_case(name), {"utf-8", "utf8", "utf-16"}) ? "" : name;
}

RecodedText convert(std::string_view bytes, iconv_t converter) {
  RecodedText recoded;
  // iconv takes its input as mutable, but only reads it.
  char* in = const_cast<char*>(bytes.data());  // NOLINT(cppcoreguidelines-pro-type-const-cast)
  std::size_t in_left = bytes.size();
  std::array<char, std::size_t{16} << 10> block{};
  while (in_left > 0 && recoded.complete) {
    char* out = block.data();
    std::size_t out_left = block.size();
    const bool stopped = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX;
    recoded.complete = !stopped || errno == E2BIG;
    recoded.text.append(block.data(), out);
  }
  return recoded;
}

}  // namespace

std::size_t find_xml(std::string_view text) {
  std::size_t at = text.find_first_not_of(kSpaces);
  while (at != kNowhere && text[at] != '<') {
    at = text.find_first_not_of(kSpaces, text.find('\n', at));
  }
  const std::size_t after_comments = skip_comments(text, at);
  const bool declares = after_comments != kNowhere && is_declaration(text.substr(after_comments));
  return declares ? after_comments : at;
}

std::optional<RecodedText> recode_to_utf8(std::string_view bytes) {
  const std::string_view encoding = encoding_of(bytes);
  if (encoding.empty()) return std::nullopt;
  iconv_t converter = iconv_open("UTF-8", std::string(encoding).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    const std::string_view before = bytes.substr(0, find_xml(bytes));
    refuse_input("unknown-encoding",
                 {.line = 1 + static_cast<int>(std::ranges::count(before, '\n'))},
                 concat({"the XML is declared to be in ", abridged(encoding),
                         ", an encoding that this system does not know; save it as UTF-8"}));
  }
  RecodedText recoded = convert(bytes, converter);
  iconv_close(converter);
  if (const std::string_view name = declared_encoding(recoded.text); !name.empty()) {
    recoded.text.replace(name.data() - recoded.text.data(), name.size(), "UTF-8");
  }
  return recoded;
}

}  // namespace forebeat
