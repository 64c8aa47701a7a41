#include "engine/base/release.h"

#include <algorithm>
#include <string>

#include "engine/base/refusal.h"
#include "engine/base/rules.h"
#include "engine/base/text.h"

namespace forebeat {
namespace {

const ReleaseRow* find_row(std::string_view version) {
  const auto row = std::ranges::find(release_table(), version, &ReleaseRow::version);
  return row != release_table().end() ? &*row : nullptr;
}

const Release& default_release() {
  static const Release kDefault = [] {
    Release release(*find_row("3.0.1"), ReleaseBasis::kDefault);
    release.set(Rule::kFencingNames, true);
    return release;
  }();
  return kDefault;
}

}  // namespace

Release::Release() : Release(default_release()) {}

Release::Release(const ReleaseRow& row, ReleaseBasis basis) : row_(&row), basis_(basis) {
  const ReleaseSet own = ReleaseSet{1} << (&row - release_table().data());
  for (const RuleRow& each : rule_table()) set(each.rule, (each.releases & own) != 0);
}

ReleaseChoice parse_release_choice(std::string_view text) {
  if (text == "auto") return kReleaseOfCib;
  const std::string_view version = leading_version(text);
  const std::string_view suffix = text.substr(version.size());
  const ReleaseRow* const row = find_row(version);
  if (row == nullptr || !(suffix.empty() || suffix.starts_with('-') || suffix.starts_with('+'))) {
    std::string choices;
    for (const ReleaseRow& each : release_table()) choices += concat({", ", each.version});
    refuse_input(
        "unknown-pacemaker-version", {},
        concat({"'", abridged(text), "' is not a known release of Pacemaker; use auto", choices}));
  }
  Release release(*row, ReleaseBasis::kRequested);
  apply_vendor_defaults(release, text);
  return release;
}

std::string_view leading_version(std::string_view build) {
  return build.substr(0, build.find_first_not_of("0123456789."));
}

void apply_vendor_defaults(Release& release, std::string_view build) {
  const auto mentions = [&](std::string_view tag) { return build.find(tag) != build.npos; };
  if (mentions(".el8") || mentions(".el9")) release.set(Rule::kSerialFencing, false);
}

}  // namespace forebeat
