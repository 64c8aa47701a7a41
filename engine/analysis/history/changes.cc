#include "engine/analysis/history/changes.h"

#include <algorithm>
#include <set>

#include "engine/analysis/diff/changes.h"
#include "engine/analysis/history/evidence.h"
#include "engine/base/words.h"
#include "engine/cib/secrets.h"
#include "engine/model/resource_queries.h"

namespace forebeat::history {
namespace {

using Changes = std::vector<Change>;
using Node = analysis::Snapshot::Node;

// What is older than this in a first input is part of how things stood.
constexpr EpochSeconds kRecentSeconds = 60;
// A transition that is interrupted before it has begun anything is followed sooner than this.
constexpr EpochSeconds kPromptSeconds = 3;

Change of_node(std::string_view code, std::string_view node, std::string_view predicate,
               bool is_root = false) {
  return {.code = code,
          .description = concat({node, " ", predicate}),
          .nodes = {std::string(node)},
          .is_root = is_root};
}

Change of_operation(const Operation& result) {
  Change change{.resources = {std::string(result.resource)},
                .nodes = {std::string(result.node)},
                .operation = std::string(result.is_probe() ? "probe" : result.operation),
                .meaning = result.meaning,
                .exit_reason = result.exit_reason};
  if (result.found_running) {
    change.code = "found-running";
    change.description = concat({result.resource, " was found running on ", result.node});
    return change;
  }
  change.code = "operation-failed";
  change.is_root = result.interval > 0;
  change.description =
      concat({"the ", change.operation, " of ", result.resource, " failed on ", result.node, ": ",
              result.meaning, result.exit_reason.empty() ? "" : ", \"", result.exit_reason,
              result.exit_reason.empty() ? "" : "\""});
  if (!result.left_because.empty())
    change.description += concat({", and it is not recovered, since ", result.left_because});
  return change;
}

// The CIB names the author of its latest edit alone.
Change signed_edit(const Sighting& sighting) {
  const Element& root = sighting.cib.root();
  return {.code = "configuration",
          .user = std::string(root.attribute("update-user").value_or("")),
          .tool = std::string(root.attribute("update-client").value_or("")),
          .origin = std::string(root.attribute("update-origin").value_or(""))};
}

// Agents and the controller keep their own notes in the configuration.
bool is_bookkeeping(const analysis::ConfigurationChange& edit) {
  if (edit.values.empty() && edit.element.ends_with("_attributes")) return true;  // An empty set.
  if (edit.values.size() != 1) return false;
  const std::string& name = edit.values.front().name;
  if (is_one_of(name, {"last-lrm-refresh", "dc-version", "have-watchdog"})) return true;
  return edit.description.starts_with("attribute ") && !is_one_of(name, {"standby", "maintenance"});
}

// The controller sets last-lrm-refresh when somebody cleans up or refreshes a resource.
std::optional<Change> cleanup_behind(const analysis::ConfigurationChange& edit,
                                     const Passage& passage) {
  if (edit.values.size() != 1 || edit.values.front().name != "last-lrm-refresh")
    return std::nullopt;
  std::set<std::string> resources;
  std::set<std::string> nodes;
  for (const Operation* each : passage.erased()) {
    resources.emplace(each->resource);
    nodes.emplace(each->node);
  }
  if (resources.empty()) return std::nullopt;
  Change change{.code = "cleanup",
                .resources = {resources.begin(), resources.end()},
                .nodes = {nodes.begin(), nodes.end()},
                .is_root = true};
  change.description = concat({"a cleanup or refresh erased the history of ",
                               list_text(change.resources), " on ", list_text(change.nodes)});
  return change;
}

void add_edits(const Passage& passage, Changes& changes) {
  const auto version = [](const Sighting& each) {
    return std::pair(each.counters[0], each.counters[1]);
  };
  if (version(passage.before) == version(passage.after) && !passage.restarted) return;
  for (analysis::ConfigurationChange& edit :
       analysis::list_changes(passage.before.cib, passage.after.cib)) {
    if (std::optional<Change> cleanup = cleanup_behind(edit, passage)) {
      changes.push_back(*std::move(cleanup));
      continue;
    }
    Change& change = changes.emplace_back(signed_edit(passage.after));
    change.is_root = !is_bookkeeping(edit);
    for (const Node& node : passage.after.snapshot.nodes) {
      if (edit.description.find(concat({"node ", node.name, " "})) != std::string::npos) {
        change.nodes.push_back(node.name);
      }
    }
    change.description = std::move(edit.description);
    change.resources = std::move(edit.resources);
    change.values = std::move(edit.values);
    change.xml_id = std::move(edit.xml_id);
  }
}

bool is_lost(const Sighting& sighting, const Node& node) {
  const NodeRecord* record = sighting.record(node.name);
  return record != nullptr && node.kind == NodeStatus::Kind::kCluster &&
         (record->is_lost() || (node.unclean && !record->is_present && record->has_history));
}

void add_requests(const NodeRecord* was, const NodeRecord* is, const Node& node, Changes& changes) {
  if (is == nullptr) return;
  if (is->is_shutting_down() && (was == nullptr || !was->is_shutting_down())) {
    changes.push_back(of_node("shutdown-requested", node.name, "was told to shut down", true));
  }
  if (is->is_to_be_fenced() && (was == nullptr || !was->is_to_be_fenced())) {
    changes.push_back(of_node("fencing-requested", node.name, "was ordered to be fenced", true));
  }
}

// Nothing comes before the fencing of a node that is lost, and the DC waits for its result.
bool is_fenced_anew(const Passage& passage, std::string_view node) {
  const Sighting& before = passage.before;
  const Sighting& after = passage.after;
  if (passage.has_gap || before.dc != after.dc || !before.fences(node) || !after.fences(node))
    return false;
  return after.time - before.time >= after.transition_delay + kPromptSeconds;
}

void add_membership(const Passage& passage, const Node& node, Changes& changes) {
  const Sighting& before = passage.before;
  if (passage.after.is_unprobed(node.name)) return;
  const bool is_member = node.kind == NodeStatus::Kind::kCluster;
  const NodeRecord* was = before.record(node.name);
  const bool was_up = is_member ? before.has_member(node.name) : before.is_online(node.name);
  const bool is_up = is_member ? passage.after.has_member(node.name) : node.online;
  const bool fenced = passage.shows_fenced(node.name);
  if (fenced)
    changes.push_back(of_node("node-fenced", node.name, "was fenced", !before.fences(node.name)));
  if (!was_up && !is_up && is_fenced_anew(passage, node.name))
    changes.push_back(of_node("fencing-overdue", node.name, "was not fenced at the first attempt"));
  if (is_up && (!was_up || fenced || passage.has_come_back(node.name))) {
    changes.push_back(of_node("node-joined", node.name, "joined", is_member));
  } else if (was_up && !is_up && !fenced) {
    const bool was_asked = was != nullptr && was->is_shutting_down();
    // A DC that stays sees every request to shut down.
    const bool is_watched = !passage.has_gap && before.dc == passage.after.dc;
    const bool is_gone = is_member
                             ? !was_asked && (is_watched || is_lost(passage.after, node) ||
                                              !passage.after.snapshot.has_quorum || node.unclean)
                             : node.unclean;
    changes.push_back(is_gone ? of_node("node-lost", node.name, "was lost", true)
                              : of_node("node-left", node.name, "left", is_member && !was_asked));
  }
}

// "db" of "fail-count-db#monitor_10000".
MaybeText counted_resource(std::string_view attribute) {
  constexpr std::string_view kPrefix = "fail-count-";
  if (!attribute.starts_with(kPrefix)) return std::nullopt;
  return base_name(split_once(attribute.substr(kPrefix.size()), '#').head);
}

// Each operation has an attribute of its own, and migration-threshold goes by their sum.
std::string total_fail_count(const NodeRecord& node, std::string_view attribute) {
  Score total = 0;
  for (const auto& [name, value] : node.attributes) {
    if (split_once(name, '#').head == split_once(attribute, '#').head)
      total = add_scores(total, parse_score(value).value_or(0));
  }
  return score_text(total);
}

std::optional<std::string> shown(std::string_view name, MaybeText value) {
  if (!value) return std::nullopt;
  return std::string(SecretFilter::setting(name, *value));
}

void add_attribute(std::string_view node, std::string_view name, MaybeText was, MaybeText is,
                   Changes& changes) {
  if (name.starts_with('#') && !name.starts_with("#health")) return;
  if (name.starts_with("last-failure-") || is_one_of(name, {"shutdown", "terminate"})) return;
  Change change{.code = "attribute",
                .description = concat({"attribute ", name, " of ", node, " is ",
                                       !was ? "set"
                                       : is ? "changed"
                                            : "removed"}),
                .nodes = {std::string(node)},
                .is_root = is_one_of(name, {"standby", "maintenance"}),
                .values = {{std::string(name), shown(name, was), shown(name, is)}}};
  if (const MaybeText resource = counted_resource(name)) {
    const bool is_cleared = is.value_or("0") == "0";
    change.code = is_cleared ? "cleanup" : "fail-count";
    change.is_root = is_cleared;
    change.resources = {std::string(*resource)};
    change.values.clear();
    change.description =
        is_cleared ? concat({"the failures of ", *resource, " on ", node, " were cleared"})
                   : concat({"the fail count of ", *resource, " on ", node, " is ", *is});
  }
  if (changes.empty() || changes.back().description != change.description) {
    changes.push_back(std::move(change));
  }
}

void add_attributes(std::string_view node, const NodeRecord* was, const NodeRecord& is,
                    Changes& changes) {
  const NodeRecord none;
  const auto& old = (was != nullptr ? *was : none).attributes;
  for (const auto& [name, value] : is.attributes) {
    const auto found = old.find(name);
    const MaybeText old_value = found != old.end() ? MaybeText(found->second) : std::nullopt;
    if (old_value == value) continue;
    const bool counts = counted_resource(name) && value != "0";
    add_attribute(node, name, old_value, counts ? total_fail_count(is, name) : value, changes);
  }
  for (const auto& [name, value] : old) {
    if (!is.attributes.contains(name)) add_attribute(node, name, value, std::nullopt, changes);
  }
}

void add_node(const Passage& passage, const Node& node, Changes& changes) {
  // Guests and bundle nodes come and go with their resources, which tell it already.
  const bool is_launched =
      node.kind == NodeStatus::Kind::kGuest || node.kind == NodeStatus::Kind::kBundle;
  const NodeRecord* was = passage.restarted ? nullptr : passage.before.record(node.name);
  const NodeRecord* is = passage.after.record(node.name);
  if (!is_launched && !passage.restarted) add_membership(passage, node, changes);
  add_requests(was, is, node, changes);
  if (is == nullptr || !node.online) return;
  const bool is_fresh = was == nullptr || passage.has_rebooted(node.name);
  add_attributes(node.name, is_fresh ? nullptr : was, *is, changes);
  // A remote node's is erased whenever its connection starts.
  if (!is_fresh && !is->is_remote && was->has_history && !is->has_history) {
    changes.push_back(of_node("cleanup", node.name, "had its history erased by a refresh", true));
  }
}

void add_expiries(const Sighting& sighting, std::span<const Clearing> told, Changes& changes) {
  for (const Clearing& each : sighting.clearings) {
    if (each.expired_after == 0 || std::ranges::count(told, each) > 0) continue;
    changes.push_back(
        {.code = "failure-expired",
         .description = concat({"the failure of ", each.resource, " on ", each.node,
                                " expired after ", interval_text(each.expired_after)}),
         .resources = {each.resource},
         .nodes = {each.node},
         .is_root = true});
  }
}

void add_tickets(const Passage& passage, Changes& changes) {
  const auto state_in = [](const Sighting& sighting, std::string_view ticket) {
    const auto found = sighting.tickets.find(ticket);
    return std::string(found != sighting.tickets.end() ? found->second : "revoked");
  };
  auto tickets = passage.after.tickets;
  tickets.insert(passage.before.tickets.begin(), passage.before.tickets.end());
  for (const auto& [ticket, ignored] : tickets) {
    const std::string was = state_in(passage.before, ticket);
    const std::string is = state_in(passage.after, ticket);
    if (was == is) continue;
    changes.push_back({.code = "ticket",
                       .description = concat({"ticket ", ticket, " is ", is}),
                       .is_root = true,
                       .values = {{std::string(ticket), was, is}}});
  }
}

Change of_quorum(bool has_quorum) {
  return has_quorum ? Change{"quorum-gained", "quorum was gained"}
                    : Change{"quorum-lost", "quorum was lost"};
}

Change of_start(bool is_surprise = false) {
  return {.code = "cluster-started",
          .description = is_surprise
                             ? "the cluster started again, though no input shows it shutting down"
                             : "the cluster started",
          .is_root = true};
}

bool is_starting(const Sighting& sighting) {
  const NodeRecord* dc = sighting.record(sighting.dc);
  if (dc == nullptr || !sighting.operations.empty()) return false;
  if (dc->joined_at > 0) return dc->joined_at + kRecentSeconds >= sighting.time;
  // Older releases do not say when a node has joined, but they show one that is about to.
  return std::ranges::any_of(sighting.records, [](const auto& each) {
    return each.second.is_present && !each.second.is_member && !each.second.is_expected;
  });
}

// The resource has been started since.
bool is_made_good(const Sighting& sighting, const Operation& failure) {
  return std::ranges::any_of(sighting.operations, [&](const Operation& each) {
    return each.resource == failure.resource && !each.failed && activates(each.operation) &&
           each.began > failure.began;
  });
}

void put_causes_first(Changes& changes) {
  static constexpr std::array<std::string_view, 11> kOrder = {
      "cluster-started", "node-lost", "fencing-requested", "operation-failed", "shutdown-requested",
      "configuration",   "ticket",    "cleanup",           "node-fenced",      "node-joined",
      "node-left"};
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    return std::ranges::find(kOrder, change.code) - kOrder.begin();
  });
}

}  // namespace

