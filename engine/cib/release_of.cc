#include "engine/cib/release_of.h"

#include <algorithm>

#include "engine/base/rules.h"
#include "engine/base/values.h"

namespace forebeat {
namespace {

std::string_view feature_set_of(const Element& cib) {
  return leading_version(cib.attribute("crm_feature_set").value_or(""));
}

// Heartbeat also had a 2.1.3, in 2008, and wrote "2.1.3-node: ...".
bool is_heartbeat(std::string_view build) { return build.find("-node:") != std::string_view::npos; }

// The last row whose `field` is not above `value`, or the first row.
const ReleaseRow& last_reached(std::string_view ReleaseRow::* field, std::string_view value) {
  const ReleaseRow* found = &release_table().front();
  for (const ReleaseRow& row : release_table()) {
    if (compare_versions(row.*field, value) <= 0) found = &row;
  }
  return *found;
}

Release by_dc_version(std::string_view build) {
  if (is_heartbeat(build)) return {release_table().front(), ReleaseBasis::kNearest};
  const std::string_view version = leading_version(build);
  const ReleaseRow& row = last_reached(&ReleaseRow::version, version);
  const bool exact = compare_versions(row.version, version) == 0;
  return {row, exact ? ReleaseBasis::kDcVersion : ReleaseBasis::kNearest};
}

Release by_feature_set(std::string_view feature_set) {
  const bool known = compare_versions(feature_set, release_table().front().feature_set) >= 0 &&
                     compare_versions(feature_set, release_table().back().feature_set) <= 0;
  return {last_reached(&ReleaseRow::feature_set, feature_set),
          known ? ReleaseBasis::kFeatureSet : ReleaseBasis::kNearest};
}

// Vendors backport minor versions of the schema, but never a major one.
bool is_too_old_for_schema(const Release& release, const Element& cib) {
  constexpr std::string_view kPrefix = "pacemaker-";
  const std::string_view name = cib.attribute("validate-with").value_or("");
  return name.starts_with(kPrefix) &&
         parse_integer(name.substr(kPrefix.size())) > parse_integer(release.newest_schema()) &&
         release.has(Rule::kNoLastRewrite);
}

// What the CIB says about its release, as in "dc-version 1.1.19".
std::string claim_of(const Element& cib) {
  const std::string_view build = dc_version(cib);
  if (is_heartbeat(build)) return concat({"Heartbeat ", abridged(leading_version(build))});
  if (!leading_version(build).empty()) {
    return concat({"Pacemaker ", abridged(leading_version(build))});
  }
  return concat({"a Pacemaker with feature set ", abridged(feature_set_of(cib))});
}

}  // namespace

std::string_view dc_version(const Element& cib) {
  const Element* const configuration = cib.child("configuration");
  const Element* const options = configuration ? configuration->child("crm_config") : nullptr;
  if (options == nullptr) return {};
  std::string_view found;
  for (const Element* set : options->children()) {
    for (const Element* pair : set->children("nvpair")) {
      if (pair->attribute("name") != "dc-version") continue;
      if (found.empty() || set->id() == "cib-bootstrap-options") {
        found = pair->attribute("value").value_or("");
      }
    }
  }
  return found;
}

Release release_of(const Element& cib) {
  const std::string_view build = dc_version(cib);
  const std::string_view feature_set = feature_set_of(cib);
  if (leading_version(build).empty() && feature_set.empty()) return {};
  Release release =
      leading_version(build).empty() ? by_feature_set(feature_set) : by_dc_version(build);
  if (is_too_old_for_schema(release, cib)) {
    return {last_reached(&ReleaseRow::version, Release().version()), ReleaseBasis::kSchema};
  }
  apply_vendor_defaults(release, build);
  for (const RuleRow& row : rule_table()) {
    const std::string_view end = row.ends_at_feature_set;
    if (!end.empty() && compare_versions(feature_set, end) >= 0) release.set(row.rule, false);
  }
  return release;
}

bool is_of_pacemaker_1(const Document& cib) {
  const std::string_view version = leading_version(dc_version(cib.root()));
  return cib.release().basis() == ReleaseBasis::kNearest &&
         (version.empty() ? compare_versions(feature_set_of(cib.root()), "3.1") < 0
                          : compare_versions(version, "2") < 0);
}

bool counts_failures_per_resource(const Document& cib) {
  return cib.release().has(Rule::kWholeResourceFailCounts) &&
         compare_versions(feature_set_of(cib.root()), "3.0.13") < 0;
}

std::string_view promoted_role_name(const Release& release) {
  return compare_versions(release.newest_schema(), "3.7") < 0 ? "Master" : "Promoted";
}

std::string release_text(const Release& release) {
  const auto basis = [&]() -> std::string_view {
    switch (release.basis()) {
      case ReleaseBasis::kDefault:
        return "the CIB names no release";
      case ReleaseBasis::kRequested:
        return "as requested";
      case ReleaseBasis::kDcVersion:
        return "from dc-version";
      case ReleaseBasis::kFeatureSet:
        return "from crm_feature_set";
      case ReleaseBasis::kSchema:
        return "from validate-with";
      case ReleaseBasis::kNearest:
        break;
    }
    return "the nearest known to the CIB's";
  };
  return concat({"Pacemaker ", release.version(), " (", basis(), ")"});
}

std::optional<std::string> release_assumption(const Document& cib) {
  const Release& release = cib.release();
  if (release.basis() == ReleaseBasis::kNearest) {
    return concat({"The CIB was written by ", claim_of(cib.root()),
                   ", which is taken to decide as ", release.version(),
                   " does, the nearest known release."});
  }
  if (release.basis() != ReleaseBasis::kSchema) return std::nullopt;
  return concat({"The CIB names ", claim_of(cib.root()),
                 ", which does not know its schema, so the cluster is taken to run ",
                 release.version(), "."});
}

}  // namespace forebeat
