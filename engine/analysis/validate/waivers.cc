#include "engine/analysis/validate/waivers.h"

#include <algorithm>
#include <unordered_set>

#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"
#include "engine/base/text.h"

namespace forebeat::analysis {
namespace {

constexpr std::string_view kUnusedWaiver = "unused-waiver";

using Ids = std::unordered_set<std::string_view>;

void collect_ids(const Element& element, std::string_view owner, bool inside, Ids& ids) {
  inside = inside || element.id() == owner || element.attribute("uname") == owner;
  if (inside && !element.id().empty()) ids.insert(element.id());
  for (const Element* child : element.children()) collect_ids(*child, owner, inside, ids);
}

Finding unused(const Waiver& waiver, const std::vector<Finding>& findings) {
  std::vector<std::string_view> codes;
  for (const Finding& finding : findings) {
    if (finding.code != waiver.code) codes.push_back(finding.code);
  }
  return {{Severity::kNote, std::string(kUnusedWaiver),
           concat({"there is no finding ", abridged(waiver.code), waiver.id.empty() ? "" : ":",
                   abridged(waiver.id), " to ignore", did_you_mean(waiver.code, codes)})}};
}

}  // namespace

Waiver parse_waiver(std::string_view text, int line) {
  const std::size_t colon = text.find(':');
  const Waiver waiver{std::string(text.substr(0, colon)),
                      std::string(colon == std::string_view::npos ? "" : text.substr(colon + 1))};
  const auto fits_code = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '-'; };
  if (waiver.code.empty() || !std::ranges::all_of(waiver.code, fits_code) || text.ends_with(':')) {
    refuse_input("invalid-waiver", {.line = line},
                 concat({"cannot ignore '", abridged(text),
                         "': expected CODE or CODE:ID, as in no-monitor:web"}));
  }
  return waiver;
}

std::size_t waive(std::vector<Finding>& findings, std::span<const Waiver> waivers,
                  const Document& cib) {
  const bool unexamined = std::ranges::count(findings, "checks-skipped", &Finding::code) > 0;
  const std::vector<Finding> all = waivers.empty() ? std::vector<Finding>() : findings;
  std::size_t waived = 0;
  for (const Waiver& waiver : waivers) {
    Ids ids = {waiver.id};
    if (!waiver.id.empty()) collect_ids(cib.root(), waiver.id, /*inside=*/false, ids);
    const auto matches = [&](const Finding& finding) {
      return finding.code == waiver.code && (waiver.id.empty() || ids.contains(finding.xml_id));
    };
    waived += std::erase_if(findings, [&](const Finding& finding) {
      return matches(finding) && (!unexamined || finding.severity == Severity::kWarning);
    });
    if (!unexamined && std::ranges::none_of(all, matches)) findings.push_back(unused(waiver, all));
  }
  return waived;
}

void drop_waived(std::vector<Finding>& findings, std::span<const Waiver> waivers,
                 const Document& cib) {
  if (findings.empty()) return;
  waive(findings, waivers, cib);
  std::erase_if(findings, [](const Finding& each) { return each.code == kUnusedWaiver; });
}

}  // namespace forebeat::analysis
