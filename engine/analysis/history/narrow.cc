#include "engine/analysis/history/narrow.h"

#include <algorithm>
#include <set>

#include "engine/base/words.h"

namespace forebeat::history {
namespace {

using NameSet = std::set<std::string, std::less<>>;

// Everything is wanted if nothing is named.
bool is_wanted(const NameSet& wanted, const Names& names) {
  return wanted.empty() ||
         std::ranges::any_of(names, [&](const std::string& name) { return wanted.contains(name); });
}

void require_known(std::string_view what, const Names& names, const NameSet& known) {
  for (const std::string& name : names) {
    if (known.contains(name)) continue;
    refuse_unknown(what, name, std::vector<std::string_view>(known.begin(), known.end()));
  }
}

// With the parts of each, and with what holds each, whose settings count for it too.
NameSet resources_meant(const Timeline& timeline, const Names& names) {
  const NameSet named(names.begin(), names.end());
  NameSet meant = named;
  NameSet known;
  for (const Lane& lane : timeline.services) {
    Names kin = lane.holders;
    kin.push_back(lane.name);
    known.insert(kin.begin(), kin.end());
    if (!named.empty() && is_wanted(named, kin)) meant.insert(kin.begin(), kin.end());
  }
  // Fence devices have no lanes.
  for (const Entry& entry : timeline.entries) {
    for (const Intent& intent : entry.intents) known.insert(intent.resource);
  }
  require_known("resource", names, known);
  return meant;
}

NameSet nodes_meant(const Timeline& timeline, const Names& names) {
  NameSet known;
  for (const Lane& lane : timeline.nodes) known.insert(lane.name);
  require_known("node", names, known);
  return {names.begin(), names.end()};
}

void clip(std::vector<Lane>& lanes, const NameSet& wanted, EpochSeconds from, EpochSeconds to) {
  std::erase_if(lanes, [&](const Lane& lane) { return !is_wanted(wanted, {lane.name}); });
  for (Lane& lane : lanes) {
    std::erase_if(lane.spans, [&](const Span& span) { return span.from > to; });
    const auto later = std::ranges::lower_bound(lane.spans, from, {}, &Span::from);
    if (later == lane.spans.begin()) continue;
    lane.spans.erase(lane.spans.begin(), later - 1);
    lane.spans.front().from = from;
  }
}

class Sieve {
 public:
  Sieve(const Timeline& timeline, const Focus& focus)
      : resources(resources_meant(timeline, focus.resources)),
        nodes(nodes_meant(timeline, focus.nodes)) {}

  // Returns whether anything is left of it.
  bool sift(Entry& entry) const {
    if (!entry.problem.empty() || (resources.empty() && nodes.empty())) return true;
    const auto concerns = [&](const Names& some_resources, const Names& some_nodes) {
      return is_wanted(resources, some_resources) && is_wanted(nodes, some_nodes);
    };
    const bool is_acted_on = std::ranges::any_of(entry.intents, [&](const Intent& intent) {
      return concerns({intent.resource}, intent.nodes);
    });
    // Beside a decision that is kept, every change and all fencing may be part of its story.
    std::erase_if(entry.intents, [&](const Intent& intent) {
      return !concerns({intent.resource}, intent.nodes) && !(is_acted_on && intent.is_fencing());
    });
    std::erase_if(entry.changes, [&](const Change& change) {
      return !is_acted_on && !concerns(change.resources, change.nodes);
    });
    return !entry.intents.empty() || !entry.changes.empty();
  }

  NameSet resources;
  NameSet nodes;
};

}  // namespace

void narrow(Timeline& timeline, const Focus& focus) {
  const Sieve sieve(timeline, focus);
  const EpochSeconds from = timeline.from = std::max(timeline.from, focus.from.value_or(0));
  const EpochSeconds to = timeline.to = std::min(timeline.to, focus.to.value_or(INT64_MAX));
  std::vector<Entry> entries;
  std::set<int> concerned;
  for (Entry& entry : timeline.entries) {
    if (!sieve.sift(entry)) continue;
    concerned.insert(entry.incident);
    if (entry.time == 0 || (entry.time >= from && entry.time <= to))
      entries.push_back(std::move(entry));
  }
  timeline.entries = std::move(entries);
  for (Incident& incident : timeline.incidents) {
    std::erase_if(incident.outages, [&](const Outage& outage) {
      return !is_wanted(sieve.resources, {outage.resource});
    });
  }
  // What is still down from an earlier incident is part of the time asked for.
  std::erase_if(timeline.incidents, [&](const Incident& incident) {
    const bool lasts = incident.to >= from ||
                       std::ranges::any_of(incident.outages,
                                           [&](const Outage& outage) { return outage.to >= from; });
    const bool matters =
        concerned.contains(incident.number) || (sieve.nodes.empty() && !incident.outages.empty());
    return incident.from > to || !lasts || !matters;
  });
  clip(timeline.services, sieve.resources, from, to);
  clip(timeline.nodes, sieve.nodes, from, to);
}

}  // namespace forebeat::history
