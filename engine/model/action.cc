#include "engine/model/action.h"

#include <array>
#include <ranges>

#include "engine/model/resource.h"

namespace forebeat {
namespace {

constexpr std::size_t kMostActionsToScan = 8;

}  // namespace

std::string_view task_name(Task task) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"start",   "running",    "stop",    "stopped",    "promote",      "promoted",
       "demote",  "demoted",    "monitor", "migrate_to", "migrate_from", "reload-agent",
       "notify",  "notified",   "cancel",  "delete",     "lrm_delete",   "clear_failcount",
       "stonith", "do_shutdown"});
  static_assert(kNames.size() == static_cast<std::size_t>(Task::kCustom));
  return kNames.at(static_cast<std::size_t>(task));
}

std::string_view phase_name(NotifyPhase phase) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"", "pre", "confirmed-pre", "post", "confirmed-post"});
  return kNames.at(static_cast<std::size_t>(phase));
}

MaybeText Action::meta(std::string_view name) const {
  for (const NameValues* table : {own_meta, notification_lists, settings}) {
    if (table == nullptr) continue;
    if (const MaybeText value = table->find(name)) return value;
  }
  return std::nullopt;
}

std::string_view task_name(const Action& action) {
  const bool as_spelled = action.task == action.key.task && action.key.phase == NotifyPhase::kNone;
  return as_spelled ? action.name : task_name(action.task);
}

std::string key_text(const Action& action) {
  if (action.resource == nullptr) {
    if (action.task == Task::kStonith) {
      return concat(
          {"stonith-", action.node->name, "-", action.meta("stonith_action").value_or("")});
    }
    if (action.task == Task::kShutdown || action.name == "probe_again") {
      return concat({action.name, "-", action.node->name});
    }
    return std::string(action.name);
  }
  if (action.key.phase != NotifyPhase::kNone) {
    return concat(
        {action.resource->id, "_", phase_name(action.key.phase), "_notify_", action.name, "_0"});
  }
  return concat({action.resource->id, "_", action.name, "_", std::to_string(action.key.interval)});
}

void ActionList::add(Action& action) {
  if (all_.empty()) {
    // Notifications frame each of a clone's four spans with four more actions.
    const std::size_t usual = action.of_collective && action.resource->notify ? 24 : 4;
    all_.reserve(usual);
    by_key_.reserve(usual);
  }
  all_.push_back(&action);
  const auto same = std::ranges::find(by_key_, action.key, &SameKey::key);
  if (same != by_key_.end()) return add_another(*same, action);
  by_key_.push_back({.key = action.key, .oldest = &action, .has_nodeless = action.node == nullptr});
}

void ActionList::add_another(SameKey& same, Action& action) {
  if (same.several == nullptr) {
    std::pmr::polymorphic_allocator<> memory = all_.get_allocator();
    same.several = memory.new_object<Several>(
        Several{std::pmr::vector<Action*>(memory), std::pmr::vector<Action*>(memory)});
    same.several->actions.reserve(kMostActionsToScan);
    same.several->actions.push_back(same.oldest);
  }
  std::pmr::vector<Action*>& actions = same.several->actions;
  actions.push_back(&action);
  if (action.node == nullptr) same.has_nodeless = true;
  if (actions.size() == kMostActionsToScan + 1) {
    for (Action* earlier : actions) index_by_node(*same.several, *earlier);
  } else if (actions.size() > kMostActionsToScan) {
    index_by_node(*same.several, action);
  }
}

std::span<Action* const> ActionList::with_key(const ActionKey& key) const {
  const SameKey* same = find(key);
  return same != nullptr ? same->actions() : std::span<Action* const>();
}

Action* ActionList::exact(const ActionKey& key, const Node& node) const {
  const SameKey* same = find(key);
  return same != nullptr ? oldest_on(*same, node) : nullptr;
}

Action* ActionList::adopt(const ActionKey& key, Node* node) {
  const auto same = std::ranges::find(by_key_, key, &SameKey::key);
  if (same == by_key_.end()) return nullptr;
  if (node == nullptr) return same->oldest;
  if (same->has_nodeless) {
    same->has_nodeless = false;
    for (Action* action : same->actions()) {
      if (action->node != nullptr) continue;
      action->node = node;
      if (same->actions().size() > kMostActionsToScan) index_by_node(*same->several, *action);
    }
  }
  return oldest_on(*same, *node);
}

Action* ActionList::newest(Task task, const Node* node) const {
  Action* found = nullptr;
  for (const SameKey& same : by_key_) {
    if (same.key.performed() != task && task != Task::kCancel) continue;
    for (Action* action : std::views::reverse(same.actions())) {
      if (action->task != task || (node != nullptr && action->node != node)) continue;
      if (found == nullptr || action->id > found->id) found = action;
      break;
    }
  }
  return found;
}

const ActionList::SameKey* ActionList::find(const ActionKey& key) const {
  const auto same = std::ranges::find(by_key_, key, &SameKey::key);
  return same != by_key_.end() ? &*same : nullptr;
}

Action* ActionList::oldest_on(const SameKey& same, const Node& node) {
  const std::span<Action* const> actions = same.actions();
  if (actions.size() > kMostActionsToScan) {
    const std::span<Action* const> by_node = same.several->by_node;
    return node.index() < by_node.size() ? by_node[node.index()] : nullptr;
  }
  const auto found = std::ranges::find(actions, &node, &Action::node);
  return found != actions.end() ? *found : nullptr;
}

void ActionList::index_by_node(Several& several, Action& action) {
  if (action.node == nullptr) return;
  const std::size_t index = action.node->index();
  if (index >= several.by_node.size()) several.by_node.resize(index + 1);
  Action*& oldest = several.by_node[index];
  if (oldest == nullptr || action.id < oldest->id) oldest = &action;
}

}  // namespace forebeat
