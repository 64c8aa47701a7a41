#include "service/render/history_text.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/base/words.h"
#include "service/render/markdown.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

using Entries = std::span<const v1::HistoryEntry* const>;

constexpr int kMostLines = 30;         // Of the changes, and of the decisions, of one entry.
constexpr std::size_t kMostQuiet = 6;  // Of the entries in a row on which nothing was done.

// "2030-01-31 22:00:00" of "2030-01-31T22:00:00+01:00".
std::string local_text(std::string_view time) {
  if (time.empty()) return "(no time)";
  return concat({time.substr(0, 10), " ", time.substr(11, 8)});
}

// Leaves out the folders that all inputs share. --input takes what is left.
class ShortNames {
 public:
  explicit ShortNames(const v1::HistoryResponse& history) {
    for (const v1::HistoryEntry& entry : history.entries()) {
      const std::vector<std::string_view> parts = split_text(entry.input(), "/");
      if (entry.kind() != v1::HISTORY_ENTRY_KIND_TRANSITION || parts.empty()) continue;
      if (!shared_) shared_.emplace(parts.begin(), parts.end() - 1);
      std::erase_if(*shared_, [&](auto folder) { return std::ranges::count(parts, folder) == 0; });
    }
  }

  std::string of(std::string_view input) const {
    if (input.ends_with(".bz2")) input.remove_suffix(4);
    std::vector<std::string> kept;
    for (const std::string_view part : split_text(input, "/")) {
      if (!shared_ || !shared_->contains(part)) kept.emplace_back(part);
    }
    return absl::StrJoin(kept, "/");
  }

 private:
  std::optional<std::set<std::string_view>> shared_;
};

std::string outcome_text(const v1::HistoryDecision& decision, Style style) {
  const std::string& detail = decision.outcome_detail();
  const auto detailed = [&](std::string_view word) {
    return concat({word, detail.empty() ? "" : "; ", detail});
  };
  switch (decision.outcome()) {
    case v1::HISTORY_OUTCOME_DONE:
      return style.good("done");
    case v1::HISTORY_OUTCOME_FAILED:
      return style.bad(detail);
    case v1::HISTORY_OUTCOME_BLOCKED:
      return style.bad("blocked");
    case v1::HISTORY_OUTCOME_INTERRUPTED:
      return style.warning(detailed("interrupted"));
    default:
      return style.dim(detailed("result unknown"));
  }
}

std::string line_of(std::string_view label, std::string_view dressed) {
  constexpr std::size_t kLabelWidth = 9;
  return concat({"    ", padded(label, kLabelWidth), dressed, "\n"});
}

std::string decision_lines(const v1::HistoryEntry& entry, Style style) {
  std::string text;
  for (int place = 0; place < std::min(entry.decisions_size(), kMostLines); ++place) {
    const v1::HistoryDecision& decision = entry.decisions(place);
    text +=
        line_of(place == 0 ? "decided" : "",
                concat({style.plain(decision.description()), ": ", outcome_text(decision, style)}));
    const bool repeats = place > 0 && entry.decisions(place - 1).why() == decision.why();
    if (decision.why().empty()) continue;
    text +=
        line_of("", style.dim(repeats ? "  for the same reason" : "  because " + decision.why()));
  }
  if (entry.decisions_size() > kMostLines) {
    text += "  " + more_line(entry.decisions_size() - kMostLines, "decision", style);
  }
  return text;
}

std::string entry_text(const v1::HistoryEntry& entry, const ShortNames& names, Style style) {
  std::string title = names.of(entry.input());
  if (entry.kind() == v1::HISTORY_ENTRY_KIND_FINAL_STATE) title += ", taken then or later";
  if (!entry.side().empty()) {
    title += ", on the side of " +
             list_text(std::vector<std::string>(entry.side().begin(), entry.side().end()));
  }
  std::string text = concat({"  ", local_text(entry.time()), "  ", style.dim(title), "\n"});
  if (!entry.problem().empty()) {
    const bool is_gap = entry.kind() == v1::HISTORY_ENTRY_KIND_GAP;
    return text + line_of(is_gap ? "gap" : "damaged", style.warning(entry.problem()));
  }
  for (int place = 0; place < std::min(entry.changes_size(), kMostLines); ++place) {
    text += line_of(place == 0 ? "changed" : "", style.plain(entry.changes(place).description()));
  }
  if (entry.changes_size() > kMostLines) {
    text += "  " + more_line(entry.changes_size() - kMostLines, "change", style);
  }
  text += decision_lines(entry, style);
  if (!entry.unplanned().empty()) {
    const std::vector<std::string> done(entry.unplanned().begin(), entry.unplanned().end());
    text +=
        line_of("unplanned", style.warning(concat({"the next input shows ", list_text(done),
                                                   ", which is not in the plan for this one"})));
  }
  if (entry.idle_inputs() > 0) {
    text +=
        line_of("then", style.dim(count_text(entry.idle_inputs(), "input") + " with nothing new"));
  }
  return text;
}

