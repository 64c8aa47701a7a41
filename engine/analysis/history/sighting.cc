#include "engine/analysis/history/sighting.h"

#include <algorithm>
#include <tuple>

#include "engine/analysis/explain/failures.h"
#include "engine/analysis/history/plans.h"
#include "engine/analysis/snapshot/counting.h"
#include "engine/model/resource_queries.h"
#include "engine/scheduler/scheduler.h"
#include "engine/world/clock.h"

namespace forebeat::history {
namespace {

auto place_of(const Operation& operation) { return std::pair(operation.node, operation.resource); }

// Newer releases write the time since when it is so, and older ones a word.
bool is_set(MaybeText flag) {
  return flag == "online" || is_true(flag) || parse_integer(flag).value_or(0) > 0;
}

EpochSeconds time_in(MaybeText text, EpochSeconds latest) {
  const EpochSeconds time = parse_integer(text).value_or(0);
  return time > 1 ? std::min(time, latest) : 0;
}

const Resource* find_primitive(const WorkingSet& cluster, std::string_view name) {
  const Resource* found = nullptr;
  for (const Resource* top_level : cluster.resources) {
    for_each_primitive(*top_level, [&](const Resource& each) {
      if (found == nullptr && base_name(each.id) == name) found = &each;
    });
  }
  return found;
}

void judge(const HistoryEntry& entry, Operation& operation) {
  const int status = entry.status.value_or(op_status::kDone);
  const int code = operation.exit_code;
  operation.in_flight = status == op_status::kInFlight;
  operation.got_no_answer = status != op_status::kDone && status != op_status::kError;
  if (operation.in_flight || status == op_status::kCancelled) return;
  if (code == rc::kDegraded || code == rc::kDegradedPromoted) return;
  if (entry.is_probe()) {
    const bool runs = code == rc::kOk || code == rc::kPromoted;
    operation.found_running = runs && entry.expected_exit_code == rc::kNotRunning;
    // An agent that cannot run on a node is not running there, which is no failure.
    operation.failed = !runs && code != rc::kNotRunning && code != rc::kNotInstalled &&
                       code != rc::kInvalidParameter;
    return;
  }
  operation.failed = status != op_status::kDone || code != std::max(entry.expected_exit_code, 0);
}

Operation operation_of(const HistoryEntry& entry, EpochSeconds now) {
  Operation operation{.operation = entry.operation,
                      .transition_key = entry.element->attribute("transition-key").value_or(""),
                      .interval = entry.interval,
                      .exit_code = entry.exit_code.value_or(0)};
  judge(entry, operation);
  // A node's clock may run ahead of the DC's.
  operation.began = std::clamp<EpochSeconds>(entry.changed_at.value_or(0), 0, now);
  const EpochSeconds took = parse_bounded_integer(entry.element->attribute("exec-time"), 0) / 1000;
  operation.ended = std::min(operation.began + took, now);
  operation.recorded_at = operation.began;
  operation.is_undated = entry.interval > 0 && entry.status == op_status::kNotConnected;
  if (operation.is_undated) operation.began = operation.ended = now;
  return operation;
}

std::string_view why_left_alone(const Operation& failure, const WorkingSet& cluster) {
  const Node* node = cluster.nodes.named(failure.node);
  if (node == nullptr || !node->online) return {};
  for (const Resource* each : node->running) {
    if (base_name(each->id) != failure.resource) continue;
    if (each->failure_ignored) return "its on-fail is ignore";
    if (each->managed) return {};
    if (each->block_cause.kind != StateCause::Kind::kFailure)
      return each->maintenance ? "it is in maintenance" : "it is unmanaged";
    return failure.operation == "stop" ? "a stop that fails blocks it" : "its on-fail is block";
  }
  return {};
}

void read_history(std::string_view node, const HistoryBlock& block, const WorkingSet& cluster,
                  Sighting& sighting) {
  for (const HistoryEntry& entry : block.entries) {
    Operation& operation = sighting.operations.emplace_back(operation_of(entry, sighting.time));
    operation.node = node;
    operation.resource = base_name(block.id);
    if (!operation.failed) continue;
    operation.meaning = analysis::meaning_of(entry);
    operation.left_because = why_left_alone(operation, cluster);
    if (const Resource* resource = find_primitive(cluster, operation.resource)) {
      operation.exit_reason = analysis::shown_exit_reason(cluster, *resource, *entry.element);
    }
  }
}

// In order of the resources' names.
void read_histories(std::string_view node, const WorkingSet& cluster, Sighting& sighting) {
  std::vector<std::pair<std::string_view, const HistoryBlock*>> blocks;
  for (const NodeHistory* history : cluster.histories_of(node)) {
    for (const HistoryBlock& block : history->blocks())
      blocks.emplace_back(base_name(block.id), &block);
  }
  std::ranges::stable_sort(blocks, {}, [](const auto& named) { return named.first; });
  for (const auto& [name, block] : blocks) read_history(node, *block, cluster, sighting);
}

NodeRecord record_of(const Element& state, EpochSeconds now) {
  NodeRecord record{.is_remote = is_true(state.attribute("remote_node")),
                    .is_present = is_set(state.attribute("in_ccm")),
                    .is_expected = state.attribute("expected") == "member",
                    .has_history = state.child("lrm") != nullptr,
                    .joined_at = time_in(state.attribute("in_ccm"), now),
                    .fenced_at = time_in(state.attribute("node_fenced"), now)};
  record.is_member = record.is_present && is_set(state.attribute("crmd"));
  for (const Element* attributes : state.children("transient_attributes")) {
    for (const Element* set : attributes->children("instance_attributes")) {
      for (const Element* pair : set->children("nvpair")) {
        const MaybeText name = pair->attribute("name");
        const MaybeText value = pair->attribute("value");
        if (name && value) record.attributes.emplace(*name, *value);
      }
    }
  }
  return record;
}

void read_status(WorkingSet& cluster, Sighting& sighting) {
  const Element& status = *sighting.cib.root().child("status");
  for (const Element* state : status.children("node_state")) {
    const std::string_view node = state->attribute("uname").value_or("");
    if (!node.empty()) sighting.records.emplace(node, record_of(*state, sighting.time));
  }
  for (const auto& [node, record] : sighting.records) read_histories(node, cluster, sighting);
  for (const Element* tickets : status.children("tickets")) {
    for (const Element* ticket : tickets->children("ticket_state")) {
      const bool in_standby = is_true(ticket->attribute("standby"));
      sighting.tickets[ticket->id()] = !is_true(ticket->attribute("granted")) ? "revoked"
                                       : in_standby                           ? "in standby"
                                                                              : "granted";
    }
  }
}

void read_cluster(const ClusterStatus& status, Sighting& sighting) {
  sighting.snapshot = analysis::snapshot_of(status);
  for (const NodeStatus& node : status.nodes) {
    if (node.is_dc) sighting.dc = node.name;
  }
  for (const ResourceStatus& resource : status.resources) {
    if (!resource.bundle) continue;
    for (const ResourceStatus& part : resource.children) {
      const std::string_view name = analysis::counted_as(part, &resource);
      if (!name.empty()) sighting.counted_as.emplace(part.id, name);
    }
  }
}

}  // namespace

bool Operation::is_same_execution(const Operation& other) const {
  // A recurring monitor keeps its key through every failure, and only its time tells them apart.
  const auto identity = [](const Operation& each) {
    return std::tuple(each.interval, each.exit_code, each.in_flight,
                      each.failed && each.interval > 0 ? each.recorded_at : 0);
  };
  return identity(*this) == identity(other) && same_name(transition_key, other.transition_key) &&
         same_name(operation, other.operation) && same_name(resource, other.resource) &&
         same_name(node, other.node);
}

bool NodeRecord::is_shutting_down() const {
  const auto found = attributes.find("shutdown");
  return found != attributes.end() && found->second != "0";
}

bool NodeRecord::is_to_be_fenced() const {
  const auto found = attributes.find("terminate");
  return found != attributes.end() && is_set(found->second);
}

const NodeRecord* Sighting::record(std::string_view node) const {
  const auto found = records.find(node);
  return found != records.end() ? &found->second : nullptr;
}

bool Sighting::has_member(std::string_view node) const {
  const NodeRecord* found = record(node);
  return found != nullptr && found->is_member;
}

Names Sighting::members() const {
  Names names;
  for (const auto& [name, each] : records) {
    if (each.is_member) names.emplace_back(name);
  }
  return names;
}

bool Sighting::is_shutting_down() const {
  return std::ranges::all_of(records, [](const auto& each) {
    return !each.second.is_member || each.second.is_shutting_down();
  });
}

bool Sighting::is_online(std::string_view node) const {
  const analysis::Snapshot::Node* found = snapshot.find_node(node);
  return found != nullptr && found->online;
}

bool Sighting::is_unclean(std::string_view node) const {
  const analysis::Snapshot::Node* found = snapshot.find_node(node);
  return found != nullptr && found->unclean;
}

bool Sighting::is_unprobed(std::string_view node) const {
  const analysis::Snapshot::Node* found = snapshot.find_node(node);
  if (found == nullptr || found->online || found->kind != NodeStatus::Kind::kRemote) return false;
  bool lacks_probe = false;
  for (const std::string& member : members()) {
    const std::span<const Operation> history = history_of(member, node);
    if (std::ranges::any_of(history,
                            [](const Operation& each) { return each.failed || !each.is_probe(); }))
      return false;
    lacks_probe |= std::ranges::all_of(history, &Operation::in_flight);
  }
  return lacks_probe;
}

bool Sighting::has_history(std::string_view node, std::string_view resource) const {
  return std::ranges::binary_search(operations, std::pair(node, resource), {}, place_of);
}

std::span<const Operation> Sighting::history_of(std::string_view node,
                                                std::string_view resource) const {
  const auto found = std::ranges::equal_range(operations, std::pair(node, resource), {}, place_of);
  return {found.begin(), found.end()};
}

const Operation* Sighting::find(const Operation& operation) const {
  for (const Operation& each : history_of(operation.node, operation.resource)) {
    if (each.is_same_execution(operation)) return &each;
  }
  return nullptr;
}

std::span<const Operation> Sighting::operations_on(std::string_view node) const {
  const auto found = std::ranges::equal_range(operations, node, {}, &Operation::node);
  return {found.begin(), found.end()};
}

bool Sighting::fences(std::string_view node) const {
  return std::ranges::any_of(plans, [&](const Plan& plan) {
    return plan.intent.is_fencing() && plan.intent.nodes.front() == node;
  });
}

bool Sighting::clears(std::string_view node, std::string_view resource) const {
  return std::ranges::any_of(clearings, [&](const Clearing& each) {
    return each.node == node && each.resource == resource;
  });
}

Sighting replay(const reports::Moment& moment, const ReplayTerms& terms) {
  Sighting sighting{.cib = read_cib(moment.file->bytes(), terms.read, terms.release).document,
                    .time = moment.time,
                    .counters = moment.counters};
  const DateTime now = world::in_zone(moment.time, terms.zone);
  Run run = Run::load(sighting.cib,
                      {.now = now, .wall_clock = now, .keep_journal = true, .limits = terms.work});
  read_cluster(run.status(), sighting);
  sighting.stops_all_resources = run.cluster().options.stop_all_resources;
  sighting.transition_delay = world::transition_delay(run.cluster());
  read_status(run.cluster(), sighting);
  if (moment.is_input) add_plans(std::move(run), sighting);
  return sighting;
}

}  // namespace forebeat::history