std::vector<Change> changes_in(const Passage& passage) {
  const Sighting& before = passage.before;
  const Sighting& after = passage.after;
  Changes changes;
  if (passage.restarted) changes.push_back(of_start(!before.is_shutting_down()));
  add_edits(passage, changes);
  for (const Node& node : after.snapshot.nodes) add_node(passage, node, changes);
  for (const Operation* result : passage.results) {
    // What fails with its connection is told by that.
    if ((!result->failed && !result->found_running) || result->is_undated) continue;
    Change& change = changes.emplace_back(of_operation(*result));
    // Fencing a remote node breaks the connection of its name.
    if (before.fences(result->resource)) change.is_root = false;
    change.is_old = passage.has_gap && result->ended + kRecentSeconds < after.time;
    if (change.is_old) change.description += ", at some time in the gap";
  }
  for (Change& change : changes) {
    const bool is_cleanup = change.code == "cleanup" && !change.resources.empty();
    if (is_cleanup && before.clears(change.nodes.front(), change.resources.front()))
      change.is_root = false;
  }
  add_expiries(after, before.clearings, changes);
  add_tickets(passage, changes);
  if (!passage.restarted && before.snapshot.has_quorum != after.snapshot.has_quorum) {
    changes.push_back(of_quorum(after.snapshot.has_quorum));
  }
  if (before.dc != after.dc && !after.dc.empty()) {
    changes.push_back(of_node("new-dc", after.dc, "became DC"));
  }
  put_causes_first(changes);
  return changes;
}

