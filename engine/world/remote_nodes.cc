#include "engine/world/remote_nodes.h"

#include <string>

#include "engine/model/resource_queries.h"
#include "engine/world/history_keeping.h"
#include "engine/world/leftovers.h"
#include "engine/world/monitoring.h"

namespace forebeat::world {

namespace {

// What runs there goes on running, and is found by probes.
void forget_history(StatusKeeper& keeper, Element& state, const Node& node) {
  execution::StatusEditor& editor = keeper.editor();
  for (const Resource* primitive : node.running) {
    // Fencing in this transition has left neither history nor resource.
    if (editor.find_history(state, primitive->history_name.value_or(local_name(*primitive))) ==
        nullptr)
      continue;
    remember_condition(keeper.situation().truth.conditions, *primitive, node);
  }
  const Element* history = state.child("lrm");
  const Element* blocks = history != nullptr ? history->child("lrm_resources") : nullptr;
  if (blocks == nullptr) return;
  std::vector<std::string_view> ids;
  for (const Element* block : blocks->children("lrm_resource")) {
    if (!block->attribute("shutdown-lock")) ids.push_back(block->id());
  }
  for (const std::string_view id : ids) editor.remove_history(state, id);
}

}  // namespace

void remote_connected(StatusKeeper& keeper, const Node& node) {
  Element& state = keeper.state_of(node);
  keeper.editor().document().remove_attribute(state, "node_fenced");
  if (keeper.situation().truth.rebooted_remotes.erase(std::string(node.name)) > 0) {
    keeper.forget_boot(state);
  } else if (!is_guest(node)) {
    forget_history(keeper, state, node);
  }
  keeper.call_for_scheduling();
}

// The request to shut down goes with the other attributes, so the next run tries to reconnect.
void remote_disconnected(StatusKeeper& keeper, const Node& node) {
  if (node.asks_for_shutdown() && !is_guest(node)) {
    keeper.situation().truth.dead_remotes.emplace(node.name);
  }
  Conditions& conditions = keeper.situation().truth.conditions;
  if (is_guest(node)) {
    conditions.erase(node.name);
  } else {
    leave_unmanaged_behind(node, conditions);
  }
  keeper.forget_attributes(keeper.state_of(node));
}

void remote_leaves_undrained(StatusKeeper& keeper, WorkingSet& cluster, const Node& node) {
  HistoryKeeper(keeper, cluster, *node.connection, *current_node(*node.connection))
      .record({.task = "stop"});
  keeper.situation().truth.dead_remotes.emplace(node.name);
  remote_disconnected(keeper, node);
  keeper.call_for_scheduling();
}

void remote_fenced(StatusKeeper& keeper, const Node& node, bool comes_back) {
  Element& state = keeper.state_of(node);
  keeper.forget_boot(state);
  if (is_guest(node)) return;
  Situation& situation = keeper.situation();
  situation.cib.set_attribute(state, "node_fenced", std::to_string(keeper.now()));
  if (!comes_back) situation.truth.dead_remotes.emplace(node.name);
  if (!situation.truth.dead_remotes.contains(node.name)) {
    situation.assumptions.add("remote-returns", "After its reboot, % can be reached again.",
                              node.name);
  }
}

bool break_connection(StatusKeeper& keeper, WorkingSet& cluster, const Node& node) {
  Node* host = node.connection != nullptr ? current_node(*node.connection) : nullptr;
  if (host == nullptr || !keeper.members().contains(host->xml_id)) return false;
  const Conditions& conditions = keeper.situation().truth.conditions;
  if (is_dead(conditions.find(host->name, local_name(*node.connection)))) return false;
  return kill_primitive(keeper, cluster, *node.connection, *host);
}

}  // namespace forebeat::world
