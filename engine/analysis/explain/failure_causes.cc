// Failed operations and fail counts as causes.

#include <string>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/failures.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// Its own failures count against a launcher, and so do those of what it launches.
void gather_failed(const Resource& resource, const Node& node,
                   std::vector<const Resource*>& failed) {
  if (recorded_fail_count(resource, node).count > 0) failed.push_back(&resource);
  if (is_bundled(resource)) return;
  for (const Resource* launched : resource.launched) gather_failed(*launched, node, failed);
}

void tell_latest_failure(Inquiry& inquiry, const Resource& resource, const Node& node) {
  const std::string_view id = resource.history_name.value_or(resource.id);
  for (NodeHistory* history : inquiry.cluster().histories_of(node.name)) {
    for (const HistoryBlock* block : history->blocks_named(resource.unique ? id : base_name(id))) {
      for (const HistoryEntry& entry : block->entries) {
        // A probe that finds the resource running is recorded in the same way.
        const bool harmless =
            entry.is_probe() && (entry.exit_code == rc::kOk || entry.exit_code == rc::kPromoted);
        if (entry.is_last_failure() && !harmless) {
          return tell_failure(inquiry, resource, *entry.element, &node);
        }
      }
    }
  }
}

}  // namespace

void tell_failure(Inquiry& inquiry, const Resource& resource, const Element& entry,
                  const Node* node) {
  const HistoryEntry failure(entry);
  if (node == nullptr) node = node_of_entry(inquiry.cluster(), entry);
  const bool timed = failure.changed_at.value_or(0) > 0;
  const std::string reason = shown_exit_reason(inquiry.cluster(), resource, entry);
  inquiry.add({"failure",
               concat({"the ", failure.is_probe() ? "probe" : failure.operation, " of ",
                       !resource.connection           ? ""
                       : resource.launcher != nullptr ? "the connection to the guest "
                                                      : "the connection to ",
                       name_of(resource), " failed", node != nullptr ? " on " : "",
                       node != nullptr ? node->name : "", timed ? " at " : "",
                       timed ? utc_text(*failure.changed_at) : "", ": ", meaning_of(failure),
                       reason.empty() ? "" : concat({", \"", reason, "\""})}),
               &entry, &resource, node != nullptr ? Nodes{node} : Nodes{}},
              [&] {
                const std::string refusal =
                    node != nullptr ? inquiry.agents().refusal(name_of(resource), node->name) : "";
                const bool is_said = entry.attribute("exit-reason") == refusal;
                if (!refusal.empty() && !is_said)
                  inquiry.add({"agent-refusal", refusal, nullptr, &resource, {node}});
              });
}

void tell_fail_count(Inquiry& inquiry, const Resource& resource, const Resource& barred,
                     const Node& node) {
  std::vector<const Resource*> failed;
  gather_failed(barred, node, failed);
  if (failed.empty()) failed.push_back(&barred);
  const Resource& first = *failed.front();
  const std::string count = score_text(recorded_fail_count(first, node).count);
  const std::string whose =
      &first == &barred ? concat({"the fail count of ", name_of(first)})
                        : concat({"the fail count of ", name_of(first), ", which runs inside it,"});
  inquiry.add({"fail-count",
               concat({name_of(resource), " cannot run on ", node.name, ", where ", whose, " is ",
                       count, failed.size() > 1 ? ", with more inside it," : "",
                       " and its migration-threshold ", score_text(barred.migration_threshold)}),
               fail_count_element(inquiry.cluster(), first, node),
               &first,
               {&node}},
              [&] {
                for (const Resource* each : failed) tell_latest_failure(inquiry, *each, node);
              });
}

bool tell_reconnect_wait(Inquiry& inquiry, const Resource& connection, const Element& failure) {
  // Only the loss of an established link makes it wait.
  if (connection.reconnect_interval == 0 || HistoryEntry(failure).interval == 0) return false;
  inquiry.add({"reconnect-interval",
               concat({connection.id, " is waiting out its reconnect_interval of ",
                       interval_text(connection.reconnect_interval)}),
               part_element(connection, "instance_attributes"), &connection},
              [&] { tell_failure(inquiry, connection, failure, nullptr); });
  return true;
}

}  // namespace forebeat::analysis