std::vector<Change> news_in(const Sighting& first) {
  Changes changes;
  if (is_starting(first)) changes.push_back(of_start());
  for (const Node& node : first.snapshot.nodes) {
    if (is_lost(first, node)) changes.push_back(of_node("node-lost", node.name, "was lost", true));
    add_requests(nullptr, first.record(node.name), node, changes);
  }
  std::set<Step> told;
  for (const Operation& result : first.operations) {
    const bool is_news =
        result.failed && !result.is_undated && result.ended + kRecentSeconds >= first.time;
    if (is_news && !is_made_good(first, result) && told.insert(result.step()).second)
      changes.push_back(of_operation(result));
  }
  add_expiries(first, {}, changes);
  if (!first.snapshot.has_quorum) changes.push_back({"quorum-lost", "there is no quorum"});
  // An edit sets num_updates back to 0.
  if (first.counters[2] == 0) {
    Change& edit = changes.emplace_back(signed_edit(first));
    edit.description = "the configuration was edited, and no earlier input shows how";
  }
  put_causes_first(changes);
  return changes;
}

std::optional<Change> split_brain_in(const Sighting& joined,
                                     std::span<const Sighting* const> sides) {
  const auto are_apart = [&](const analysis::Instance& a, const analysis::Instance& b) {
    return std::ranges::any_of(sides, [&](const Sighting* side) {
      return side->is_online(a.node) && !side->is_online(b.node);
    });
  };
  const auto is_demoted = [&](const analysis::Instance& instance) {
    return joined.planned.contains({std::string(base_name(instance.id)), instance.node, "demote"});
  };
  Names promoted;
  Names active;
  for (const analysis::Snapshot::Resource& resource : joined.snapshot.resources) {
    if (resource.fence_device) continue;
    bool has_two_primaries = false;
    bool runs_twice = false;
    for (const analysis::Instance& a : resource.instances) {
      for (const analysis::Instance& b : resource.instances) {
        // Several may be promoted by design, and then none is demoted.
        has_two_primaries |= a.promoted() && b.promoted() && is_demoted(a) && are_apart(a, b);
        runs_twice |= a.id == b.id && are_apart(a, b);
      }
    }
    if (has_two_primaries || runs_twice)
      (has_two_primaries ? promoted : active).push_back(resource.id);
  }
  if (promoted.empty() && active.empty()) return std::nullopt;
  Change change{.code = "split-brain", .resources = promoted};
  change.resources.insert(change.resources.end(), active.begin(), active.end());
  change.description = concat(
      {"there was a split brain, with ", promoted.empty() ? "" : list_text(promoted) + " promoted",
       promoted.empty() || active.empty() ? "" : ", and ",
       active.empty() ? "" : list_text(active) + " active", " on both sides"});
  return change;
}

}  // namespace forebeat::history
