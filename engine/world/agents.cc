#include "engine/world/agents.h"

#include <algorithm>

#include "engine/base/words.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"

namespace forebeat::world {
namespace {

// The least that allows promotion, so that any score which the caller gives beats it.
constexpr Score kEqualScore = 1;

using AttributeKey = std::pair<std::string, std::string>;

std::string score_name(const Resource& resource) {
  return concat({"master-", resource.unique ? resource.id : resource.configured_id()});
}

const Node& score_holder(const Resource& resource, const Node& node) {
  const Resource* launcher = launcher_of(node);
  const Node* host = nullptr;
  if (launcher != nullptr && resource.attributes_from_host) {
    host = launcher->assigned_node ? launcher->assigned_node : current_node(*launcher);
  }
  return *(host != nullptr ? host : &node);
}

// The lowest that its agent gave another instance, so that a newcomer unseats nobody.
std::optional<Score> newcomers_score(StatusKeeper& keeper, const WorkingSet& cluster,
                                     const Resource& resource) {
  const std::string name = score_name(resource);
  std::optional<Score> lowest;
  for (const Node* node : cluster.nodes) {
    const Score score = cluster.parse_score(node->attributes.find(name).value_or("0")).value_or(0);
    if (score <= 0 || !node->online) continue;
    if (keeper.situation().truth.agent_attributes.contains({std::string(node->name), name})) {
      lowest = kEqualScore;
    }
    lowest = std::min(score, lowest.value_or(score));
  }
  // An agent that leaves its running instances without a score would give this one none either.
  return lowest || !top(resource).active_nodes.empty() ? lowest : kEqualScore;
}

void set_promotion_score(StatusKeeper& keeper, const WorkingSet& cluster, const Resource& resource,
                         const Node& node) {
  const std::string name = score_name(resource);
  const auto& given = keeper.situation().truth.agent_attributes;
  if (const auto found = given.find({std::string(node.name), name}); found != given.end()) {
    keeper.set_attribute(keeper.state_of(node), name, found->second);
    return;
  }
  if (node.attributes.contains(name) ||
      node.attributes.contains(concat({"master-", resource.history_name.value_or(resource.id)}))) {
    return;
  }
  const std::optional<Score> score = newcomers_score(keeper, cluster, resource);
  if (!score) return;
  keeper.set_attribute(keeper.state_of(node), name, score_text(*score));
  keeper.situation().assumptions.add(
      "promotion-scores-assumed",
      "A new instance of % gets the lowest promotion score of the others, or 1 if all are new.",
      resource.configured_id());
}

bool is_ping(const Resource& resource) {
  const Agent& agent = resource.definition->agent;
  return agent.provider == "pacemaker" && agent.type == "ping";
}

std::string full_connectivity(const NameValues& parameters) {
  const auto hosts = split_text(parameters.find("host_list").value_or(""), " \t\n").size();
  return std::to_string(hosts * parse_bounded_integer(parameters.find("multiplier"), 1));
}

AttributeKey ping_attribute(WorkingSet& cluster, const Resource& resource, const Node& node) {
  return {std::string(node.name),
          std::string(parameters_of(cluster, resource, &node).find("name").value_or("pingd"))};
}

void agent_started(StatusKeeper& keeper, WorkingSet& cluster, const Resource& resource,
                   const Node& node) {
  if (top(resource).promotable) {
    set_promotion_score(keeper, cluster, resource, score_holder(resource, node));
  }
  if (!is_ping(resource)) return;
  const AttributeKey key = ping_attribute(cluster, resource, node);
  Element& state = keeper.state_of(node);
  if (StatusKeeper::attribute(state, key.second)) return;
  const auto& earlier = keeper.situation().truth.agent_attributes;
  if (const auto found = earlier.find(key); found != earlier.end()) {
    keeper.set_attribute(state, key.second, found->second);
    return;
  }
  keeper.set_attribute(state, key.second,
                       full_connectivity(parameters_of(cluster, resource, &node)));
  keeper.situation().assumptions.add("ping-succeeds", "Every host answers the pings of %.",
                                     resource.configured_id());
}

void agent_stopped(StatusKeeper& keeper, WorkingSet& cluster, const Resource& resource,
                   const Node& node) {
  if (!is_ping(resource)) return;
  const AttributeKey key = ping_attribute(cluster, resource, node);
  Element& state = keeper.state_of(node);
  if (const MaybeText value = StatusKeeper::attribute(state, key.second)) {
    keeper.situation().truth.agent_attributes[key] = *value;
    keeper.erase_attribute(state, key.second);
  }
}

}  // namespace

int ask_agent(StatusKeeper& keeper, WorkingSet& cluster, const AgentCall& call) {
  if (call.action.task == Task::kStart) agent_started(keeper, cluster, call.resource, call.node);
  if (call.action.task == Task::kStop) agent_stopped(keeper, cluster, call.resource, call.node);
  return call.plain_exit_code;
}

void run_recurring_monitors(StatusKeeper& /*keeper*/, WorkingSet& /*cluster*/) {}

void give_promotion_score(StatusKeeper& keeper, const Resource& resource, const Node& node,
                          Score score) {
  const Node& holder = score_holder(resource, node);
  const std::string name = score_name(resource);
  keeper.situation().truth.agent_attributes[{std::string(holder.name), name}] = score_text(score);
  keeper.set_attribute(keeper.state_of(holder), name, score_text(score));
}

}  // namespace forebeat::world
