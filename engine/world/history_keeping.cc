#include "engine/world/history_keeping.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/cib/release_of.h"
#include "engine/execution/node_attributes.h"
#include "engine/model/resource_queries.h"

namespace forebeat::world {
namespace {

using EntryTest = std::function<bool(const HistoryEntry&)>;

bool has_entry(const Element& block, const EntryTest& test) {
  return std::ranges::any_of(block.children(),
                             [&](const Element* entry) { return test(HistoryEntry(*entry)); });
}

// `spared` stays, and is not even read.
bool remove_entries(Document& cib, Element& block, const EntryTest& test,
                    const Element* spared = nullptr) {
  absl::InlinedVector<const Element*, 8> kept;
  for (const Element* entry : block.children()) {
    if (entry == spared || !test(HistoryEntry(*entry))) kept.push_back(entry);
  }
  if (kept.size() == block.children().size()) return false;
  cib.set_children(block, kept);
  return true;
}

bool changes_role(std::string_view task) {
  return task == "start" || task == "stop" || task == "promote" || task == "demote" ||
         task == "migrate_to";
}

// A change of role cancels the recurring operations, and outdates all earlier results but the
// latest failure. Old clusters recorded notifications, and gave entries other ids.
bool outdates(const execution::OperationResult& result, const HistoryEntry& entry) {
  if (entry.is_last_failure()) return false;
  if (entry.operation == "notify") return true;
  if (!changes_role(result.task)) {
    return result.exit_code == result.expected_exit_code && entry.operation == result.task &&
           entry.interval == result.interval;
  }
  // Once a failed stop has expired, the last good monitor makes the cluster take it to be running.
  if (entry.interval > 0) return result.task != "stop" || result.exit_code == rc::kOk;
  return result.task != "migrate_to";
}

Element& record_and_prune(execution::StatusEditor& editor, Element& block,
                          const execution::OperationResult& result) {
  Document& cib = editor.document();
  Element& written = execution::record_result(editor, block, result);
  remove_entries(
      cib, block, [&](const HistoryEntry& entry) { return outdates(result, entry); }, &written);
  // Entries are ordered by call id only if they name the same node, and times can be missing.
  for (std::size_t place = 0; place < block.children().size(); ++place) {
    const Element& entry = *block.children()[place];
    if (entry.attribute("on_node") == result.node) continue;
    cib.set_attribute(cib.edit_child(block, entry), "on_node", result.node);
  }
  return written;
}

// A probe that finds a resource running is recorded as a failure, because it was not expected to.
bool is_finding(const HistoryEntry& entry) {
  return entry.is_probe() && (entry.exit_code == rc::kOk || entry.exit_code == rc::kPromoted);
}

void complete(StatusKeeper& keeper, const Node& node, const HistoryBlock& block,
              const HistoryEntry& entry) {
  execution::StatusEditor& editor = keeper.editor();
  const Element* pending = edit_entry(keeper, node, block, entry);
  if (pending == nullptr) return;
  Element& history = *editor.find_history(keeper.state_of(node), block.id);
  editor.document().remove_child(history, *pending);
  const bool overtaken = std::ranges::any_of(
      block.entries.subspan(&entry - block.entries.data() + 1), [](const HistoryEntry& later) {
        return later.status != op_status::kInFlight && changes_role(later.operation);
      });
  // A failure is recorded beside the entry of the call, and not in its place.
  const bool has_failed = std::ranges::any_of(block.entries, [&](const HistoryEntry& other) {
    return other.is_last_failure() &&
           other.element->attribute("transition-key") == entry.element->attribute("transition-key");
  });
  if (overtaken || has_failed || entry.operation == "notify") return;
  const int exit_code = std::max(entry.expected_exit_code, 0);
  record_and_prune(editor, history,
                   {.resource = block.id,
                    .node = node.name,
                    .task = entry.operation,
                    .interval = entry.interval,
                    .expected_exit_code = exit_code,
                    .exit_code = exit_code,
                    .time = keeper.now(),
                    .digest = entry.element->attribute("op-digest"),
                    .migrate_source = entry.element->attribute("migrate_source"),
                    .migrate_target = entry.element->attribute("migrate_target")});
  keeper.situation().assumptions.add("pending-succeeds",
                                     "The operations of % that are under way succeed.", block.id);
}

template <typename Test>
bool complete_if(StatusKeeper& keeper, WorkingSet& cluster, const Test& test) {
  bool any = false;
  for (const NodeHistory& history : cluster.histories) {
    const Node* node = cluster.nodes.named(history.node_state().attribute("uname").value_or(""));
    if (node == nullptr || !node->online || node->unclean) continue;
    for (const HistoryBlock& block : history.blocks()) {
      for (const HistoryEntry& entry : block.entries) {
        if (entry.status != op_status::kInFlight || !test(block, entry)) continue;
        complete(keeper, *node, block, entry);
        any = true;
      }
    }
  }
  return any;
}

bool ends_migration(const HistoryBlock& block, const HistoryEntry& entry) {
  const HistoryEntry& latest = *std::ranges::max_element(block.entries, {}, &HistoryEntry::call_id);
  return entry.operation == "stop" && latest.operation == "migrate_to" &&
         latest.exit_code == rc::kOk;
}

}  // namespace

HistoryKeeper::HistoryKeeper(StatusKeeper& keeper, WorkingSet& cluster, Resource& resource,
                             Node& node)
    : keeper_(keeper),
      cib_(keeper.editor().document()),
      cluster_(cluster),
      resource_(resource),
      node_(node),
      state_(keeper.state_of(node)) {}

std::string_view HistoryKeeper::name() const { return local_name(resource_); }

Element* HistoryKeeper::find_block() {
  // To a node, the instances of an anonymous clone are one resource.
  if (!resource_.unique && !is_active_on(resource_, node_)) {
    const auto copy = std::ranges::find(node_.running, resource_.definition, &Resource::definition);
    if (copy != node_.running.end())
      return HistoryKeeper(keeper_, cluster_, **copy, node_).find_block();
  }
  for (const std::string_view id :
       {resource_.history_name.value_or(name()), resource_.id, name()}) {
    if (Element* found = keeper_.editor().find_history(state_, id)) return found;
  }
  const std::vector<Element*> numbered = numbered_blocks();
  return numbered.empty() ? nullptr : numbered.front();
}

// Old clusters kept the history of an anonymous clone under any of its numbers.
std::vector<Element*> HistoryKeeper::numbered_blocks() {
  std::vector<Element*> blocks;
  if (resource_.unique) return blocks;
  for (const NodeHistory* history : cluster_.histories_of(node_.name)) {
    cluster_.budget.charge(history->blocks().size());
    for (const HistoryBlock& block : history->blocks()) {
      if (block.id.size() <= name().size() || base_name(block.id) != name()) continue;
      if (Element* found = keeper_.editor().find_history(state_, block.id)) blocks.push_back(found);
    }
  }
  return blocks;
}

Element& HistoryKeeper::block() {
  if (Element* found = find_block()) return *found;
  Element& added = keeper_.editor().add_history(state_, name(), resource_.definition->agent);
  if (resource_.launcher != nullptr) cib_.set_attribute(added, "container", resource_.launcher->id);
  return added;
}

void HistoryKeeper::record(execution::OperationResult result, Counting counting) {
  Element& history = block();
  result.resource = history.id();
  result.node = node_.name;
  result.time = keeper_.now();
  if (result.exit_reason.empty()) result.exit_reason = "Simulated failure";
  if (changes_role(result.task)) forget_arrival(history);
  Element& entry = record_and_prune(keeper_.editor(), history, result);
  cib_.set_attribute(entry, "crm_feature_set", cluster_.release.feature_set());
  if (!result.digest || entry.attribute("op-restart-digest") ||
      entry.attribute("op-secure-digest")) {
    const FreshDigests fresh = fresh_digests(cluster_, resource_, node_, HistoryEntry(entry));
    if (!result.digest) cib_.set_attribute(entry, "op-digest", fresh.full);
    refresh_partial_digests(cib_, entry, fresh);
  }
  if (result.exit_code == result.expected_exit_code) return;
  count_failure(result, counting);
  // The failure's second copy may hold the digests of an earlier one.
  const Element* copy = history.child("lrm_rsc_op", concat({history.id(), "_last_failure_0"}));
  if (copy == nullptr || copy == &entry) return;
  cib_.remove_attribute(cib_.edit_child(history, *copy), "op-restart-digest");
}

// Without the target's record of a migration, the source's would make it look unfinished.
void HistoryKeeper::forget_arrival(const Element& history) {
  for (const Element* arrival : history.children()) {
    if (arrival->attribute("operation") != "migrate_from") continue;
    Node* source = cluster_.nodes.named(arrival->attribute("migrate_source").value_or(""));
    if (source == nullptr || source == &node_) continue;
    Element* left = HistoryKeeper(keeper_, cluster_, resource_, *source).find_block();
    if (left == nullptr) continue;
    remove_entries(cib_, *left, [&](const HistoryEntry& departure) {
      return departure.operation == "migrate_to" &&
             has_entry(*left, [&](const HistoryEntry& later) {
               return later.operation == "stop" && later.call_id > departure.call_id;
             });
    });
  }
}

void HistoryKeeper::count_failure(const execution::OperationResult& result, Counting counting) {
  const std::string_view task = result.task.starts_with("reload") ? "start" : result.task;
  const bool is_probe = task == "monitor" && result.interval == 0;
  if (is_probe || task == "migrate_to" || task == "migrate_from") return;
  const auto names = counts_failures_per_resource(cib_)
                         ? execution::FailureAttributes(name())
                         : execution::FailureAttributes(name(), task, result.interval);
  if (counting == Counting::kInFull) {
    const bool fatal = execution::is_fatal_failure(task, cluster_.options.start_failure_is_fatal);
    const Score old =
        parse_score(StatusKeeper::attribute(state_, names.count).value_or("0")).value_or(0);
    keeper_.set_attribute(state_, names.count, score_text(add_scores(old, fatal ? kInfinity : 1)));
  }
  keeper_.set_attribute(state_, names.time, std::to_string(result.time));
}

void HistoryKeeper::cancel(std::string_view operation, IntervalMs interval) {
  std::vector<Element*> blocks = numbered_blocks();
  if (Element* history = find_block()) blocks.push_back(history);
  for (Element* history : blocks) {
    remove_entries(cib_, *history, [&](const HistoryEntry& entry) {
      return entry.interval == interval && equals_ignoring_case(entry.operation, operation) &&
             !entry.is_last_failure();
    });
  }
}

bool HistoryKeeper::clear_fail_counts() {
  keeper_.situation().truth.mend_installation(resource_, node_);
  return keeper_.erase_attributes(state_, [&](std::string_view attribute) {
    for (const std::string_view prefix : {"fail-count-", "last-failure-"}) {
      if (!attribute.starts_with(prefix)) continue;
      const std::string_view owner = attribute.substr(0, attribute.find('#')).substr(prefix.size());
      return (resource_.unique ? owner : base_name(owner)) == name();
    }
    return false;
  });
}

bool HistoryKeeper::clear_failures() {
  const bool counted = clear_fail_counts();
  Element* history = find_block();
  if (history == nullptr) return counted;
  const bool has_other_result = has_entry(*history, [](const HistoryEntry& entry) {
    return entry.interval == 0 && !entry.is_last_failure();
  });
  const Element* failure = history->child("lrm_rsc_op", concat({history->id(), "_last_failure_0"}));
  if (failure != nullptr && !has_other_result && is_finding(HistoryEntry(*failure))) {
    cib_.set_attribute(cib_.edit_child(*history, *failure), "id",
                       concat({history->id(), "_last_0"}));
  }
  if (!remove_entries(cib_, *history, &HistoryEntry::is_last_failure)) return counted;
  keeper_.call_for_scheduling();
  return true;
}

void HistoryKeeper::erase() {
  const Element* history = find_block();
  if (history == nullptr) return;
  keeper_.editor().remove_history(state_, history->id());
  keeper_.call_for_scheduling();
}

void HistoryKeeper::set_shutdown_lock(std::optional<EpochSeconds> since) {
  if (since) {
    cib_.set_attribute(block(), "shutdown-lock", std::to_string(*since));
  } else {
    cib_.remove_attribute(block(), "shutdown-lock");
  }
}

bool complete_pending_operations(StatusKeeper& keeper, WorkingSet& cluster) {
  return complete_if(keeper, cluster,
                     [](const auto& /*block*/, const auto& /*entry*/) { return true; });
}

bool complete_migrations(StatusKeeper& keeper, WorkingSet& cluster) {
  return complete_if(keeper, cluster, ends_migration);
}

void merge_repeated_histories(Document& cib, const WorkingSet& cluster) {
  for (const NodeHistory& history : cluster.histories) {
    std::unordered_map<std::string_view, const Element*> firsts;
    for (const HistoryBlock& block : history.blocks()) {
      const auto [first, is_new] = firsts.emplace(block.id, block.element);
      if (is_new) continue;
      Element* list = &cib.edit_child(cib.edit_root(), *cib.root().child("status"));
      list = &cib.edit_child(*list, history.node_state());
      for (const auto* name : {"lrm", "lrm_resources"})
        list = &cib.edit_child(*list, *list->child(name));
      Element& kept = cib.edit_child(*list, *first->second);
      for (const Element* entry : block.element->children()) cib.append_copy(kept, *entry);
      cib.remove_child(*list, *block.element);
    }
  }
}

void drop_spare_histories(StatusKeeper& keeper, const WorkingSet& cluster) {
  for (const NodeHistory& history : cluster.histories) {
    const Node* node = cluster.nodes.named(history.node_state().attribute("uname").value_or(""));
    const auto is_numbered = [](const HistoryBlock& block) {
      return block.id != base_name(block.id);
    };
    if (node == nullptr || std::ranges::none_of(history.blocks(), is_numbered)) continue;
    std::set<std::string_view> in_use;
    std::set<std::string_view> running;
    for (const Resource* resource : node->running) {
      in_use.insert(resource->history_name.value_or(resource->id));
      if (!resource->unique) running.insert(resource->configured_id());
    }
    for (const HistoryBlock& block : history.blocks()) {
      if (in_use.contains(block.id) || !running.contains(base_name(block.id))) continue;
      keeper.editor().remove_history(keeper.state_of(*node), block.id);
    }
  }
}

Element* edit_entry(StatusKeeper& keeper, const Node& node, const HistoryBlock& block,
                    const HistoryEntry& entry) {
  Element* history = keeper.editor().find_history(keeper.state_of(node), block.id);
  if (history == nullptr) return nullptr;
  for (const Element* found : history->children()) {
    if (found->id() == entry.id &&
        found->attribute("call-id") == entry.element->attribute("call-id")) {
      return &keeper.editor().document().edit_child(*history, *found);
    }
  }
  return nullptr;
}

void refresh_partial_digests(Document& cib, Element& entry, const FreshDigests& fresh) {
  if (entry.attribute("op-restart-digest"))
    cib.set_attribute(entry, "op-restart-digest", fresh.restart);
  if (entry.attribute("op-secure-digest"))
    cib.set_attribute(entry, "op-secure-digest", fresh.secure);
}

}  // namespace forebeat::world
