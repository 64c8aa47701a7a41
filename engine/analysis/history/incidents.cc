#include "engine/analysis/history/incidents.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "engine/base/words.h"
#include "engine/model/resource_queries.h"

namespace forebeat::history {
namespace {

// Elections, agents' reports and fail counts follow their cause within this time.
constexpr EpochSeconds kAftermathSeconds = 60;

bool has_change(const Entry& entry, std::initializer_list<std::string_view> codes) {
  return std::ranges::any_of(entry.changes,
                             [&](const Change& change) { return is_one_of(change.code, codes); });
}

bool is_departure(const Change& change) {
  return is_one_of(change.code, {"node-fenced", "node-left"});
}

// An edit or an attribute on which the cluster does nothing is no incident. Nor is the news that a
// node has gone as planned.
bool is_eventful(const Entry& entry) {
  const auto is_surprise = [](const Change& change) {
    return is_departure(change) && change.is_root;
  };
  return !entry.intents.empty() || std::ranges::any_of(entry.changes, is_surprise) ||
         has_change(entry, {"cluster-started", "node-lost", "node-joined", "shutdown-requested",
                            "operation-failed", "quorum-lost", "partition", "partition-ended"});
}

// The incident that may still go on.
struct Open {
  const Entry* last = nullptr;  // Null if there is none.
  std::set<std::string, std::less<>> acted_on;
  std::set<std::string, std::less<>> disturbed;       // The latest decision on them was no start.
  std::set<std::string, std::less<>> started_on;      // Nodes.
  std::map<std::string, EpochSeconds> fencing_since;  // By node, while it is not done.

