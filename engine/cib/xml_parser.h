#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/cib/document.h"
#include "engine/cib/read_limits.h"

namespace forebeat {

// Text between tags. A CIB has none, so the tree does not hold it.
struct TextContent {
  const Element* element = nullptr;
  int line = 0;
  std::string text;
};

struct ParsedXml {
  Document document;
  std::vector<TextContent> texts;
};

// Parses any XML, in UTF-8 or UTF-16, or throws a Refusal that names the cause and the line. Lines
// pasted before or after the document, such as a shell prompt, are skipped with a warning.
ParsedXml parse_xml(std::string_view bytes, Diagnostics& diagnostics, const ReadLimits& limits = {},
                    int first_line = 1);

}  // namespace forebeat
