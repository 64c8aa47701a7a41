#include "engine/analysis/runbook/visit.h"

#include <algorithm>
#include <utility>

#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using scenario::Change;

bool has_gap(const Effect& effect) {
  const auto count_working = [](const std::vector<Instance>& instances) {
    return std::ranges::count(instances, true, &Instance::working);
  };
  const auto count_promoted = [](const std::vector<Instance>& instances) {
    return std::ranges::count_if(instances, &Instance::works_promoted);
  };
  const auto promoted = count_promoted(effect.interruptions);
  return effect.interrupted() &&
         (count_working(effect.interruptions) == count_working(effect.before) ||
          (promoted > 0 && promoted == count_promoted(effect.before)));
}

// A remote node is taken out by stopping its connection.
std::pair<Change, Change> stop_and_start(const Snapshot::Node& node) {
  if (node.kind == NodeStatus::Kind::kRemote) {
    return {{.kind = Change::Kind::kDisable, .resource = node.lifeline},
            {.kind = Change::Kind::kEnable, .resource = node.lifeline}};
  }
  return {{.kind = Change::Kind::kNodeShutdown, .node = node.name},
          {.kind = Change::Kind::kNodeUp, .node = node.name}};
}

}  // namespace

bool is_machine(const Snapshot::Node& node) {
  return node.kind == NodeStatus::Kind::kCluster || node.kind == NodeStatus::Kind::kRemote;
}

bool is_in_cluster(const Snapshot::Node& node) {
  return node.online && !node.unclean && !node.pending;
}

Visitor::Visitor(const world::Situation& start, const ExecutionTimes& times)
    : start_(snapshot_of(start)), times_(times) {
  for (const Snapshot::Resource& resource : start_.resources) {
    if (resource.fence_device || resource.orphan || !resource.works()) continue;
    services_.insert(resource.id);
    if (resource.works_promoted()) promoted_.insert(resource.id);
  }
  for (const Snapshot::Node& node : start_.nodes) {
    if (node.kind == NodeStatus::Kind::kRemote) services_.erase(node.lifeline);
  }
}

std::vector<std::string> Visitor::nodes() const {
  std::vector<std::string> names;
  for (const Snapshot::Node& node : start_.nodes) {
    if (is_machine(node) && is_in_cluster(node)) names.push_back(node.name);
  }
  return names;
}

void Visitor::judge(Move& move) const {
  const world::Plan& plan = move.plan;
  const Snapshot now = snapshot_of(plan.end);
  const bool is_out = move.kind == Move::Kind::kStop;
  // What the cluster leaves running on the node, being unmanaged, ends when the node is serviced.
  const auto lasts = [&](const Instance& each) {
    return each.working && (!is_out || (each.node != move.node && each.host != move.node));
  };
  std::set<std::string> down = services_;
  for (const Snapshot::Resource& resource : now.resources) {
    const bool needs_role = promoted_.contains(resource.id);
    if (std::ranges::any_of(resource.instances, [&](const Instance& each) {
          return lasts(each) && (!needs_role || each.works_promoted());
        })) {
      down.erase(resource.id);
    }
  }
  move.down.assign(down.begin(), down.end());
  const Snapshot::Node* const node = now.find_node(move.node);
  if (plan.ending != world::Ending::kQuiet) {
    move.trouble = plan.ending_reason;
  } else if (!plan.split_brain.empty()) {
    move.trouble = describe(plan.split_brain.front());
  } else if (!plan.fenced_nodes.empty()) {
    move.trouble = concat({"the cluster fences ", list_text(plan.fenced_nodes)});
  } else if (start_.has_quorum && !now.has_quorum && is_out) {
    move.trouble = "quorum is lost";
  } else if (is_out && node != nullptr && node->online) {
    move.trouble = concat({move.node, " does not leave the cluster"});
  } else if (move.kind == Move::Kind::kStart && (node == nullptr || !node->online)) {
    move.trouble = concat({move.node, " does not come back"});
  }
}

void Visitor::make(Move& move, const world::Situation& from) const {
  move.plan =
      world::settle(from, {scenario::Step{.changes = move.changes}},
                    [&](const world::Round& round) { move.estimate += times_.estimate(round); });
  for (Effect& effect : effects_of(move.plan, snapshot_of(from))) {
    if (!effect.changed()) continue;
    if (services_.contains(effect.resource) && has_gap(effect))
      move.interrupted.push_back(effect.resource);
    move.effects.push_back(std::move(effect));
  }
  judge(move);
}

std::vector<Move> Visitor::visit(const world::Situation& from, const std::string& node) const {
  std::optional<Move> first = drain(from, node);
  std::vector<Move> moves;
  if (!first || first->plan.settles()) moves = service(first ? first->plan.end : from, node);
  if (first) moves.insert(moves.begin(), *std::move(first));
  return moves;
}

std::optional<Move> Visitor::drain(const world::Situation& from, const std::string& node) const {
  if (start_.find_node(node)->standby) return std::nullopt;
  Move move{.kind = Move::Kind::kStandby,
            .node = node,
            .changes = {{.kind = Change::Kind::kStandby, .node = node}},
            .way_back = {{.kind = Change::Kind::kUnstandby, .node = node}},
            .plan = {.end = from}};
  make(move, from);
  return move;
}

std::vector<Move> Visitor::service(const world::Situation& drained, const std::string& node) const {
  const Snapshot::Node& state = *start_.find_node(node);
  const Change standby{.kind = Change::Kind::kStandby, .node = node};
  const Change unstandby{.kind = Change::Kind::kUnstandby, .node = node};
  const auto& [stop, start] = stop_and_start(state);
  std::vector<Move> moves;
  const auto add = [&](Move::Kind kind, const Change& change, std::vector<Change> way_back,
                       std::string task = {}) {
    if (!moves.empty() && !moves.back().plan.settles()) return;
    const world::Situation& before = moves.empty() ? drained : moves.back().plan.end;
    Move move{.kind = kind,
              .node = node,
              .changes = {change},
              .way_back = std::move(way_back),
              .task = std::move(task),
              .plan = {.end = before}};
    make(move, before);
    moves.push_back(std::move(move));
  };
  // An agent may say what it needs before it is started again, or only once that has failed.
  const auto add_repairs = [&] {
    for (const world::agents::Repair& repair : moves.back().plan.end.agents.repairs()) {
      if (repair.node != node) continue;
      add(Move::Kind::kRepair,
          {.kind = Change::Kind::kRepair, .resource = repair.resource, .node = node}, {},
          repair.task);
    }
  };
  add(Move::Kind::kStop, stop, {start});
  add(Move::Kind::kStart, start, {stop});
  add_repairs();
  if (state.standby) return moves;
  add(Move::Kind::kUnstandby, unstandby, {standby});
  add_repairs();
  return moves;
}

}  // namespace forebeat::analysis