  void note(const Intent& intent, EpochSeconds time) {
    if (intent.is_fencing()) {
      fencing_since.try_emplace(intent.nodes.front(), time);
      if (intent.result == Result::kDone) fencing_since.erase(intent.nodes.front());
    }
    acted_on.insert(intent.resource);
    if (intent.action == "start") {
      started_on.insert(intent.nodes.begin(), intent.nodes.end());
      disturbed.erase(intent.resource);
    } else {
      disturbed.insert(intent.resource);
    }
  }
};

// Agents write a first value once they have started, and new scores for what has been disturbed.
bool is_outside_news(const Change& change, const Open& open) {
  if (change.code != "attribute") return false;
  constexpr std::string_view kScore = "master-";
  const std::string_view name = change.values.front().name;
  const bool is_first = !change.values.front().old_value;
  if (name.starts_with(kScore)) {
    return !(is_first ? open.acted_on : open.disturbed)
                .contains(base_name(name.substr(kScore.size())));
  }
  return !is_first || name.starts_with("#health") ||
         !open.started_on.contains(change.nodes.front());
}

// The cluster acts on attributes that are not the incident's doing, or on the time alone.
bool has_cause_of_its_own(const Entry& entry, const Open& open) {
  if (entry.intents.empty()) return false;
  const auto is_outside = [&](const Change& change) {
    return is_outside_news(change, open) || is_departure(change);
  };
  const auto is_known = [&](const Intent& each) { return open.acted_on.contains(each.resource); };
  return std::ranges::all_of(entry.changes, is_outside) &&
         (has_change(entry, {"attribute"}) ||
          (entry.changes.empty() && std::ranges::none_of(entry.intents, is_known)));
}

bool continues(const Incident& incident, const Open& open, const Entry& entry) {
  const Entry& last = *open.last;
  const EpochSeconds pause = entry.time - std::max(last.time, last.done_at);
  const bool is_soon = pause <= kAftermathSeconds;
  const bool is_at_once = pause <= 1;
  if (has_change(entry, {"cluster-started"})) return false;
  if (has_change(entry, {"partition-ended"})) return incident.partition;
  if (has_change(entry, {"partition"}) && (is_soon || incident.partition)) return true;
  const bool is_starting = incident.cause.code == "cluster-started" && is_soon;
  const bool is_stopping = incident.cause.code == "shutdown-requested" && is_soon;
  const auto is_fresh = [&](const Change& change) {
    if (is_stopping && change.code == "shutdown-requested") return false;
    const bool flaps = is_at_once && change.code == "operation-failed" &&
                       change.description == incident.cause.description;
    return change.is_root && !flaps && !(is_starting && change.code == "node-joined");
  };
  if (std::ranges::any_of(entry.changes, is_fresh))
    return is_soon && last.result == Result::kInterrupted;
  const bool was_at_rest = last.result == Result::kDone || last.result == Result::kNone;
  if (was_at_rest && !is_at_once && has_cause_of_its_own(entry, open)) return false;
  if (!is_eventful(entry) && std::ranges::any_of(entry.changes, is_departure)) return true;
  // An operation may take many minutes to fail, and fencing to be given up.
  return is_soon || (is_eventful(entry) && !was_at_rest);
}

void add_once(Names& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

// Nodes that are lost at once are one cause, and so are those that are shut down in a row.
void widen(Change& cause, const Entry& entry) {
  for (const Change& change : entry.changes) {
    if (change.code == cause.code) add_once(cause.nodes, change.nodes.front());
  }
  cause.description = concat({list_text(cause.nodes), cause.nodes.size() == 1 ? " was" : " were",
                              cause.code == "node-lost" ? " lost" : " told to shut down"});
}

Change cause_of(const Entry& entry, const Entry* before) {
  if (has_change(entry, {"partition-ended"})) return entry.changes.front();
  const auto root = std::ranges::find_if(entry.changes, &Change::is_root);
  if (root != entry.changes.end()) {
    Change cause = *root;
    if (cause.code == "node-lost") widen(cause, entry);
    return cause;
  }
  // An edit that names no element is one of which nothing is known, so the reasons say more.
  const auto telling = std::ranges::find_if(entry.changes, [](const Change& change) {
    return change.code != "new-dc" && (change.code != "configuration" || !change.xml_id.empty());
  });
  if (telling != entry.changes.end()) return *telling;
  if (entry.intents.empty()) return entry.changes.front();
  // Fence devices come first among the decisions, and are of the least interest.
  const Intent& first = *std::ranges::max_element(
      entry.intents | std::views::reverse, {},
      [](const Intent& intent) { return std::pair(intent.is_fencing(), intent.weight); });
  const bool follows_gap = before != nullptr && before->kind == Entry::Kind::kGap;
  const bool follows_damage = before != nullptr && before->kind == Entry::Kind::kDamaged;
  return {.code = follows_gap      ? "gap"
                  : follows_damage ? "damaged"
                                   : "decision",
          .description = concat({"the cluster decided to ", first.description,
                                 first.why.empty() ? "" : ", because ", first.why}),
          .resources = first.resource.empty() ? Names() : Names{first.resource},
          .nodes = first.nodes};
}

// The latest attempt on a node says how it ended, unless one has succeeded.
void note_fencing(Incident& incident, const std::string& node, Result result) {
  if (std::ranges::find(incident.fenced, node) != incident.fenced.end()) return;
  std::erase(incident.unconfirmed, node);
  std::erase(incident.unfenced, node);
  add_once(result == Result::kDone      ? incident.fenced
           : result == Result::kUnknown ? incident.unconfirmed
                                        : incident.unfenced,
           node);
}

// That a node is lost is no news if the incident began so, or if it is being fenced or cut off.
bool accounts_for(const Incident& incident, const std::string& node) {
  const auto has = [&](const Names& nodes) { return std::ranges::count(nodes, node) > 0; };
  return incident.partition || has(incident.fenced) || has(incident.unconfirmed) ||
         has(incident.unfenced) ||
         (incident.cause.code == "node-lost" && has(incident.cause.nodes));
}

// What follows the node in "the start of db failed on node1: ...".
std::string_view manner_of(const Change& failure) {
  return std::string_view(failure.description).substr(failure.description.find(": "));
}

// The same failure on several nodes is told as one, since it then is no node's fault.
void note_failure(Incident& incident, const Change& failure) {
  constexpr std::ptrdiff_t kMostTold = 2;
  if (failure.is_root || failure.is_old || failure.description == incident.cause.description)
    return;
  const auto same = std::ranges::find_if(incident.setbacks, [&](const Change& told) {
    return told.code == failure.code && told.operation == failure.operation &&
           told.resources == failure.resources && manner_of(told) == manner_of(failure);
  });
  if (same != incident.setbacks.end()) {
    add_once(same->nodes, failure.nodes.front());
    same->description = concat({"the ", failure.operation, " of ", failure.resources.front(),
                                " failed on ", list_text(same->nodes), manner_of(failure)});
  } else if (std::ranges::count(incident.setbacks, failure.code, &Change::code) < kMostTold) {
    incident.setbacks.push_back(failure);
  }
}

void note_setback(Incident& incident, const Change& change) {
  if (change.code == "operation-failed") return note_failure(incident, change);
  const bool is_told = change.description == incident.cause.description ||
                       std::ranges::count(incident.setbacks, change.code, &Change::code) > 0;
  // Every side but one lacks quorum.
  const bool matters =
      is_one_of(change.code, {"partition", "fencing-overdue"}) ||
      (change.code == "node-lost" && !accounts_for(incident, change.nodes.front())) ||
      (change.code == "quorum-lost" && !incident.partition);
  if (matters && !is_told) incident.setbacks.push_back(change);
}

// One command can make several edits, and a person in a hurry makes more before it is over.
void note_further_edit(Incident& incident, const Change& change) {
  constexpr std::ptrdiff_t kMostTold = 2;
  if (incident.cause.code != "configuration" || change.code != "configuration" || !change.is_root ||
      change.description == incident.cause.description)
    return;
  const auto told = std::ranges::count(incident.setbacks, change.code, &Change::code);
  if (told < kMostTold) incident.setbacks.push_back(change);
  if (told == kMostTold)
    incident.setbacks.push_back({.code = change.code, .description = "there are more edits"});
}

// Whether the incident tells of it already: as an edit, or as a start that failed.
bool is_told(const Incident& incident, const Obstacle& obstacle) {
  const auto tells = [&](const Change& change) {
    if (change.code != "operation-failed") return change.xml_id == obstacle.xml_id;
    return change.operation == "start" && change.resources.front() == obstacle.resource;
  };
  return tells(incident.cause) || std::ranges::any_of(incident.setbacks, tells);
}

// It is news if it has kept a service down, or if a fail count has only now come to its threshold.
void note_obstacles(Incident& incident, const Entry& entry) {
  for (const Obstacle& obstacle : entry.obstacles) {
    const auto has_reached_it = [&](const Change& change) {
      return change.code == "fail-count" && !change.description.ends_with("INFINITY") &&
             change.resources.front() == obstacle.resource && change.nodes.front() == obstacle.node;
    };
    const bool matters =
        obstacle.leaves_it_stopped
            ? std::ranges::count(incident.outages, obstacle.resource, &Outage::resource) > 0
            : std::ranges::any_of(entry.changes, has_reached_it);
    if (!matters || is_told(incident, obstacle) ||
        std::ranges::count(incident.setbacks, "obstacle", &Change::code) > 0)
      continue;
    incident.setbacks.push_back({.code = "obstacle", .description = obstacle.description});
  }
}

bool ends_maintenance(const Change& change) {
  return std::ranges::any_of(change.values, [](const analysis::ValueChange& value) {
    return is_one_of(value.name, {"maintenance", "maintenance-mode"}) && is_true(value.old_value) &&
           !is_true(value.new_value);
  });
}

void add_entry(Incident& incident, Entry& entry) {
  entry.incident = incident.number;
  if (is_eventful(entry)) incident.to = std::max({incident.to, entry.time, entry.done_at});
  if (incident.cause.code == "shutdown-requested") widen(incident.cause, entry);
  incident.partition |= has_change(entry, {"partition"});
  for (const Change& change : entry.changes) {
    // What one side took for the loss of the other was the partition.
    if (change.code == "partition" && incident.cause.code == "node-lost") incident.cause = change;
    note_setback(incident, change);
    note_further_edit(incident, change);
    if (change.code == "node-fenced" && change.is_root) {
      note_fencing(incident, change.nodes.front(), Result::kDone);
    }
  }
  for (const Intent& intent : entry.intents) {
    if (intent.is_fencing()) note_fencing(incident, intent.nodes.front(), intent.result);
  }
}

// A transition that is replaced at once has not come to its fencing.
void note_fencing_again(Incident& incident, const Open& open, const Entry& entry) {
  constexpr EpochSeconds kAtOnce = 2;
  for (const Intent& intent : entry.intents) {
    if (!intent.is_fencing() || incident.partition) continue;
    const auto since = open.fencing_since.find(intent.nodes.front());
    if (since == open.fencing_since.end() || entry.time - since->second <= kAtOnce) continue;
    note_setback(incident, {.code = "fencing-overdue",
                            .description = since->first + " was not fenced at the first attempt"});
  }
}

// It shows only when the sides join, and other incidents may have come between.
void note_split_brain(std::vector<Incident>& incidents, const Entry& entry) {
  const auto change = std::ranges::find(entry.changes, "split-brain", &Change::code);
  if (change == entry.changes.end()) return;
  const auto latest_first = std::views::reverse(incidents);
  const auto split = std::ranges::find_if(latest_first, &Incident::partition);
  (split != latest_first.end() ? *split : incidents.back()).setbacks.push_back(*change);
}

// A database that is down is not promoted either, which need not be said twice.
void drop_implied(std::vector<Outage>& outages) {
  const std::vector<Outage> all = outages;
  std::erase_if(outages, [&](const Outage& outage) {
    return outage.promoted_role && std::ranges::any_of(all, [&](const Outage& whole) {
             return !whole.promoted_role && whole.resource == outage.resource &&
                    whole.from == outage.from && whole.to == outage.to;
           });
  });
}

void add_outages(Timeline& timeline, std::vector<Outage> outages) {
  for (Outage& outage : outages) {
    // What went down without a decision is part of whatever came next.
    const auto blamed = std::span(timeline.entries).subspan(outage.entry);
    const auto entry = std::ranges::find_if(
        blamed, [&](const Entry& each) { return each.incident > 0 || each.time > outage.to; });
    if (entry == blamed.end() || entry->incident == 0 || entry->time > outage.to) continue;
    timeline.incidents[entry->incident - 1].outages.push_back(std::move(outage));
  }
  for (Incident& incident : timeline.incidents) drop_implied(incident.outages);
}

// The end of maintenance is then what brought it back.
void note_stopped_in_maintenance(Incident& incident, const Entry& entry) {
  if (entry.input != incident.input || !ends_maintenance(incident.cause)) return;
  Names stopped;
  for (const Intent& intent : entry.intents) {
    if (intent.action == "start" &&
        std::ranges::count(incident.outages, intent.resource, &Outage::resource) > 0)
      add_once(stopped, intent.resource);
  }
  if (stopped.empty()) return;
  incident.setbacks.push_back(
      {.code = "maintenance", .description = list_text(stopped) + " had stopped before that"});
}

// Nodes that are cut off look just like lost ones, and with their quorum they would have served on.
void note_blind_side(Incident& incident, const Entry& entry, const Names& dcs) {
  if (incident.partition || incident.outages.empty() || !has_change(entry, {"quorum-lost"})) return;
  const auto is_unheard = [&](const Change& change) {
    return change.code == "node-lost" && std::ranges::any_of(change.nodes, [&](const auto& node) {
             return std::ranges::count(dcs, node) + std::ranges::count(incident.fenced, node) == 0;
           });
  };
  incident.is_one_sided |=
      is_unheard(incident.cause) || std::ranges::any_of(entry.changes, is_unheard);
}

// A cleanup reaches the CIB in parts, and the cluster acts only on the last.
bool leads_up_to(const Entry& earlier, const Entry& entry) {
  const auto is_rooted = [](const Entry& each) {
    return std::ranges::any_of(each.changes, &Change::is_root);
  };
  return earlier.incident == 0 && entry.time - earlier.time <= 1 && is_rooted(earlier) &&
         !is_rooted(entry);
}

void begin_incident(Timeline& timeline, Entry& entry, Entry* before) {
  // It is only now shown, and is told already as the result of a decision.
  std::erase_if(entry.changes, [](const Change& change) {
    return change.code == "node-fenced" && !change.is_root;
  });
  Entry& first = before != nullptr && leads_up_to(*before, entry) ? *before : entry;
  first.incident = static_cast<int>(timeline.incidents.size()) + 1;
  timeline.incidents.push_back({.number = first.incident,
                                .from = first.time,
                                .cause = cause_of(first, before),
                                .input = first.input});
  Incident& incident = timeline.incidents.back();
  if (incident.cause.code == "operation-failed" && before != nullptr &&
      entry.time - before->time <= kAftermathSeconds &&
      std::ranges::any_of(before->changes, ends_maintenance)) {
    incident.setbacks.push_back(
        {.code = "maintenance",
         .description = "maintenance had just ended, and may have hidden that"});
  }
}

}  // namespace

void find_incidents(Timeline& timeline, std::vector<Outage> outages) {
  Open open;
  Entry* before = nullptr;
  for (Entry& entry : timeline.entries) {
    Entry* const previous = std::exchange(before, &entry);
    if (entry.kind == Entry::Kind::kGap || entry.kind == Entry::Kind::kDamaged) continue;
    if (open.last == nullptr || !continues(timeline.incidents.back(), open, entry)) {
      open = {};
      if (!is_eventful(entry)) continue;
      begin_incident(timeline, entry, previous);
    }
    add_entry(timeline.incidents.back(), entry);
    note_split_brain(timeline.incidents, entry);
    note_fencing_again(timeline.incidents.back(), open, entry);
    for (const Intent& intent : entry.intents) open.note(intent, entry.time);
    // An agent that reports every few seconds must not keep an incident open for ever.
    if (is_eventful(entry) || open.last == nullptr || open.last->result != Result::kDone)
      open.last = &entry;
  }
  add_outages(timeline, std::move(outages));
  Names dcs;
  for (const Entry& entry : timeline.entries) add_once(dcs, entry.dc);
  for (const Entry& entry : timeline.entries) {
    if (entry.incident == 0) continue;
    Incident& incident = timeline.incidents[entry.incident - 1];
    note_obstacles(incident, entry);
    note_stopped_in_maintenance(incident, entry);
    note_blind_side(incident, entry, dcs);
  }
}

}  // namespace forebeat::history
