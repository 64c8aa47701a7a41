#include "engine/cib/reader.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>

#include "engine/cib/origin.h"
#include "engine/cib/release_flaws.h"
#include "engine/cib/release_of.h"
#include "engine/cib/schema/schema.h"
#include "engine/cib/unpack.h"
#include "engine/cib/xml_parser.h"
#include "engine/cib/xml_text.h"

namespace forebeat {
namespace {

ParsedXml parse_bytes(std::string_view bytes, const ReadLimits& limits, Diagnostics& diagnostics) {
  if (bytes.size() > limits.bytes) {
    refuse_over_limit("size-limit", {},
                      concat({"the input is larger than the size limit of ",
                              std::to_string(limits.bytes), " bytes"}));
  }
  std::string unpacked;
  if (is_compressed(bytes)) bytes = unpacked = unpack(bytes, limits.bytes);
  refuse_if_archive(bytes);
  return parse_xml(bytes, diagnostics, limits);
}

// `cibadmin --output-as=xml` wraps the CIB, as text, in a report of its own.
void unwrap_tool_output(ParsedXml& xml, const ReadLimits& limits, Diagnostics& diagnostics) {
  if (xml.document.root().name() != "pacemaker-result") return;
  const Element* const output = xml.document.root().child("output");
  for (const TextContent& content : xml.texts) {
    if (content.element != output) continue;
    xml = parse_xml(content.text, diagnostics, limits, content.line);
    return;
  }
}

void require_cib_root(Document& document, Diagnostics& diagnostics) {
  const Element& root = document.root();
  if (root.name() == "cib") return;
  if (root.name() != "configuration") {
    refuse_input("schema-wrong-root", {.line = root.line()},
                 concat({"the root element is <", abridged(root.name()),
                         ">, not <cib>; save the CIB with `cibadmin --query`"}));
  }
  diagnostics.warning("configuration-only", {.line = root.line()},
                      "the root element is <configuration>; it is read as a CIB with no status");
  Document cib("cib");
  Element& wrapper = cib.edit_root();
  for (const std::string_view counter : {"admin_epoch", "epoch", "num_updates"}) {
    cib.set_attribute(wrapper, counter, "0");
  }
  cib.set_attribute(wrapper, "validate-with", "pacemaker-3.10");
  cib.append_copy(wrapper, root);
  document = std::move(cib);
}

// Returns whether it says anything of the nodes. A cluster's own status always does.
bool require_status(Document& document, Diagnostics& diagnostics) {
  if (const Element* status = document.root().child("status")) {
    return status->child("node_state") != nullptr;
  }
  diagnostics.warning("no-status", {},
                      "the CIB has no <status> section, so no node is known to be up or down; "
                      "Pacemaker would fence every node that it has not seen");
  document.append_child(document.edit_root(), "status");
  return false;
}

void require_sections(Document& document) {
  Element& root = document.edit_root();
  if (root.child("configuration") == nullptr) document.insert_child(root, 0, "configuration");
  Element& configuration = document.edit_child(root, *root.child("configuration"));
  for (const std::string_view section : {"crm_config", "nodes", "resources", "constraints"}) {
    if (configuration.child(section) == nullptr) document.append_child(configuration, section);
  }
}

void collect_elements(const Element& root, std::unordered_set<const Element*>& elements) {
  elements.insert(&root);
  for (const Element* child : root.children()) collect_elements(*child, elements);
}

// The schema allows text only in the status.
void warn_of_text(const ParsedXml& xml, Diagnostics& diagnostics) {
  if (xml.texts.empty()) return;
  std::unordered_set<const Element*> exempt;
  if (const Element* status = xml.document.root().child("status"))
    collect_elements(*status, exempt);
  for (const TextContent& content : xml.texts) {
    if (exempt.contains(content.element)) continue;
    diagnostics.warning(
        "schema-stray-text", {content.element->id(), content.line},
        concat({"ignored the text between tags at line ", std::to_string(content.line),
                "; a cluster would refuse this CIB"}));
  }
}

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::kError; }

}  // namespace

Cib inspect_cib(std::string_view bytes, const ReadLimits& limits, const ReleaseChoice& release) {
  Diagnostics diagnostics;
  ParsedXml xml = parse_bytes(bytes, limits, diagnostics);
  unwrap_tool_output(xml, limits, diagnostics);
  warn_of_text(xml, diagnostics);
  require_cib_root(xml.document, diagnostics);
  return inspect_document(std::move(xml.document), std::move(diagnostics), release);
}

Cib inspect_document(Document document, Diagnostics diagnostics, const ReleaseChoice& release) {
  document.set_release(release ? *release : release_of(document.root()));
  conform_to_schema(document, diagnostics);
  const bool had_status = require_status(document, diagnostics);
  require_sections(document);
  note_origin(document, diagnostics);
  note_release_flaws(document, diagnostics);
  const bool lists_nodes =
      std::ranges::any_of(document.root().child("configuration")->child("nodes")->children(),
                          [](const Element* node) { return node->attribute("type") != "remote"; });
  return {std::move(document), diagnostics.list(), had_status, lists_nodes};
}

std::string cib_text(std::string_view bytes, const ReadLimits& limits) {
  std::string text = is_compressed(bytes) ? unpack(bytes, limits.bytes) : std::string(bytes);
  std::optional<RecodedText> recoded = recode_to_utf8(text);
  return recoded ? std::move(recoded->text) : text;
}

Cib read_cib(std::string_view bytes, const ReadLimits& limits, const ReleaseChoice& release) {
  return require_valid(inspect_cib(bytes, limits, release));
}

Cib require_valid(Cib cib) {
  const std::vector<Diagnostic>& problems = cib.diagnostics;
  const auto first = std::find_if(problems.begin(), problems.end(), is_error);
  if (first == problems.end()) return cib;
  Diagnostic refusal = *first;
  if (const auto others = std::count_if(first + 1, problems.end(), is_error); others > 0) {
    refusal.message += concat({" (and ", std::to_string(others), " more, which validate lists)"});
  }
  refuse_input(std::move(refusal));
}

}  // namespace forebeat
