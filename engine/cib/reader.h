#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/refusal.h"
#include "engine/base/release.h"
#include "engine/cib/document.h"
#include "engine/cib/read_limits.h"

namespace forebeat {

// A CIB in the newest schema of its release. Its root always has a <configuration>, with
// <crm_config>, <nodes>, <resources> and <constraints>, and a <status>.
struct Cib {
  Document document;
  std::vector<Diagnostic> diagnostics;
  bool had_status = true;
  bool lists_nodes = true;  // It says which its cluster nodes are.
  // It was read from pcs or crm text, which can leave things to be assumed.
  bool is_text = false;
  std::vector<Diagnostic> assumptions;
};

// Unpacks, parses, validates and upgrades a CIB as people really have them. Its document
// carries the release, which also decides what the schema allows.
Cib read_cib(std::string_view bytes, const ReadLimits& limits = {},
             const ReleaseChoice& release = Release());

// As read_cib, but it goes on past what the schema refuses, and lists each such problem as an
// error. A CIB with an error among its diagnostics is not fit to be scheduled.
Cib inspect_cib(std::string_view bytes, const ReadLimits& limits = {},
                const ReleaseChoice& release = Release());

// As inspect_cib, for a document that was not read from XML. `diagnostics` are those so far.
Cib inspect_document(Document document, Diagnostics diagnostics, const ReleaseChoice& release);

// Makes of what those two return what read_cib would: it throws a Refusal for the first error.
Cib require_valid(Cib cib);

// The input unpacked and in UTF-8, well-formed or not: the text that line numbers refer to.
std::string cib_text(std::string_view bytes, const ReadLimits& limits = {});

// Whether a diagnostic or refusal says that a cluster would reject well-formed XML. Every other
// refusal by read_cib is of input that cannot be read at all.
inline bool is_schema_code(std::string_view code) { return code.starts_with("schema-"); }

}  // namespace forebeat
