#include "engine/cib/schema/schema.h"

#include <string>

#include "engine/base/refusal.h"
#include "engine/base/rules.h"
#include "engine/base/values.h"
#include "engine/cib/schema/upgrades.h"
#include "engine/cib/schema/validation.h"

namespace forebeat {
namespace {

constexpr std::string_view kPrefix = "pacemaker-";
constexpr std::string_view kNewest = "4.0";

bool is_released(std::string_view version) {
  for (int minor = 0; minor <= 10; ++minor) {
    const std::string suffix = "." + std::to_string(minor);
    if (version == "2" + suffix || version == "3" + suffix) return true;
  }
  return version == "1.0" || version == "1.2" || version == "1.3" || version == kNewest;
}

// The version as which the document is read.
std::string_view declared_version(const Element& cib, const Release& release,
                                  Diagnostics& diagnostics) {
  const Source source{.line = cib.line()};
  const MaybeText name = cib.attribute("validate-with");
  if (!name && release.has(Rule::kNoLastRewrite)) {
    diagnostics.warning("validate-with-missing", source,
                        "<cib> has no validate-with, which Pacemaker 3.0 will refuse");
    return release.newest_schema();
  }
  if (!name) {
    diagnostics.warning("schema-version-missing", source,
                        "<cib> has no validate-with, so a cluster would refuse it; it is read as "
                        "pacemaker-4.0");
    return kNewest;
  }
  std::string_view version = name->starts_with(kPrefix) ? name->substr(kPrefix.size()) : "";
  if (is_released(version)) return version;
  if (version != "next" && compare_versions(version, "1") < 0) {
    refuse_input("schema-version-unknown", source,
                 concat({"validate-with names the unknown schema '", abridged(*name),
                         "'; those from pacemaker-1.0 on can be read"}));
  }
  const bool still_known = release.has(Rule::kNoLastRewrite) && is_one_of(version, {"next", "1.1"});
  if (version == "next" || compare_versions(version, kNewest) > 0) version = kNewest;
  if (still_known) return version;
  diagnostics.warning("schema-version-unknown", source,
                      concat({"Pacemaker 3.0 does not know the schema ", abridged(*name),
                              " and would refuse it; it is read as pacemaker-4.0"}));
  return version;
}

// A vendor can have backported a newer minor version than the release's own. Without a feature
// set the document is none that a cluster wrote.
std::string_view newest_version(const Document& document, std::string_view declared) {
  const Release& release = document.release();
  const bool backported = document.root().attribute("crm_feature_set") &&
                          compare_versions(declared, release.newest_schema()) > 0 &&
                          compare_versions(declared, kNewest) < 0;
  return backported ? declared : release.newest_schema();
}

void upgrade(Document& document, Diagnostics& diagnostics) {
  const Source source{.line = document.root().line()};
  const bool claims_newest = document.root().attribute("validate-with") == "pacemaker-4.0";
  const std::string_view version =
      declared_version(document.root(), document.release(), diagnostics);
  if (claims_newest && document.release().has(Rule::kNoLastRewrite)) {
    diagnostics.warning("schema-version-unknown", source,
                        concat({"Pacemaker ", document.release().version(),
                                " does not know the schema pacemaker-4.0 and would refuse it"}));
    // It would refuse the newer feature set too, and what is saved must suit it.
    if (document.root().attribute("crm_feature_set")) {
      document.set_attribute(document.edit_root(), "crm_feature_set",
                             document.release().feature_set());
    }
  }
  if (document.root().child("configuration") != nullptr) {
    if (compare_versions(version, "2") < 0) upgrade_to_2(document, diagnostics);
    if (compare_versions(version, "3") < 0) upgrade_to_3(document, diagnostics);
    const bool has_ignored_options = warn_of_obsolete_options(document, diagnostics);
    if (document.release().has(Rule::kNoLastRewrite)) {
      respell_within_3(document, diagnostics);
    } else if (upgrade_to_4(document, diagnostics) && (claims_newest || has_ignored_options)) {
      diagnostics.warning("schema-obsolete-syntax", source,
                          "the CIB uses older syntax than its schema allows, so a cluster would "
                          "refuse it; it is read with Pacemaker's upgrades");
    }
  }
  document.set_attribute(document.edit_root(), "validate-with",
                         concat({kPrefix, newest_version(document, version)}));
}

// The scheduler takes such a document as it is, and passes over what it does not understand.
void report_unvalidated(Document copy, Diagnostics& diagnostics) {
  diagnostics.warning("validation-disabled", {.line = copy.root().line()},
                      "validate-with=\"none\" is deprecated; the CIB is read without upgrades");
  Diagnostics flaws;
  validate_schema(copy, flaws);
  for (const Diagnostic& flaw : flaws.list()) {
    if (flaw.severity != Severity::kError) continue;
    diagnostics.warning("unvalidated-flaw", {flaw.xml_id, flaw.line}, flaw.message);
  }
}

}  // namespace

void conform_to_schema(Document& document, Diagnostics& diagnostics) {
  if (document.root().attribute("validate-with") == "none") {
    if (document.release().has(Rule::kNoLastRewrite) && document.root().child("configuration"))
      respell_within_3(document, diagnostics);
    report_unvalidated(document, diagnostics);
    return;
  }
  upgrade(document, diagnostics);
  validate_schema(document, diagnostics);
}

}  // namespace forebeat
