#include "engine/cib/plain_xml.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <string>

#include "engine/base/refusal.h"
#include "engine/cib/xml_parser.h"

namespace forebeat {
namespace {

constexpr std::string_view kSample =
    "<?xml version=\"1.0\"?>\n<!-- before -->\n<cib a=\"1\" b='say \"x\"'>\r\n"
    "  <!-- a - comment,\n\tin two lines -->\n"
    "  <node_state id=\"n1\"\n    long-name.x:y=\"a &amp; b &lt; c &gt; d &quot;'&apos; and so "
    "on\" />\n"
    "  <lrm id=\"\"><op id=\"x\" ie=\"y\"/><op id=\"x\" id2=\"y\"/><!-- last --></lrm>\n</cib>\n";

std::string text_of(const Element& element) {
  std::string text = concat({"<", element.name(), "@", std::to_string(element.line())});
  for (const Attribute& each : element.attributes())
    text += concat({" ", each.name(), "=[", each.value(), "]"});
  for (const StoredText each : element.leading_comments())
    text += concat({" after [", each.view(), "]"});
  for (const Element* child : element.children()) text += text_of(*child);
  for (const StoredText each : element.closing_comments())
    text += concat({" then [", each.view(), "]"});
  return text + ">";
}

// A processing instruction at the end changes nothing, but is not plain.
std::string by_expat(std::string_view xml) {
  const std::string not_plain = concat({xml, "<?expat?>"});
  EXPECT_FALSE(read_plain_xml(not_plain, {}, 1));
  Diagnostics diagnostics;
  std::string text = "refused";
  refusal_of([&] {
    const ParsedXml parsed = parse_xml(not_plain, diagnostics);
    if (parsed.texts.empty() && diagnostics.list().empty()) text = text_of(parsed.document.root());
  });
  return text;
}

TEST(PlainXml, ReadsWhatToolsWrite) {
  const std::optional<Document> document = read_plain_xml(kSample, {}, 1);
  ASSERT_TRUE(document);
  EXPECT_EQ(text_of(document->root()), by_expat(kSample));
}

TEST(PlainXml, GivesUpOnAllElse) {
  for (const std::string_view xml :
       {"", "<a>", "<a/><a/>", "<a></b>", "<a></ab>", "<a>text</a>", "<a b='1' b='1'/>",
        "<a b='1'c='1'/>", "<a b='\n'/>", "<a b='&#10;'/>", "<a b='\xC3\xA4'/>", "<a>\r</a>",
        "<a><!-- -- --></a>", "<1/>", "<!DOCTYPE a><a/>"}) {
    EXPECT_FALSE(read_plain_xml(xml, {}, 1)) << xml;
  }
}

TEST(PlainXml, GivesUpAtEachLimit) {
  constexpr std::string_view kXml = "<a b='1' c='2'><d/></a>";
  EXPECT_TRUE(read_plain_xml(kXml, {.depth = 2, .attributes_per_element = 2, .elements = 2}, 1));
  EXPECT_FALSE(read_plain_xml(kXml, {.depth = 1}, 1));
  EXPECT_FALSE(read_plain_xml(kXml, {.attributes_per_element = 1}, 1));
  EXPECT_FALSE(read_plain_xml(kXml, {.elements = 1}, 1));
}

TEST(PlainXml, AgreesWithExpatOnWhateverItReads) {
  constexpr std::string_view kMarkup = "<>/=\"'&;!-? \t\r\n:._ad2";
  std::mt19937 random(1);
  int read = 0;
  for (int round = 0; round < 30'000; ++round) {
    std::string xml(kSample);
    for (unsigned edits = 1 + (random() % 3); edits > 0; --edits) {
      const char byte =
          random() % 4 == 0 ? static_cast<char>(random()) : kMarkup[random() % kMarkup.size()];
      xml.replace(random() % xml.size(), random() % 3, random() % 2, byte);
    }
    const std::optional<Document> document = read_plain_xml(xml, {}, 1);
    if (!document) continue;
    ++read;
    ASSERT_EQ(text_of(document->root()), by_expat(xml)) << xml;
  }
  EXPECT_GT(read, 3000);
}

}  // namespace
}  // namespace forebeat
