#include "engine/world/events.h"

#include <algorithm>

#include "engine/base/words.h"
#include "engine/execution/status_edits.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/scenario/edits.h"
#include "engine/shells/script.h"
#include "engine/world/agent_calls.h"
#include "engine/world/monitoring.h"
#include "engine/world/old_copies.h"
#include "engine/world/remote_nodes.h"
#include "engine/world/resource_events.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {
namespace {

using enum scenario::Change::Kind;

// Any change may search the whole configuration.
constexpr std::uint64_t kStepsPerChange = 1'000'000;

void collect_tickets(const Element& element, std::vector<std::string_view>& tickets) {
  if (element.name() == "ticket_state") tickets.push_back(element.id());
  if (element.name() == "rsc_ticket") tickets.push_back(element.attribute("ticket").value_or(""));
  if (element.name() == "node_state" || element.name() == "resources") return;
  for (const Element* child : element.children()) collect_tickets(*child, tickets);
}

// Applies the changes that concern the status. They all see the cluster as it was before the first.
class Events {
 public:
  Events(Situation& situation, Diagnostics& diagnostics, RunCache& runs)
      : before_(situation),
        situation_(situation),
        diagnostics_(diagnostics),
        keeper_(situation),
        runs_(runs) {}

  void apply(const scenario::Arguments& arguments) {
    switch (arguments.change().kind) {
      case kCleanup:
        return clean_up(keeper_, cluster(), arguments, diagnostics_);
      case kRefresh:
        return refresh(keeper_, cluster(), arguments);
      case kRepair:
        return repair(keeper_, cluster(), arguments, diagnostics_);
      case kPromotionScore:
        return set_promotion_score(keeper_, cluster(), arguments);
      case kResourceFail:
        return fail_resource(keeper_, cluster(), arguments, diagnostics_);
      case kNodeUp:
        return bring_up(arguments, arguments.node());
      case kNodeShutdown:
        return shut_down(arguments, arguments.node());
      case kNodeFail:
        return fail(arguments, arguments.node());
      case kOpFail:
        return doom_operation(keeper_, [&]() -> WorkingSet& { return cluster(); }, arguments);
      case kFenceFail:
        situation_.truth.unfenceable_nodes.emplace(arguments.node().name);
        return;
      case kTicketGrant:
        return change(arguments, execution::TicketChange::kGrant);
      case kTicketRevoke:
        return change(arguments, execution::TicketChange::kRevoke);
      case kTicketStandby:
        return change(arguments, execution::TicketChange::kStandby);
      case kTicketActivate:
        return change(arguments, execution::TicketChange::kActivate);
      case kQuorum:
        situation_.truth.forced_quorum = arguments.change().flag;
        return keeper_.set_quorum(arguments.change().flag);
      default:
        return;
    }
  }

 private:
  // Most events need no more than the status, so this is loaded on first use.
  WorkingSet& cluster() {
    if (!run_) run_ = runs_.load(before_);
    return run_->cluster();
  }

  const Node& node_of(const NodeStatus& status) { return *cluster().nodes.named(status.name); }

  void fail(const scenario::Arguments& arguments, const NodeStatus& node) {
    if (!node.online) return arguments.warn_idle(diagnostics_, "the node is not online");
    tell_agents_of_loss(keeper_, [&]() -> WorkingSet& { return cluster(); }, node.name);
    if (node.kind == NodeStatus::Kind::kCluster) {
      situation_.truth.conditions.erase(node.name);
      return keeper_.lose(keeper_.state_of(node));
    }
    Resource* lifeline = launcher_of(node_of(node));
    if (node.kind == NodeStatus::Kind::kRemote) {
      lifeline = node_of(node).connection;
      situation_.truth.dead_remotes.emplace(node.name);
      situation_.assumptions.add("remote-stays-down", "Attempts to reconnect to % fail.",
                                 node.name);
    }
    if (!kill_primitive(keeper_, cluster(), *lifeline, *current_node(*lifeline))) {
      warn_unnoticed(arguments.change(), *lifeline, diagnostics_);
    }
  }

