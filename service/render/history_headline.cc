#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/base/words.h"
#include "service/render/history_text.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t kMostNamed = 3;

std::string with_verb(const Names& names, std::string_view one, std::string_view several) {
  return concat({list_text(names, kMostNamed), " ", names.size() == 1 ? one : several});
}

template <typename Field>
Names names_in(const Field& field) {
  return {field.begin(), field.end()};
}

// Outages that are told together get the widest bounds of any.
struct Downtime {
  Names names;
  bool ended = false;
  int least = 0;
  int most = 0;          // 0 if there is no bound.
  bool repeats = false;  // One of them was down more than once.
};

std::string bounds_text(const Downtime& down) {
  if (!down.ended) {
    return down.least > 0
               ? concat({"for at least ", length_text(down.least), ", with no end shown"})
               : "with no end shown";
  }
  if (down.most == 0)
    return down.least > 0 ? "for at least " + length_text(down.least)
                          : "for a time that no input bounds";
  if (down.least == 0) return "for at most " + length_text(down.most);
  return concat({"for ", length_text(down.least), " to ", length_text(down.most)});
}

// Longest first, by the middle of their bounds. Those that differ by no more than the clock's grain
// count as one.
std::vector<Downtime> downtimes_of(const v1::HistoryIncident& incident) {
  constexpr int kGrain = 3;
  std::vector<Downtime> all;
  for (const v1::HistoryOutage& outage : incident.outages()) {
    auto alike = std::ranges::find_if(all, [&](const Downtime& each) {
      return each.ended == outage.ended() && (each.most > 0) == outage.has_max_seconds() &&
             std::abs(each.least - outage.min_seconds()) <= kGrain &&
             std::abs(each.most - outage.max_seconds()) <= kGrain;
    });
    if (alike == all.end()) alike = all.insert(alike, {{}, outage.ended(), outage.min_seconds()});
    alike->least = std::min(alike->least, outage.min_seconds());
    alike->most = std::max(alike->most, outage.max_seconds());
    const std::string name = (outage.promoted_role() ? "the promoted " : "") + outage.resource();
    const bool is_named = std::ranges::count(alike->names, name) > 0;
    alike->repeats |= is_named;
    if (!is_named) alike->names.push_back(name);
  }
  std::ranges::stable_sort(all, std::greater(), [](const Downtime& each) {
    return std::pair(!each.ended, each.least + std::max(each.least, each.most));
  });
  return all;
}

std::string author_of(const v1::HistoryChange& change) {
  std::string author;
  if (!change.user().empty()) author += " by " + change.user();
  if (!change.tool().empty() && change.tool() != change.user()) author += " with " + change.tool();
  if (!change.origin().empty()) author += " on " + change.origin();
  return author.empty() ? "" : "," + author;
}

}  // namespace

std::string sentence_of(const v1::HistoryChange& change) {
  if (change.values().empty() || change.code() == "ticket") {
    return change.description() + author_of(change);
  }
  const bool is_modified = std::ranges::any_of(change.values(), [](const v1::ValueChange& value) {
    return value.has_old_value() && value.has_new_value();
  });
  return concat({change.description(), " (", values_text(change.values(), is_modified), ")",
                 author_of(change)});
}

std::string summary_of(const v1::HistoryIncident& incident,
                       std::span<const history::Change> setbacks) {
  Names clauses = {incident.cause().description()};
  for (const history::Change& setback : setbacks) clauses.push_back(setback.description);
  const auto add = [&](const Names& nodes, std::string_view predicate) {
    if (!nodes.empty()) clauses.push_back(concat({with_verb(nodes, "was", "were"), predicate}));
  };
  if (incident.cause().code() != "node-fenced" || incident.fenced_nodes_size() > 1) {
    add(names_in(incident.fenced_nodes()), " fenced");
  }
  add(names_in(incident.unconfirmed_fenced_nodes()),
      " to be fenced, and no input shows the result");
  add(names_in(incident.unfenced_nodes()), " to be fenced, which was not done");
  const std::vector<Downtime> downtimes = downtimes_of(incident);
  for (const Downtime& down : std::span(downtimes).first(std::min(downtimes.size(), kMostNamed))) {
    clauses.push_back(concat({with_verb(down.names, "was", "were"), " down ", bounds_text(down),
                              down.repeats ? " (more than once)" : ""}));
  }
  Names others;
  for (const Downtime& down : downtimes | std::views::drop(kMostNamed))
    others.insert(others.end(), down.names.begin(), down.names.end());
  add(others, " also down");
  if (incident.one_sided()) {
    clauses.emplace_back(
        "but the lost nodes may only have been cut off, and have served on: add their files");
  }
  return absl::StrJoin(clauses, "; ");
}

std::string headline_of(const history::Timeline& timeline) {
  if (timeline.inputs == 0) return "There are no saved inputs, only a CIB.";
  if (timeline.from > timeline.to) return "No input is from that time.";
  const std::size_t count = timeline.incidents.size();
  std::string line = concat({count == 0 ? "No incident" : count_text(count, "incident"), " in ",
                             count_text(timeline.inputs, "input"), "."});
  Names fenced;
  for (const history::Incident& incident : timeline.incidents) {
    for (const std::string& node : incident.fenced) {
      if (std::ranges::count(fenced, node) == 0) fenced.push_back(node);
    }
  }
  if (!fenced.empty()) line += concat({" Fenced: ", list_text(fenced), "."});
  const auto has_problem = [](const history::Entry& entry) { return !entry.problem.empty(); };
  if (std::ranges::any_of(timeline.entries, has_problem))
    line += " Some inputs are missing or damaged.";
  return line;
}

}  // namespace forebeat::service