// The entries of one incident, or those between two.
struct Chapter {
  const v1::HistoryIncident* incident = nullptr;
  std::vector<const v1::HistoryEntry*> entries;
};

std::vector<Chapter> chapters_of(const v1::HistoryResponse& history) {
  std::vector<Chapter> chapters;
  for (const v1::HistoryEntry& entry : history.entries()) {
    const auto found = std::ranges::lower_bound(history.incidents(), entry.incident(), {},
                                                &v1::HistoryIncident::number);
    const bool has_one = found != history.incidents().end() && found->number() == entry.incident();
    const v1::HistoryIncident* incident = has_one ? &*found : nullptr;
    // A gap stays in the chapter that it falls in.
    if (chapters.empty() || (chapters.back().incident != incident && entry.problem().empty())) {
      chapters.push_back({incident});
    }
    chapters.back().entries.push_back(&entry);
  }
  return chapters;
}

// Agents' attributes can change every minute for weeks.
std::string entries_text(Entries entries, const ShortNames& names, Style style) {
  const auto is_quiet = [](const v1::HistoryEntry* entry) {
    return entry->decisions().empty() && entry->problem().empty() && entry->unplanned().empty() &&
           std::ranges::all_of(entry->changes(), [](const v1::HistoryChange& change) {
             return change.description().starts_with("attribute ");
           });
  };
  std::string text;
  for (auto next = entries.begin(); next != entries.end();) {
    const auto busy = std::find_if_not(next, entries.end(), is_quiet);
    const std::size_t quiet = busy - next;
    if (quiet > kMostQuiet) {
      text += entry_text(**next, names, style);
      text += more_line(static_cast<int>(quiet - 2), "change", style);
      next = busy - 1;
    }
    text += entry_text(**next++, names, style);
  }
  return text;
}

std::string footer_of(const v1::HistoryResponse& history) {
  const std::vector<std::string> releases(history.pacemaker_releases().begin(),
                                          history.pacemaker_releases().end());
  constexpr std::size_t kOffsetAt = 19;
  const std::string offset = history.from().substr(std::min(kOffsetAt, history.from().size()));
  std::string text =
      concat({"Replayed as ", list_text(releases), ". Times are ",
              is_one_of(offset, {"", "+00:00"}) ? "UTC" : "local, from UTC" + offset, "."});
  if (history.copies() > 0) {
    text += concat({" ", count_text(history.copies(), "duplicate"), " dropped."});
  }
  return text;
}

}  // namespace

std::string text_of(const v1::HistoryResponse& history, Style style) {
  std::string text = style.bold(history.summary()) + "\n";
  if (!history.incidents().empty()) text += "\n";
  for (const v1::HistoryIncident& incident : history.incidents()) {
    const std::size_t width = std::to_string(history.incidents().rbegin()->number()).size();
    text += concat({"  ", padded(std::to_string(incident.number()), width),
                    local_text(incident.from()), "  ", style.plain(incident.summary()), "\n"});
  }
  const ShortNames names(history);
  for (const Chapter& chapter : chapters_of(history)) {
    text += heading(chapter.incident != nullptr
                        ? "Incident " + std::to_string(chapter.incident->number())
                        : "No incident",
                    style);
    text += entries_text(chapter.entries, names, style);
  }
  return concat({text, "\n", style.dim(footer_of(history)), "\n"});
}

std::string markdown_of(const v1::HistoryResponse& history) {
  std::string text =
      concat({"# What happened from ", local_text(history.from()), " to ", local_text(history.to()),
              "\n\n", code_span(history.summary()), "\n\n"});
  for (const v1::HistoryIncident& incident : history.incidents()) {
    text += concat({"- **", std::to_string(incident.number()), ".** ", local_text(incident.from()),
                    " ", code_span(incident.summary()), "\n"});
  }
  const ShortNames names(history);
  for (const Chapter& chapter : chapters_of(history)) {
    const v1::HistoryIncident* incident = chapter.incident;
    text += incident == nullptr
                ? "\n## No incident\n\n"
                : concat({"\n## Incident ", std::to_string(incident->number()), ", ",
                          local_text(incident->from()), " to ", local_text(incident->to()), "\n\n",
                          code_span(incident->summary()), "\n\n"});
    text += code_block(entries_text(chapter.entries, names, {}));
  }
  return concat({text, "\n", footer_of(history), "\n"});
}

}  // namespace forebeat::service
