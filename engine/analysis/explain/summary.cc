#include "engine/analysis/explain/summary.h"

#include <algorithm>

#include "engine/base/text.h"

namespace forebeat::analysis {
namespace {

constexpr std::size_t kMostClauses = 4;

// Whether the id would add nothing: the message holds it, or it is only a resource's or node's own.
bool speaks_for_itself(const Reason& reason) {
  if (reason.xml_id.empty() || reason.xml_id == reason.resource) return true;
  if (is_one_of(reason.code, {"location", "ticket"})) {
    return reason.message.find(reason.xml_id) != std::string::npos;
  }
  return reason.code.starts_with("node-") &&
         !is_one_of(reason.code, {"node-standby", "node-maintenance", "node-health"});
}

std::string clause_of(const Reason& reason) {
  if (speaks_for_itself(reason)) return reason.message;
  return concat({reason.message, " (", reason.xml_id, ")"});
}

struct Selection {
  std::vector<const Reason*> reasons;
  bool is_partial = false;  // A direct cause is left out.
};

// The first chain, or its two ends if it is long, then causes like its last and direct ones.
Selection leading_reasons(std::span<const Reason> reasons) {
  std::size_t chain = 1;
  while (chain < reasons.size() && reasons[chain].depth > reasons[chain - 1].depth) ++chain;
  Selection leading;
  for (std::size_t index = 0; index < chain; ++index) {
    if (index < 2 || index + 2 >= chain) leading.reasons.push_back(&reasons[index]);
  }
  for (const Reason& reason : reasons.subspan(chain)) {
    const Reason& last = *leading.reasons.back();
    const bool is_alike = reason.depth == last.depth && reason.code == last.code;
    if ((reason.depth != reasons.front().depth && !is_alike) || reason.message == last.message) {
      continue;
    }
    leading.is_partial = leading.reasons.size() >= kMostClauses;
    if (leading.is_partial) break;
    leading.reasons.push_back(&reason);
  }
  return leading;
}

}  // namespace

std::string summarize(std::string_view subject, std::string_view headline,
                      std::span<const Reason> reasons) {
  std::string summary(headline);
  // Of several instances or members, the first is the one most worth explaining.
  if (!reasons.empty() && reasons.front().code == "part") {
    const auto next = std::ranges::find(reasons.subspan(1), 0, &Reason::depth);
    const Reason& part = reasons.front();
    if (next == reasons.begin() + 1) return summary;
    const std::string told = summarize(part.resource, part.message, {reasons.begin() + 1, next});
    return part.message == headline ? told : concat({summary, ". ", told});
  }
  if (reasons.empty()) return summary;

  const auto [leading, is_partial] = leading_reasons(reasons);
  const Reason* previous = nullptr;
  for (const Reason* reason : leading) {
    std::string clause = clause_of(*reason);
    const bool first = previous == nullptr;
    if (first && clause.starts_with(concat({subject, " "})))
      clause.replace(0, subject.size(), "it");
    const bool skips = !first && reason->depth > previous->depth + 1;
    summary += concat({first ? " because " : (skips ? "; further down, " : "; "), clause});
    previous = reason;
  }
  if (is_partial) summary += "; and more";
  return summary;
}

}  // namespace forebeat::analysis
