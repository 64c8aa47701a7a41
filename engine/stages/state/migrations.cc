#include "engine/stages/state/migrations.h"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/base/rules.h"
#include "engine/model/recovery.h"
#include "engine/stages/state/activity.h"

namespace forebeat {
namespace {

bool succeeded(const HistoryEntry* entry) {
  return entry != nullptr && entry->exit_code.value_or(rc::kOk) == rc::kOk &&
         entry->status == op_status::kDone;
}

// What one node has recorded about one resource, whether or not that has been read.
class RecordedHistory {
 public:
  RecordedHistory(const WorkingSet& cluster, const Resource& resource, std::string_view node_name)
      : name(node_name),
        node(cluster.nodes.named(node_name)),
        any_entry_counts_(cluster.release.has(Rule::kCleanedTarget)) {
    for (NodeHistory* history : cluster.histories_of(node_name)) {
      for (const HistoryBlock* block : history->blocks_named(resource.id)) {
        ++blocks_;
        for (const HistoryEntry& entry : block->entries) entries_.push_back(&entry);
      }
    }
  }

  bool online() const { return node != nullptr && node->online; }

  bool blank() const {
    static constexpr int kNoExitCodeYet = 193;
    if (any_entry_counts_) return entries_.empty();
    return std::ranges::all_of(entries_, [](const HistoryEntry* entry) {
      return entry->exit_code.value_or(kNoExitCodeYet) == kNoExitCodeYet;
    });
  }

  // The migration step that names `peer` in this attribute, if there is exactly one.
  const HistoryEntry* step(std::string_view operation, std::string_view attribute,
                           std::string_view peer) const {
    return the_one([&](const HistoryEntry& entry) {
      return entry.operation == operation && entry.element->attribute(attribute) == peer;
    });
  }

  // The call id of the operation, if it has exactly one entry and that shows a success.
  std::optional<int> successful_call(std::string_view operation) const {
    const HistoryEntry* entry =
        the_one([&](const HistoryEntry& each) { return each.operation == operation; });
    return succeeded(entry) ? std::optional(entry->call_id) : std::nullopt;
  }

  bool acted_after(const HistoryEntry& earlier) const {
    return blocks_ == 1 && std::ranges::any_of(entries_, [&](const HistoryEntry* entry) {
             const std::string_view task = entry->operation;
             return (task == "start" || task == "stop" || task == "migrate_to" ||
                     task == "migrate_from") &&
                    entry != &earlier && compare_age(*entry, earlier) > 0;
           });
  }

  bool moved_on_after(const HistoryEntry& earlier) const {
    const HistoryEntry* monitor =
        the_one([](const HistoryEntry& entry) { return entry.operation == "monitor"; });
    const bool found_stopped = monitor != nullptr && monitor->exit_code == rc::kNotRunning &&
                               monitor->status == op_status::kDone &&
                               compare_age(*monitor, earlier) > 0;
    return found_stopped || acted_after(earlier);
  }

  std::string_view name;
  Node* node;

 private:
  template <typename Test>
  const HistoryEntry* the_one(const Test& test) const {
    const auto passes = [&](const HistoryEntry* entry) { return test(*entry); };
    return std::ranges::count_if(entries_, passes) == 1 ? *std::ranges::find_if(entries_, passes)
                                                        : nullptr;
  }

  std::vector<const HistoryEntry*> entries_;
  int blocks_ = 0;
  bool any_entry_counts_;
};

// Under Rule::kMigrationByCallId: whether the node may still run it after its step, if any.
bool has_not_stopped(const RecordedHistory& history, const HistoryEntry* step) {
  const std::optional<int> stop = history.successful_call("stop");
  return !stop || (succeeded(step) && *stop < step->call_id);
}

struct Migration {
  const HistoryEntry* departure() const {
    return source.step("migrate_to", "migrate_target", target.name);
  }
  const HistoryEntry* arrival() const {
    return target.step("migrate_from", "migrate_source", source.name);
  }