  void shut_down(const scenario::Arguments& arguments, const NodeStatus& node) {
    if (!node.online) return arguments.warn_idle(diagnostics_, "the node is not online");
    if (node.is_launched()) return switch_guest(arguments, node, kDisable);
    if (node.kind == NodeStatus::Kind::kRemote && node.maintenance)
      return remote_leaves_undrained(keeper_, cluster(), node_of(node));
    keeper_.set_attribute(keeper_.state_of(node), "shutdown", std::to_string(keeper_.now()));
  }

  void bring_up(const scenario::Arguments& arguments, const NodeStatus& node) {
    // Powering a remote node on tells the cluster nothing.
    if (situation_.truth.dead_remotes.erase(std::string(node.name)) > 0) {
      situation_.truth.rebooted_remotes.emplace(node.name);
    } else if (node.online && !node.unclean && !node.pending) {
      arguments.warn_idle(diagnostics_, "the node is online");
    } else if (node.is_launched()) {
      switch_guest(arguments, node, kEnable);
    } else if (node.kind == NodeStatus::Kind::kCluster) {
      if (arguments.change().flag || node.unclean) situation_.truth.conditions.erase(node.name);
      situation_.truth.fencers.note_start(node.name, before_.cib);
      keeper_.join(node);
    }
  }

  // A guest is started and stopped through the resource that launches it.
  void switch_guest(const scenario::Arguments& arguments, const NodeStatus& node,
                    scenario::Change::Kind edit) {
    if (node.kind == NodeStatus::Kind::kBundle) {
      scenario::refuse_change(
          arguments.change(), "invalid-change",
          "a bundle starts and stops its own nodes; enable or disable the bundle");
    }
    const scenario::Change change{
        .kind = edit,
        .resource = std::string(launcher_of(node_of(node))->configured_id()),
        .line = arguments.change().line};
    if (scenario::edit_configuration(situation_.cib,
                                     scenario::Arguments(change, *situation_.status), diagnostics_))
      keeper_.call_for_scheduling();
  }

  void change(const scenario::Arguments& arguments, execution::TicketChange what) {
    std::vector<std::string_view> known;
    collect_tickets(situation_.cib.root(), known);
    if (std::ranges::find(known, arguments.change().name) == known.end()) {
      arguments.refuse_unknown("ticket", arguments.change().name, known);
    }
    if (execution::change_ticket(keeper_.editor(), arguments.change().name, what)) {
      keeper_.call_for_scheduling();
    } else {
      arguments.warn_idle(diagnostics_, "it is so already");
    }
  }

  const Situation before_;
  Situation& situation_;
  Diagnostics& diagnostics_;
  StatusKeeper keeper_;
  RunCache& runs_;
  std::shared_ptr<Run> run_;
};

}  // namespace

void apply_step(const scenario::Step& step, Situation& situation, Diagnostics& diagnostics,
                RunCache* cache) {
  const Document before = situation.cib;
  if (step.proposal) {
    if (!same_tree(*step.proposal->root().child("configuration"),
                   *situation.cib.root().child("configuration")))
      leave_copies_behind(situation);
    scenario::replace_configuration(situation.cib, *step.proposal);
    situation.controller.must_schedule = true;
    refresh_status(situation);
  }
  std::vector<scenario::Change> changes = step.changes;
  // These are for apply_commands.
  std::erase_if(changes,
                [](const scenario::Change& each) { return shells::language_of(each).has_value(); });
  std::ranges::stable_sort(changes, {}, &scenario::Change::kind);
  take_newest_copy(changes, situation, diagnostics);
  if (!changes.empty() && changes.front().edits_configuration()) leave_copies_behind(situation);
  Budget budget(situation.environment.limits);
  auto change = changes.begin();
  for (; change != changes.end() && change->edits_configuration(); ++change) {
    budget.charge(kStepsPerChange);
    situation.controller.must_schedule |= scenario::edit_configuration(
        situation.cib, scenario::Arguments(*change, *situation.status), diagnostics);
    const auto next = std::next(change);
    if (next == changes.end() || next->kind != change->kind) refresh_status(situation);
  }
  situation.truth.fencers.note_edit(before, situation.cib, situation.now());

  RunCache own_runs;
  Events events(situation, diagnostics, cache != nullptr ? *cache : own_runs);
  for (; change != changes.end(); ++change) {
    budget.charge(kStepsPerChange);
    events.apply(scenario::Arguments(*change, *situation.status));
  }
}

}  // namespace forebeat::world
