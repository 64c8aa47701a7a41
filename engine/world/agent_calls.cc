#include "engine/world/agent_calls.h"

#include <optional>
#include <vector>

#include "engine/scenario/configuration_editor.h"
#include "engine/world/agents/adoption.h"
#include "engine/world/agents/agents.h"
#include "engine/world/monitoring.h"

namespace forebeat::world {
namespace {

using agents::Moment;
using agents::Write;

void list(const std::vector<agents::Assumed>& assumed, Assumptions& assumptions) {
  for (const agents::Assumed& each : assumed) {
    if (each.subject.empty()) {
      assumptions.add(each.code, each.sentence);
    } else {
      assumptions.add(each.code, each.sentence, each.subject);
    }
  }
}

// Says whether anything changed.
bool edit_configuration(Document& cib, const Write& write) {
  scenario::ConfigurationEditor editor(cib);
  if (write.kind == Write::Kind::kConstraintRemoval) {
    const auto is_it = [&](const Element& each) { return each.id() == write.name; };
    return editor.remove_if(editor.section("constraints"), is_it) > 0;
  }
  const bool is_property = write.kind == Write::Kind::kProperty;
  Element& owner = is_property ? editor.section("crm_config") : editor.node(write.node->name);
  const std::string_view sets = is_property ? "cluster_property_set" : "instance_attributes";
  return write.value.empty() ? editor.remove_pair(owner, sets, write.name)
                             : editor.set_pair(owner, sets, write.name, write.value);
}

void carry_out(StatusKeeper& keeper, const agents::Answer& answer) {
  for (const Write& write : answer.writes) {
    if (write.kind == Write::Kind::kTransient && !write.value.empty()) {
      keeper.set_attribute(keeper.state_of(*write.node), write.name, write.value);
      continue;
    }
    // A transient attribute would also hide a permanent one.
    if (write.node != nullptr) keeper.erase_attribute(keeper.state_of(*write.node), write.name);
    if (write.kind != Write::Kind::kTransient &&
        edit_configuration(keeper.situation().cib, write)) {
      keeper.call_for_scheduling();
    }
  }
  list(answer.assumptions, keeper.situation().assumptions);
}

agents::Setting setting_of(StatusKeeper& keeper, WorkingSet& cluster, bool scheduled = false) {
  return {cluster, &keeper.situation().cib, scheduled};
}

std::optional<Moment> moment_of(const GraphAction& action) {
  switch (action.task) {
    case Task::kStart:
    case Task::kMigrateFrom:
      return Moment::kStart;
    case Task::kStop:
      return Moment::kStop;
    case Task::kPromote:
      return Moment::kPromote;
    case Task::kDemote:
      return Moment::kDemote;
    case Task::kMonitor:
      return action.interval == 0 ? std::optional(Moment::kProbe) : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

void adopt_agents(Situation& situation, WorkingSet& loaded) {
  list(agents::adopt(situation.agents, loaded), situation.assumptions);
}

AgentResult ask_agent(StatusKeeper& keeper, WorkingSet& cluster, const AgentCall& call) {
  agents::Memory& memory = keeper.situation().agents;
  const agents::Setting setting = setting_of(keeper, cluster, /*scheduled=*/true);
  agents::Answer answer;
  if (call.action.task == Task::kMonitor) {
    answer = agents::notice_death(memory, setting, call.resource, call.node);
    carry_out(keeper, answer);
  }
  if (const std::optional<Moment> moment = moment_of(call.action)) {
    answer =
        agents::operate(memory, setting, *moment, call.resource, call.node, call.plain_exit_code);
    carry_out(keeper, answer);
  }
  return {answer.exit_code.value_or(call.plain_exit_code), std::move(answer.reason)};
}

void run_recurring_monitors(StatusKeeper& keeper, WorkingSet& cluster) {
  const agents::Answer answer = agents::rest(keeper.situation().agents, cluster);
  carry_out(keeper, answer);
  for (const agents::MonitorFailure& failure : answer.failures) {
    report_failure(keeper, cluster, *failure.primitive, *failure.node, failure.exit_code);
  }
}

int tell_agent_of_death(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                        const Node& node) {
  agents::Memory& memory = keeper.situation().agents;
  agents::record_death(memory, primitive, node);
  if (primitive.maintenance) return rc::kNotRunning;
  const agents::Answer answer =
      agents::notice_death(memory, setting_of(keeper, cluster), primitive, node);
  carry_out(keeper, answer);
  return answer.exit_code.value_or(rc::kNotRunning);
}

void tell_agents_of_loss(StatusKeeper& keeper, const std::function<WorkingSet&()>& cluster,
                         std::string_view node) {
  const auto setting = [&] { return setting_of(keeper, cluster()); };
  carry_out(keeper, agents::lose_node(keeper.situation().agents, setting, node));
}

bool repair_instances(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                      std::string_view node) {
  const std::optional<agents::Answer> answer =
      agents::repair(keeper.situation().agents, setting_of(keeper, cluster), primitive, node);
  if (answer) carry_out(keeper, *answer);
  return answer.has_value();
}

void give_promotion_score(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                          const Node& node, Score score) {
  carry_out(keeper, agents::give_score(keeper.situation().agents, setting_of(keeper, cluster),
                                       primitive, node, score));
}

}  // namespace forebeat::world
