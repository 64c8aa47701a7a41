#include "engine/cib/reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "engine/cib/writer.h"
#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

std::string clean() {
  return TestCib()
      .resources(R"(<primitive id="web" description="a b &amp; c"/>)")
      .running("web", "node1")
      .xml();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// With a `path`, the text is put in a tar archive first.
std::string packed(const std::string& text, int (*add_filter)(archive*),
                   const char* path = nullptr) {
  std::string bytes(1 << 16, '\0');
  std::size_t size = 0;
  archive* const writer = archive_write_new();
  add_filter(writer);
  (path != nullptr ? archive_write_set_format_ustar : archive_write_set_format_raw)(writer);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  archive_entry* const entry = archive_entry_new();
  archive_entry_set_filetype(entry, AE_IFREG);
  archive_entry_set_pathname(entry, path);
  archive_entry_set_size(entry, static_cast<la_int64_t>(text.size()));
  archive_write_header(writer, entry);
  archive_write_data(writer, text.data(), text.size());
  archive_entry_free(entry);
  archive_write_free(writer);
  return bytes.substr(0, size);
}

std::string in_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

// Expects the document of clean(), and returns the codes of the diagnostics.
std::string codes_if_same(const std::string& bytes) {
  std::optional<Cib> cib;
  if (const auto refusal = refusal_of([&] { cib = read_cib(bytes); })) return refusal->what();
  EXPECT_EQ(to_xml(cib->document), clean());
  return codes_of(cib->diagnostics);
}

// "code:line".
std::string refusal(const std::string& bytes, const ReadLimits& limits = {}) {
  const Diagnostic diagnostic = refused([&] { read_cib(bytes, limits); }).diagnostic();
  return diagnostic.code + ":" + std::to_string(diagnostic.line);
}

TEST(Reader, ReadsFilesAsEditorsAndShellsSaveThem) {
  const std::string declared = "<?xml version='1.0' encoding='UTF-8'?>\n" + clean();
  for (const std::string& bytes :
       {clean(), "\xEF\xBB\xBF" + declared, in_utf16(declared), "\n  " + declared,
        replaced(clean(), "\n", "\r\n"), replaced(clean(), "\n", ""), replaced(clean(), "\"", "'"),
        replaced(clean(), "a b", "a\nb"), replaced(clean(), "&amp;", "&#38;")}) {
    EXPECT_EQ(codes_if_same(bytes), "") << bytes;
  }
}

TEST(Reader, UnpacksByContent) {
  for (const auto filter : {archive_write_add_filter_gzip, archive_write_add_filter_bzip2,
                            archive_write_add_filter_xz}) {
    const std::string bytes = packed(clean(), filter);
    EXPECT_EQ(codes_if_same(bytes), "");
    EXPECT_EQ(refusal(bytes.substr(0, bytes.size() / 2)), "damaged-archive:0");
  }
}

TEST(Reader, ChecksTheSumOfGzipAtAnyDepth) {
  std::string bytes = packed(clean(), archive_write_add_filter_gzip);
  EXPECT_EQ(codes_if_same(packed(bytes, archive_write_add_filter_bzip2)), "");
  bytes[bytes.size() - 8] ^= 1;
  EXPECT_EQ(refusal(bytes), "damaged-archive:0");
  EXPECT_EQ(refusal(packed(bytes, archive_write_add_filter_bzip2)), "damaged-archive:0");
}

TEST(Reader, JoinsTheMembersOfGzip) {
  EXPECT_EQ(codes_if_same(packed(clean().substr(0, 99), archive_write_add_filter_gzip) +
                          packed(clean().substr(99), archive_write_add_filter_gzip)),
            "");
}

TEST(Reader, NamesAnArchiveAsOne) {
  for (const auto filter : {archive_write_add_filter_none, archive_write_add_filter_bzip2}) {
    EXPECT_EQ(refusal(packed(clean(), filter, "report/node1/cib.xml")), "archive:0");
  }
}

TEST(Reader, ReadsTheDeclaredEncoding) {
  const auto declared = [](std::string_view encoding, std::string_view value) {
    return concat({"<?xml version='1.0' encoding='", encoding, "'?>\n<a b='", value, "'/>"});
  };
  const auto value_of = [&](std::string_view encoding, std::string_view value) {
    return std::string(*parse_document(declared(encoding, value)).root().attribute("b"));
  };
  EXPECT_EQ(value_of("utf8", "é"), "é");
  EXPECT_EQ(value_of("latin1", "\xE9"), "é");
  EXPECT_EQ(value_of("ISO-8859-15", "\xA4"), "€");
  EXPECT_EQ(value_of("windows-1252", "\x80"), "€");
  EXPECT_EQ(refusal(declared("US-ASCII", "\xE9")), "invalid-character:2");
  EXPECT_EQ(refusal(declared("klingon", "")), "unknown-encoding:1");
}

TEST(Reader, SkipsCommentsBeforeTheDeclaration) {
  const std::string headed =
      "<!-- Do not\n edit. -->\n<!-- MIT --><?xml version='1.0'?>\n" + clean();
  EXPECT_EQ(codes_if_same(headed), "text-around-xml");
  EXPECT_EQ(codes_if_same(in_utf16(headed)), "text-around-xml");
}

TEST(Reader, GivesTheTextThatLinesReferTo) {
  EXPECT_EQ(cib_text(packed(in_utf16("<cib>\n<"), archive_write_add_filter_gzip)), "<cib>\n<");
}

TEST(Reader, SkipsAPastedPromptAndKeepsCountingItsLines) {
  const std::string pasted = "$ cibadmin --query\n" + clean() + "$ ";
  EXPECT_EQ(codes_if_same(pasted), "text-around-xml text-around-xml");
  EXPECT_EQ(read_cib(pasted).document.root().line(), 2);
}

TEST(Reader, UnwrapsTheXmlOutputOfCibadmin) {
  EXPECT_EQ(codes_if_same("<pacemaker-result><output><![CDATA[" + clean() +
                          "]]></output><status code='0'/></pacemaker-result>"),
            "");
}

TEST(Reader, ReadsAConfigurationAloneAsACibWithoutStatus) {
  const std::string configuration = to_xml(*parse_document(clean()).root().child("configuration"));
  const Cib cib = read_cib(configuration);
  EXPECT_EQ(codes_of(cib.diagnostics), "configuration-only no-status");
  EXPECT_FALSE(cib.had_status);
  EXPECT_EQ(to_xml(*cib.document.root().child("configuration")), configuration);
}

TEST(Reader, NamesTheCauseAndLineOfARefusal) {
  EXPECT_EQ(refusal(" \n"), "empty-input:0");
  EXPECT_EQ(refusal("primitive web Dummy"), "not-xml:1");
  EXPECT_EQ(refusal("<cib>\n<configuration a='"), "truncated-xml:2");
  EXPECT_EQ(refusal("<cib>\n<a b='caf\xE9'/></cib>"), "invalid-character:2");
  EXPECT_EQ(refusal(std::string("<cib>\n<a b='") + '\0' + "'/></cib>"), "invalid-character:2");
  EXPECT_EQ(refusal("<cib>\n<a>\n</cib>"), "malformed-xml:3");
  EXPECT_EQ(refusal("<cib a='1' a='2'/>"), "malformed-xml:1");
  EXPECT_EQ(refusal("<cib/>\n\n<cib/>"), "second-root:3");
  EXPECT_EQ(refusal("<!DOCTYPE cib [<!ENTITY a 'b'>]><cib/>"), "doctype:1");
  EXPECT_EQ(refusal("\n<cluster/>"), "schema-wrong-root:2");
}

TEST(Reader, RefusesAtEachLimit) {
  EXPECT_EQ(refusal(clean(), {.bytes = 100}), "size-limit:0");
  EXPECT_EQ(
      refusal(packed(std::string(100'000, ' '), archive_write_add_filter_bzip2), {.bytes = 50'000}),
      "size-limit:0");
  EXPECT_EQ(refusal(clean(), {.depth = 2}), "depth-limit:3");
  EXPECT_EQ(refusal(clean(), {.attributes_per_element = 2}), "attribute-limit:1");
  EXPECT_EQ(refusal(clean(), {.elements = 3}), "element-limit:4");
}

TEST(Reader, ReadsAValueOfManyMegabytes) {
  const std::string value(20 << 20, 'x');
  EXPECT_EQ(parse_document("<a b='" + value + "'/>").root().attribute("b")->size(), value.size());
}

TEST(Reader, WarnsOfTextOutsideTheStatus) {
  EXPECT_EQ(codes_if_same(replaced(clean(), "<nodes>", "<nodes>oops")), "schema-stray-text");
  EXPECT_EQ(codes_if_same(replaced(clean(), "<status>", "<status>fine")), "");
}

TEST(Reader, NotesThatAnotherPacemakerWroteTheCib) {
  const auto codes = [](const TestCib& cib) { return codes_of(read_cib(cib.xml()).diagnostics); };
  EXPECT_EQ(codes(TestCib().option("dc-version", "2.1.5-a3f44794f94")), "older-pacemaker");
  EXPECT_EQ(codes(TestCib().option("dc-version", "3.0.1-1")), "");
  EXPECT_EQ(codes(TestCib().cib_attribute("crm_feature_set", "3.21.0")), "newer-feature-set");
}

TEST(Reader, WarnsOfAMaskedParameter) {
  const TestCib cib = TestCib().resources(R"(<group id="g"><primitive id="db"><instance_attributes>
      <nvpair name="password" value="****"/><nvpair name="allow" value="*"/>
      </instance_attributes></primitive></group>)");
  EXPECT_EQ(codes_of(read_cib(cib.xml()).diagnostics), "masked-parameter");
}

TEST(Writer, KeepsCommentsAndLineBreaksInValues) {
  const std::string xml = "<a b=\"x&#x0A;y\">\n  <!-- first -->\n  <c/>\n  <!-- last -->\n</a>\n";
  EXPECT_EQ(to_xml(parse_document(xml)), xml);
}

TEST(Writer, WritesNumbersAndText) {
  std::string out;
  XmlWriter writer(out);
  writer.open("a");
  writer.attribute("id", std::int64_t{-7});
  writer.attribute("CRM_meta_name", "x");
  writer.close();
  EXPECT_EQ(out, "<a id=\"-7\" CRM_meta_name=\"x\"/>\n");
}

TEST(Document, EditsOfACopyLeaveTheOriginalAndShareTheRest) {
  const Document original = parse_document("<a><b id='1' x='y'/><b id='2'/><c/></a>");
  const std::string before = to_xml(original);
  Document copy("other");
  copy = original;
  Element& root = copy.edit_root();
  Element& first = copy.edit_child(root, *root.child("b", "1"));
  copy.set_attribute(first, "id", "3");
  copy.remove_attribute(first, "x");
  copy.rename(first, "d");
  copy.remove_child(root, *original.root().child("b", "2"));
  copy.append_copy(copy.insert_child(root, 0, "e"), *original.root().child("b"));

  EXPECT_EQ(to_xml(copy), to_xml(parse_document("<a><e><b id='1' x='y'/></e><d id='3'/><c/></a>")));
  EXPECT_EQ(to_xml(original), before);
  EXPECT_EQ(root.child("c"), original.root().child("c"));
}

TEST(Document, RefusesAnEditThatACopyWouldSee) {
  Document document("a");
  Element& root = document.edit_root();
  const std::vector<Document> copies(1, document);
  EXPECT_THROW(document.set_attribute(root, "b", "c"), std::logic_error);
}

TEST(Document, SurvivesALongLineOfCopies) {
  Document document("a");
  for (int generation = 1; generation <= 20'000; ++generation) {
    document = Document(document);
    document.set_attribute(document.edit_root(), "generation", std::to_string(generation));
  }
  EXPECT_EQ(document.root().attribute("generation"), "20000");
}

TEST(Document, TreesAreTheSameByWhatTheyHold) {
  const Document original = parse_document(R"(<a x="1"><b/><c y="2"/></a>)");
  Document copy = original;
  Element& edited = copy.edit_child(copy.edit_root(), *original.root().child("c"));
  EXPECT_TRUE(same_tree(original.root(), copy.root()));
  copy.set_attribute(edited, "y", "3");
  EXPECT_FALSE(same_tree(original.root(), copy.root()));
  EXPECT_FALSE(same_tree(original.root(), parse_document(R"(<a x="1"><b/></a>)").root()));
}

TEST(Document, SetsSeveralAttributesAsItWouldEachInTurn) {
  Document document = parse_document(R"(<a x="1" y="2" z="3"/>)");
  document.set_attributes(
      document.edit_root(),
      std::to_array<NameValue>({{"y", "4"}, {"v", "5"}, {"x", "6"}, {"w", ""}, {"z", "3"}}));
  EXPECT_EQ(to_xml(document), R"(<a x="6" y="4" z="3" v="5" w=""/>)"
                              "\n");
}

}  // namespace
}  // namespace forebeat
