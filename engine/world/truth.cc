#include "engine/world/truth.h"

#include <ranges>

#include "engine/model/history.h"
#include "engine/model/resource_queries.h"

namespace forebeat::world {
namespace {

int monitor_exit_code(Condition condition) {
  if (condition == Condition::kPromoted) return rc::kPromoted;
  return condition == Condition::kRunning ? rc::kOk : rc::kNotRunning;
}

bool covers(std::string_view id, const Resource& primitive) {
  // A bundle's addresses and connections count only under their own names.
  const Replica* replica = primitive.replica;
  if (replica != nullptr && (replica->address == &primitive || replica->connection == &primitive)) {
    return primitive.configured_id() == id;
  }
  for (const Resource* owner = &primitive; owner != nullptr; owner = owner->parent) {
    if (owner->configured_id() == id) return true;
  }
  return false;
}

}  // namespace

std::optional<Condition> Conditions::find(std::string_view node, std::string_view resource) const {
  const auto on_node = by_node_.find(node);
  if (on_node == by_node_.end()) return std::nullopt;
  const auto found = on_node->second.find(resource);
  return found == on_node->second.end() ? std::nullopt : std::optional(found->second);
}

void Conditions::set(std::string_view node, std::string_view resource, Condition condition) {
  by_node_[std::string(node)][std::string(resource)] = condition;
}

void Conditions::erase(std::string_view node, std::string_view resource) {
  const auto on_node = by_node_.find(node);
  if (on_node == by_node_.end()) return;
  on_node->second.erase(std::string(resource));
  if (on_node->second.empty()) by_node_.erase(on_node);
}

void Conditions::erase(std::string_view node) { by_node_.erase(std::string(node)); }

std::string_view local_name(const Resource& primitive) {
  return primitive.unique ? primitive.id : base_name(primitive.id);
}

Condition condition_before(Task task, int expected) {
  if (task == Task::kDemote || expected == rc::kPromoted) return Condition::kPromoted;
  const bool brings_it = task == Task::kStart || task == Task::kMigrateFrom;
  return brings_it || expected == rc::kNotRunning ? Condition::kStopped : Condition::kRunning;
}

int exit_code_in(std::optional<Condition> condition, Task task, int expected) {
  if (!condition) return expected;
  if (task == Task::kMonitor) return monitor_exit_code(*condition);
  const bool needs_it_running = task == Task::kPromote || task == Task::kDemote;
  return needs_it_running && condition == Condition::kStopped ? rc::kNotRunning : expected;
}

Condition condition_after(Condition before, Task task, int exit_code) {
  if (exit_code != rc::kOk) return before;
  switch (task) {
    case Task::kStart:
    case Task::kMigrateFrom:
    case Task::kDemote:
      return Condition::kRunning;
    case Task::kStop:
    case Task::kMigrateTo:
      return Condition::kStopped;
    case Task::kPromote:
      return Condition::kPromoted;
    default:
      return before;
  }
}

std::optional<int> Truth::forced_exit_code(const Resource& primitive, const Node& node,
                                           scenario::AgentAction action) {
  // The latest word holds.
  for (auto& doomed : std::views::reverse(doomed_operations)) {
    const scenario::Change& change = doomed.change;
    if (change.action != action || (!change.node.empty() && change.node != node.name)) continue;
    if (!covers(change.resource, primitive)) continue;
    doomed.tried = true;
    return change.exit_code;
  }
  return std::nullopt;
}

bool Truth::is_missing(const Resource& primitive, const Node& node,
                       scenario::AgentAction action) const {
  return missing_installations &&
         missing_installations->contains(
             {std::string(node.name), std::string(base_name(primitive.id)), action});
}

void Truth::mend_installation(const Resource& primitive, const Node& node) {
  for (const auto action : {scenario::AgentAction::kProbe, scenario::AgentAction::kStart}) {
    if (!is_missing(primitive, node, action)) continue;
    auto rest = std::make_shared<std::set<MissingInstallation>>(*missing_installations);
    rest->erase({std::string(node.name), std::string(base_name(primitive.id)), action});
    missing_installations = std::move(rest);
  }
}

}  // namespace forebeat::world
