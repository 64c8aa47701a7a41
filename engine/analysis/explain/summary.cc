#include "engine/analysis/explain/summary.h"

#include <algorithm>
#include <vector>

#include "engine/analysis/explain/names.h"
#include "engine/base/text.h"

namespace forebeat::analysis {
namespace {

using Reasons = std::span<const Reason>;
using Chain = std::vector<const Reason*>;

constexpr std::size_t kMostClauses = 4;

// Whether the id would add nothing: the message holds it, or nobody chose it.
bool speaks_for_itself(const Reason& reason) {
  if (reason.xml_id.empty() || reason.xml_id == reason.resource) return true;
  if (is_one_of(reason.code, {"colocation", "ordering", "dependent", "no-partner"})) return false;
  return !is_one_of(reason.code, {"location", "ticket"}) ||
         reason.message.find(reason.xml_id) != std::string::npos;
}

std::string sentence_of(std::string_view subject, std::string_view headline, const Chain& chain,
                        const Reason* after_gap = nullptr) {
  std::string sentence(headline);
  for (const Reason* reason : chain) {
    std::string clause = reason->message;
    if (!speaks_for_itself(*reason)) clause += concat({" (", reason->xml_id, ")"});
    const bool first = reason == chain.front();
    if (first && clause.starts_with(concat({subject, " "})))
      clause.replace(0, subject.size(), "it");
    if (!first) sentence += reason == after_gap ? "; further down, " : "; ";
    if (first && !headline.empty()) sentence += " because ";
    sentence += clause;
  }
  return sentence;
}

bool has_causes(const Reason* reason, Reasons reasons) {
  return reason != &reasons.back() && (reason + 1)->depth > reason->depth;
}

// The first of the weightiest. For a ban after a failure, that is the failure itself.
const Reason* weightiest(Reasons reasons) {
  const Reason* best = &*std::ranges::max_element(reasons, {}, &Reason::weight);
  while (has_causes(best, reasons) && (best + 1)->weight == best->weight &&
         is_one_of(best->code, {"failure", "fail-count"})) {
    ++best;
  }
  return best;
}

// From a direct cause down to the reason, without the links that only say what happens next.
Chain way_to(const Reason* reason, Reasons reasons) {
  Chain way = {reason};
  int depth = reason->depth;
  for (const Reason* above = reason; above-- != reasons.data();) {
    if (above->depth >= depth) continue;
    depth = above->depth;
    if (!is_one_of(above->code, {"resource", "part", "unmanaged", "failure"}))
      way.insert(way.begin(), above);
  }
  return way;
}

// A fault of another kind, beside the main one, in something that the subject depends on.
bool is_rival(const Reason& other, const Reason& main, const Chain& told) {
  return main.weight == Weight::kFault && other.weight == main.weight &&
         other.depth == main.depth && told.front()->resource != main.resource &&
         std::ranges::count(told, other.code, &Reason::code) == 0;
}

std::string tell(std::string_view subject, std::string_view headline, Reasons reasons) {
  if (reasons.empty()) return cut_to(kLongestSummary, std::string(headline));
  const Reason* after_gap = nullptr;
  const auto fits = [&](const Chain& chain) {
    return sentence_of(subject, headline, chain, after_gap).size() <= kLongestSummary;
  };
  const Reason* const main = weightiest(reasons);
  Chain chain = way_to(main, reasons);
  while (chain.size() > 1 && (chain.size() > kMostClauses || !fits(chain))) {
    chain.erase(chain.end() - 2);
    after_gap = main;
  }
  if (!fits(chain)) {
    const bool crowded = headline.size() > kLongestSummary / 2;
    return cut_to(kLongestSummary, crowded ? concat({abridged(subject), ": ", main->message})
                                           : sentence_of(subject, headline, chain));
  }
  const auto offer = [&](const Reason* reason) {
    if (chain.size() >= kMostClauses || std::ranges::count(chain, reason) > 0) return false;
    chain.push_back(reason);
    if (fits(chain)) return true;
    chain.pop_back();
    return false;
  };
  // The way on from the main cause, and then its equals, which may be just as much in the way.
  const Reason* below = main;
  const std::ptrdiff_t reach = main->weight > Weight::kDetail ? kDeepestReason : 1;
  while (below - main < reach && has_causes(below, reasons) && offer(below + 1)) ++below;
  for (const Reason& other : reasons) {
    const bool only_leads_on =
        other.code == "failure" && has_causes(&other, reasons) && (&other + 1)->code == "failure";
    if (other.weight < Weight::kDesign || other.depth > main->depth + 1 || only_leads_on) continue;
    if (offer(&other) || !is_rival(other, *main, chain)) continue;
    // Mending the main cause would not do, so this is worth the links that lead to both.
    const Chain whole = chain;
    chain.erase(chain.begin(), std::ranges::find(chain, main));
    if (!offer(&other)) chain = whole;
  }
  return sentence_of(subject, headline, chain, after_gap);
}

}  // namespace

Weight weight_of(std::string_view code, const Element* element, bool ends_chain) {
  if (is_one_of(code, {"node-not-fenced", "no-quorum", "no-fence-device"})) return Weight::kHalt;
  if (code == "location" && element != nullptr) {
    if (element->id().starts_with("cli-")) return Weight::kFault;
    return element->child("rule") != nullptr ? Weight::kCondition : Weight::kDesign;
  }
  if (code == "unmanaged" && !ends_chain) return Weight::kLink;
  if (is_one_of(code, {"target-role", "stop-all-resources", "unmanaged", "orphan", "ticket",
                       "failure", "fail-count", "multiply-active", "parameters-changed",
                       "agent-changed", "unfinished-migration", "not-promotable", "shutdown-lock",
                       "not-interleaved", "idle-colocation", "reconnect-interval", "name-taken"})) {
    return Weight::kFault;
  }
  if (is_one_of(code, {"node-limit", "remote-node", "bundle-node"})) return Weight::kRoutine;
  if (code.starts_with("node-") && code != "node-disconnected") return Weight::kNodeDown;
  if (is_one_of(code, {"capacity", "no-promotion-score", "promotion-score", "fencing-disabled"})) {
    return Weight::kCondition;
  }
  if (is_one_of(code, {"not-allowed", "exclusive-discovery"})) return Weight::kDetail;
  if (is_one_of(code, {"expression", "attribute", "agent-refusal"})) return Weight::kLink;
  return ends_chain ? Weight::kDetail : Weight::kLink;
}

std::string summarize(std::string_view subject, std::string_view headline, Reasons reasons) {
  if (reasons.empty()) return tell(subject, headline, reasons);
  // Of several instances or members, the one with the weightiest cause is told of.
  const Reason* part = weightiest(reasons);
  while (part->depth > 0) --part;
  if (part->code != "part") return tell(subject, headline, reasons);
  const Reasons rest(part + 1, std::to_address(reasons.end()));
  const Reasons causes(rest.begin(), std::ranges::find(rest, 0, &Reason::depth));
  // Where all parts fare alike, the causes of one are those of the whole.
  const bool alike = !subject.empty() && headline.find(", and ") == std::string_view::npos;
  if (causes.empty() || alike) return tell(subject, headline, causes);
  const std::string told = tell(part->resource, part->message, causes);
  const bool says_all = subject.empty() && headline == part->resource + " is down";
  const std::string both = says_all ? told : concat({headline, "; ", told});
  return both.size() <= kLongestSummary ? both : told;
}

}  // namespace forebeat::analysis
