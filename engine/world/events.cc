#include "engine/world/events.h"

#include <algorithm>

#include "engine/base/words.h"
#include "engine/execution/status_edits.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/scenario/edits.h"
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
  Events(Situation& situation, Diagnostics& diagnostics)
      : before_(situation), situation_(situation), diagnostics_(diagnostics), keeper_(situation) {}

  void apply(const scenario::Arguments& arguments) {
    switch (arguments.change().kind) {
      case kCleanup:
        return clean_up(keeper_, cluster(), arguments, diagnostics_);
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
        return doom(arguments);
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
    if (!run_) run_ = load_run(before_);
    return run_->cluster();
  }

  // What makes a remote node reachable, or launches a guest. Null if it is not configured.
  Resource* lifeline(const NodeStatus& status) {
    const Node& node = *cluster().nodes.named(status.name);
    return is_guest(node) ? launcher_of(node) : node.connection;
  }

  void fail(const scenario::Arguments& arguments, const NodeStatus& node) {
    if (!node.online) return arguments.warn_idle(diagnostics_, "the node is not online");
    if (node.kind == NodeStatus::Kind::kCluster) return keeper_.lose(keeper_.state_of(node));
    Resource& resource = *lifeline(node);
    if (node.kind == NodeStatus::Kind::kRemote) {
      situation_.truth.dead_remotes.emplace(node.name);
      situation_.assumptions.add("remote-stays-down", "Attempts to reconnect to % fail.",
                                 node.name);
    }
    if (!fail_primitive(keeper_, cluster(), resource, *current_node(resource))) {
      arguments.warn_idle(diagnostics_, "in maintenance, the cluster does not notice");
    }
  }

  void shut_down(const scenario::Arguments& arguments, const NodeStatus& node) {
    if (!node.online) return arguments.warn_idle(diagnostics_, "the node is not online");
    if (node.is_launched()) return switch_guest(arguments, node, kDisable);
    keeper_.set_attribute(keeper_.state_of(node), "shutdown", std::to_string(keeper_.now()));
  }

  void bring_up(const scenario::Arguments& arguments, const NodeStatus& node) {
    if (node.online && !node.unclean && !node.pending) {
      return arguments.warn_idle(diagnostics_, "the node is online");
    }
    if (node.is_launched()) return switch_guest(arguments, node, kEnable);
    Element& state = keeper_.state_of(node);
    if (node.kind == NodeStatus::Kind::kCluster) return keeper_.join(state);
    situation_.truth.dead_remotes.erase(std::string(node.name));
    keeper_.forget_boot(state);
    if (Resource* connection = lifeline(node)) {
      for (Node* host : cluster().nodes) forget_failures(keeper_, cluster(), *connection, *host);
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
    const scenario::Change change{.kind = edit,
                                  .resource = std::string(lifeline(node)->configured_id()),
                                  .line = arguments.change().line};
    scenario::edit_configuration(situation_.cib, scenario::Arguments(change, *situation_.status),
                                 diagnostics_);
  }

  void doom(const scenario::Arguments& arguments) {
    const scenario::Change& change = arguments.change();
    const NodeStatus* node = arguments.optional_node();
    situation_.truth.doomed_operations.push_back(
        {.resource = std::string(arguments.resource(change.resource).configured_id),
         .operation = std::string(scenario::action_name(change.action)),
         .node = std::string(node != nullptr ? node->name : ""),
         .exit_code = change.exit_code});
  }

  void change(const scenario::Arguments& arguments, execution::TicketChange what) {
    std::vector<std::string_view> known;
    collect_tickets(situation_.cib.root(), known);
    if (std::ranges::find(known, arguments.change().name) == known.end()) {
      arguments.refuse_unknown("ticket", arguments.change().name, known);
    }
    if (!execution::change_ticket(keeper_.editor(), arguments.change().name, what)) {
      arguments.warn_idle(diagnostics_, "it is so already");
    }
  }

  const Situation before_;
  Situation& situation_;
  Diagnostics& diagnostics_;
  StatusKeeper keeper_;
  std::optional<Run> run_;
};

}  // namespace

EpochSeconds apply_step(const scenario::Step& step, Situation& situation,
                        Diagnostics& diagnostics) {
  if (step.proposal) {
    scenario::replace_configuration(situation.cib, *step.proposal);
    refresh_status(situation);
  }
  std::vector<scenario::Change> changes = step.changes;
  std::ranges::stable_sort(changes, {}, &scenario::Change::kind);
  Budget budget(situation.environment.limits);
  auto change = changes.begin();
  for (; change != changes.end() && change->edits_configuration(); ++change) {
    budget.charge(kStepsPerChange);
    scenario::edit_configuration(situation.cib, scenario::Arguments(*change, *situation.status),
                                 diagnostics);
    const auto next = std::next(change);
    if (next == changes.end() || next->kind != change->kind) refresh_status(situation);
  }

  Events events(situation, diagnostics);
  EpochSeconds wait = 0;
  for (; change != changes.end(); ++change) {
    budget.charge(kStepsPerChange);
    const scenario::Arguments arguments(*change, *situation.status);
    if (change->kind == kWait) wait += change->duration;
    events.apply(arguments);
  }
  return wait;
}

}  // namespace forebeat::world
