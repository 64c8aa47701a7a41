#include "service/methods/runbook.h"

#include <map>
#include <string>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "engine/shells/writing/commands.h"
#include "service/methods/effects.h"
#include "service/methods/scenarios.h"
#include "service/render/effect_summary.h"

namespace forebeat::service {
namespace {

using Kind = analysis::Move::Kind;

// "node1 (standby): db (promoted) and vip".
std::vector<std::string> state_lines(const analysis::Snapshot& cluster) {
  constexpr std::size_t kMostNames = 40;
  std::map<std::string, std::vector<std::string>> running;
  for (const analysis::Snapshot::Resource& resource : cluster.resources) {
    for (const analysis::Instance& instance : resource.instances) {
      running[instance.place()].push_back(
          concat({resource.id, !instance.working           ? " (down)"
                               : instance.works_promoted() ? " (promoted)"
                                                           : ""}));
    }
  }
  std::vector<std::string> lines;
  for (const analysis::Snapshot::Node& node : cluster.nodes) {
    if (node.kind == NodeStatus::Kind::kBundle) continue;
    const std::vector<std::string>& names = running[node.name];
    lines.push_back(
        concat({node.name, node.online ? "" : " (offline)", node.pending ? " (pending)" : "",
                node.standby && !node.pending ? " (standby)" : "",
                node.maintenance ? " (maintenance)" : "", ": ",
                names.empty() ? "nothing" : list_text(names, kMostNames)}));
  }
  return lines;
}

// "; and then until db on node2 has caught up (promotion score 100)".
std::string catching_up_text(std::span<const analysis::Standby> replicas) {
  std::vector<std::string> clauses;
  for (const analysis::Standby& each : replicas) {
    clauses.push_back(
        concat({each.resource, " on ", each.node, " has caught up",
                each.is_modelled ? " (promotion score " + score_text(each.score) + ")" : ""}));
  }
  return clauses.empty() ? "" : "; and then until " + list_text(clauses);
}

void set_wording(const analysis::RunbookStep& step, v1::RunbookStep& out) {
  const analysis::Move& move = step.move;
  const auto word = [&](std::string title, std::string_view sign) {
    out.set_title(std::move(title));
    out.set_wait_for(
        concat({move.node, sign, ", and the cluster is idle", catching_up_text(step.catching_up)}));
  };
  out.set_task(move.task);
  switch (move.kind) {
    case Kind::kStandby:
      return word(concat({"Put ", move.node, " in standby"}), " is in standby");
    case Kind::kStop:
      return word(concat({"Take ", move.node, " out of the cluster"}), " is offline");
    case Kind::kStart:
      out.set_task(concat({"Service ", move.node, ", and reboot it if need be."}));
      return word(concat({"Service ", move.node, " and bring it back"}), " has joined");
    case Kind::kRepair:
      return word(concat({"Repair ", move.changes.front().resource, " on ", move.node}),
                  " shows no failure");
    case Kind::kUnstandby:
      return word(concat({"Take ", move.node, " out of standby"}), " is online");
  }
}

std::string cost_of(const analysis::Damage& damage) {
  std::vector<std::string> clauses;
  const auto add = [&](const std::vector<std::string>& names, std::string_view what) {
    if (!names.empty()) clauses.push_back(clause_about(names, what, what));
  };
  add(damage.lost, "would be lost");
  add(damage.lost_promoted, "would be promoted nowhere");
  if (damage.ending != world::Ending::kQuiet) clauses.emplace_back("the cluster would not recover");
  return clauses.empty() ? "every service would recover" : list_text(clauses);
}

void describe(const analysis::RunbookStep& step, v1::RunbookStep& out) {
  const analysis::Move& move = step.move;
  set_wording(step, out);
  out.set_node(move.node);
  to_proto(scenario::Step{.changes = move.changes}, *out.mutable_step());
  add_all(step.commands, out.mutable_commands());
  out.add_commands(std::string(shells::kWaitCommand));
  add_all(state_lines(analysis::snapshot_of(move.plan.end)), out.mutable_expected());
  for (const analysis::Effect& effect : move.effects) to_proto(effect, *out.add_effects());
  add_all(step.way_back, out.mutable_way_back());
  add_all(move.interrupted, out.mutable_interrupted());
  add_all(move.down, out.mutable_down());
  out.set_trouble(move.trouble);
  for (const auto& [node, damage] : step.exposures) {
    v1::Exposure& added = *out.add_exposures();
    added.set_node(node);
    added.set_fatal(damage.fatal());
    added.set_cost(cost_of(damage));
  }
  out.set_untried_nodes(static_cast<int>(step.untried_nodes));
  out.set_total_timeout_seconds(static_cast<double>(move.plan.critical_path.total_ms) / 1000);
  if (move.estimate.has_basis()) to_proto(move.estimate, *out.mutable_estimate());
}

void add_cautions(const analysis::Runbook& runbook, v1::Runbook& out) {
  const auto add = [&](const std::vector<std::string>& names, std::string_view one,
                       std::string_view several) {
    if (!names.empty()) out.add_cautions(clause_about(names, one, several));
  };
  const analysis::Readiness& readiness = runbook.readiness;
  if (!readiness.has_quorum) out.add_cautions("the cluster has no quorum");
  if (!readiness.fencing_enabled) out.add_cautions("fencing is disabled");
  for (const std::string& clause : readiness.unproven.clauses()) out.add_cautions(clause);
  add(runbook.skipped, "is not online, and is left out", "are not online, and are left out");
  add(readiness.active_twice, "is active twice", "are active twice");
  add(readiness.down, "is down already", "are down already");
  add(readiness.unpromoted, "is promoted nowhere", "are promoted nowhere");
  add(readiness.about_to_stop, "goes down at the next recheck", "go down at the next recheck");
  std::vector<std::string> replicas;
  replicas.reserve(runbook.held_back.size());
  for (const analysis::Standby& each : runbook.held_back)
    replicas.push_back(concat({each.resource, " on ", each.node}));
  add(replicas, "cannot take over now, and is taken to catch up once restarted",
      "cannot take over now, and are taken to catch up once restarted");
  add(readiness.in_maintenance, "is not managed, and will not move",
      "are not managed, and will not move");
}

}  // namespace

std::optional<shells::Language> language_named(std::string_view name) {
  if (name.empty()) return std::nullopt;
  if (name == "pcs") return shells::Language::kPcs;
  if (name == "crm") return shells::Language::kCrm;
  refuse_input("unknown-language", {},
               concat({"commands can be for pcs or crm, not '", abridged(name), "'"}));
}

void to_proto(const analysis::Estimate& estimate, v1::Estimate& out) {
  out.set_seconds(static_cast<double>(estimate.milliseconds) / 1000);
  out.set_recorded_actions(static_cast<int>(estimate.recorded));
  out.set_inferred_actions(static_cast<int>(estimate.inferred));
  out.set_unknown_actions(static_cast<int>(estimate.unknown));
}

void to_proto(const analysis::Runbook& runbook, const world::Situation& start, v1::Runbook& out) {
  out.set_keeps_services_up(runbook.keeps_services_up());
  add_all(runbook.order, out.mutable_order());
  add_all(runbook.skipped, out.mutable_skipped());
  out.set_tried_every_order(runbook.tried_every_order);
  add_cautions(runbook, out);
  add_all(state_lines(analysis::snapshot_of(start)), out.mutable_start());
  for (const analysis::RunbookStep& step : runbook.steps) describe(step, *out.add_steps());
}

scenario::Scenario scenario_of(const analysis::Runbook& runbook) {
  scenario::Scenario scenario;
  for (const analysis::RunbookStep& step : runbook.steps)
    scenario.push_back({.changes = step.move.changes});
  return scenario;
}

}  // namespace forebeat::service