  RecordedHistory source;
  RecordedHistory target;
};

std::optional<Migration> migration_of(WorkingSet& cluster, const Resource& resource,
                                      const Node& node, const HistoryEntry& entry) {
  const MaybeText source = entry.element->attribute("migrate_source");
  const MaybeText target = entry.element->attribute("migrate_target");
  if (source && target &&
      equals_ignoring_case(entry.operation == "migrate_to" ? source : target, node.name)) {
    return Migration{{cluster, resource, *source}, {cluster, resource, *target}};
  }
  cluster.diagnostics.error("invalid-migration-history", entry.element->source(),
                            concat({"the ", entry.operation, " of ", resource.id, " on ", node.name,
                                    " does not name its source and target properly"}));
  return std::nullopt;
}

void leave_dangling(Resource& resource, Node& source) {
  resource.dangling_sources.insert(resource.dangling_sources.begin(), &source);
}

StateCause failure_of(const Resource& resource, const Node& node, const HistoryEntry& entry) {
  return {StateCause::Kind::kFailure, entry.element, &node, &resource};
}

void give_up_migrating(Resource& resource, const Node& source, const HistoryEntry& entry) {
  mark_for_recovery(resource, failure_of(resource, source, entry));
  resource.migration_enabled = false;
}

}  // namespace

void read_successful_migrate_to(WorkingSet& cluster, Resource& resource, Node& source,
                                const HistoryEntry& entry) {
  const std::optional<Migration> migration = migration_of(cluster, resource, source, entry);
  if (!migration) return;
  const RecordedHistory& target = migration->target;
  const HistoryEntry* arrival = migration->arrival();
  const bool by_call_id = cluster.release.has(Rule::kMigrationByCallId);
  if (by_call_id && migration->source.successful_call("stop") > entry.call_id) return;
  const bool source_is_newer = !by_call_id && migration->source.acted_after(entry);
  const bool target_is_newer =
      !by_call_id && target.moved_on_after(arrival != nullptr ? *arrival : entry);
  if (source_is_newer && (arrival != nullptr || target_is_newer)) return;
  if (succeeded(arrival)) {
    resource.role = Role::kStopped;
    leave_dangling(resource, source);
    return;
  }

  resource.role = Role::kStarted;
  const bool arrival_failed =
      arrival != nullptr && arrival->status.value_or(op_status::kInFlight) != op_status::kInFlight;
  if (!arrival_failed && target.online() && target.blank() && !by_call_id) {
    return;
  }
  if (target_is_newer || !target.online()) {
    if (!source_is_newer) give_up_migrating(resource, source, entry);
    return;
  }
  record_active(cluster, resource, *target.node, arrival_failed);
  if (!arrival_failed && migration->source.online()) {
    resource.partial_source = migration->source.node;
    resource.partial_target = target.node;
  }
}

void read_failed_migrate_to(WorkingSet& cluster, Resource& resource, Node& source,
                            const HistoryEntry& entry) {
  const std::optional<Migration> migration = migration_of(cluster, resource, source, entry);
  if (!migration) return;
  resource.role = Role::kStarted;
  const RecordedHistory& target = migration->target;
  const HistoryEntry* arrival = migration->arrival();
  const bool by_call_id = cluster.release.has(Rule::kMigrationByCallId);
  const auto source_acted = [&] {
    if (!by_call_id) return migration->source.acted_after(entry);
    return succeeded(arrival) ||
           std::ranges::any_of(std::array{"start", "stop", "migrate_from"}, [&](const char* name) {
             return migration->source.successful_call(name) > entry.call_id;
           });
  };
  if (by_call_id
          ? has_not_stopped(target, arrival)
          : !target.blank() && !target.moved_on_after(succeeded(arrival) ? *arrival : entry)) {
    if (!target.online()) return;
    record_active(cluster, resource, *target.node, false);
    note_restart(resource, failure_of(resource, source, entry));
  } else if (!source_acted()) {
    leave_dangling(resource, source);
  }
}

void read_failed_migrate_from(WorkingSet& cluster, Resource& resource, const Node& target,
                              const HistoryEntry& entry) {
  const std::optional<Migration> migration = migration_of(cluster, resource, target, entry);
  if (!migration) return;
  resource.role = Role::kStarted;
  const RecordedHistory& source = migration->source;
  const HistoryEntry* departure = migration->departure();
  const bool still_there =
      cluster.release.has(Rule::kMigrationByCallId)
          ? has_not_stopped(source, departure)
          : !source.blank() && !source.moved_on_after(succeeded(departure) ? *departure : entry);
  if (source.online() && still_there) {
    record_active(cluster, resource, *source.node, true);
    note_restart(resource, failure_of(resource, target, entry));
  }
}

}  // namespace forebeat
