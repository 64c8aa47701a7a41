#include "engine/world/settle.h"

#include <algorithm>

#include "engine/base/words.h"
#include "engine/model/working_set.h"
#include "engine/world/controller.h"
#include "engine/world/events.h"

namespace forebeat::world {
namespace {

// How often a cluster schedules when nothing else makes it, unless it is told otherwise.
constexpr EpochSeconds kRecheckInterval = EpochSeconds{15} * 60;

bool has_date_spec(const Element& element) {
  return element.name() == "date_spec" ||
         std::ranges::any_of(element.children(), [](auto* child) { return has_date_spec(*child); });
}

// What one transition did, as far as telling a loop from progress needs.
struct Trace {
  std::size_t signature = 0;
  std::vector<std::string> story;
};

// The length of a run of transitions that has just happened twice over, or 0.
std::size_t repeating_length(std::span<const Trace> traces) {
  for (std::size_t length = 1; 2 * length <= traces.size(); ++length) {
    if (std::ranges::equal(traces.last(length), traces.last(2 * length).first(length), {},
                           &Trace::signature, &Trace::signature)) {
      return length;
    }
  }
  return 0;
}

std::vector<std::string> story_of(const Outcome& outcome, const TransitionReport& report) {
  if (!report.failures.empty()) return report.failures;
  std::vector<std::string> story;
  for (const Decision& decision : outcome.decisions) {
    if (decision.blocked) continue;
    const std::string_view subject = decision.resource.empty() ? decision.node : decision.resource;
    story.push_back(concat({lower_case(verb_of(decision.kind)), " ", subject}));
  }
  if (!story.empty()) return story;
  for (const GraphAction& action : outcome.graph.actions) {
    if (action.node) story.push_back(concat({action.key, " on ", *action.node}));
  }
  return story;
}

// Why the scheduler leaves a node unfenced that must be fenced. Empty if there is no such node.
std::string unfenced_reason(const WorkingSet& cluster, const ClusterStatus& status) {
  std::vector<std::string> unclean;
  for (const NodeStatus& node : status.nodes) {
    if (node.unclean) unclean.emplace_back(node.name);
  }
  if (unclean.empty() || !cluster.options.fencing_enabled) return {};
  std::string_view cause = "no resource is managed";
  if (!cluster.options.has_quorum) cause = "the cluster has no quorum";
  if (!cluster.has_fence_device && !cluster.options.have_watchdog)
    cause = "there is no fence device";
  return concat({list_text(unclean), " cannot be fenced: ", cause});
}

class Settler {
 public:
  Settler(const Situation& start, const RoundObserver& observe, const RestObserver& observe_rest)
      : plan_{.before = start.status, .end = start},
        observe_(observe),
        observe_rest_(observe_rest) {}

  Plan run(const scenario::Scenario& scenario) {
    if (scenario.empty()) settle();
    while (step_ < scenario.size() && plan_.settles()) {
      const EpochSeconds wait = apply_step(scenario[step_++], plan_.end, diagnostics_);
      settle();
      pass_time(wait);
    }
    conclude();
    return std::move(plan_);
  }

 private:
  EpochSeconds& now() { return plan_.end.environment.now.epoch; }

  void schedule() {
    Situation& situation = plan_.end;
    situation.cib.set_attribute(situation.cib.edit_root(), "execution-date", std::to_string(now()));
    run_ = load_run(situation);
    outcome_ = run_->schedule({.placements = false});
    situation.status = std::make_shared<const ClusterStatus>(std::move(outcome_.before));
    for (const Diagnostic& diagnostic : outcome_.diagnostics) {
      // That may pass, and if it does not, the ending says so.
      if (diagnostic.code != "unclean-node-not-fenced") diagnostics_.add(diagnostic);
    }
    ++runs_;
  }

  void settle() {
    play_rounds();
    if (observe_rest_) observe_rest_(step_, plan_.end, plan_.activities);
  }

  void play_rounds() {
    std::vector<Trace> traces;
    while (runs_ < kMaxRounds) {
      schedule();
      const TransitionReport report = play_round();
      if (!report.changed) return come_to_rest(report);
      ++now();
      traces.push_back({report.signature, story_of(outcome_, report)});
      if (const std::size_t length = repeating_length(traces)) {
        return give_up(Ending::kLoop,
                       "the cluster repeats this without end: ", std::span(traces).last(length));
      }
    }
    give_up(Ending::kRoundLimit,
            concat({"the cluster is still busy after ", count_text(kMaxRounds, "round"),
                    traces.empty() ? "" : ": "}),
            std::span(traces).last(traces.empty() ? 0 : 1));
  }

  TransitionReport play_round() {
    const Document input = plan_.end.cib;
    TransitionReport report =
        carry_out(outcome_.graph, run_->cluster(), plan_.end, plan_.activities);
    // Fencing that failed is tried again to no purpose.
    const auto is_known = [&](const std::string& failure) {
      return std::ranges::count(last_failures_, failure) > 0;
    };
    if (!report.changed && std::ranges::all_of(report.failures, is_known)) return report;
    last_failures_ = report.failures;
    if (observe_) {
      outcome_.before = *plan_.end.status;
      observe_({step_, input, plan_.end.environment, outcome_, report.failures});
    }
    for (PathAction& action : report.critical_path) {
      action.round = plan_.rounds;
      plan_.critical_path.total_ms += action.timeout;
      plan_.critical_path.actions.push_back(std::move(action));
    }
    for (const std::string& node : report.fenced_nodes) {
      if (std::ranges::count(plan_.fenced_nodes, node) == 0) plan_.fenced_nodes.push_back(node);
    }
    ++plan_.rounds;
    return report;
  }

  void come_to_rest(const TransitionReport& report) {
    std::string reason = list_text(report.failures);
    if (reason.empty()) reason = unfenced_reason(run_->cluster(), *plan_.end.status);
    if (reason.empty() && report.stalled) {
      reason = "some actions wait for each other, or for one that cannot run";
    }
    plan_.ending = reason.empty() ? Ending::kQuiet : Ending::kStuck;
    plan_.ending_reason = std::move(reason);
  }

  void give_up(Ending ending, std::string_view opening, std::span<const Trace> traces) {
    std::vector<std::string> story;
    for (const Trace& trace : traces)
      story.insert(story.end(), trace.story.begin(), trace.story.end());
    plan_.ending = ending;
    plan_.ending_reason = concat({opening, list_text(story)});
    schedule();
  }

  // The scheduler says when it next wants to run, except for rules with a date_spec.
  void pass_time(EpochSeconds duration) {
    if (duration == 0) return;
    const EpochSeconds end = now() + duration;
    const bool polls = has_date_spec(*plan_.end.cib.root().child("configuration"));
    while (now() < end && plan_.settles()) {
      EpochSeconds next = std::min(end, outcome_.graph.recheck_by.value_or(end));
      if (polls) next = std::min(next, now() + kRecheckInterval);
      now() = std::max(next, now() + 1);
      settle();
    }
  }

  void conclude() {
    for (const Decision& decision : outcome_.decisions) {
      if (decision.blocked || plan_.ending == Ending::kStuck) {
        plan_.blocked.emplace_back(decision).blocked = true;
      }
    }
    plan_.followers = followers_of_promotables(run_->cluster());
    list_assumptions();
    for (const DoomedOperation& doomed : plan_.end.truth.doomed_operations) {
      if (doomed.tried) continue;
      diagnostics_.warning("never-tried", {},
                           concat({"op_fail ", doomed.resource, ":", doomed.operation,
                                   doomed.node.empty() ? "" : "@", doomed.node,
                                   " has no effect: the operation is never tried"}));
    }
    plan_.diagnostics = diagnostics_.list();
  }

  void list_assumptions() {
    Assumptions& assumptions = plan_.end.assumptions;
    for (const ResourceStatus& resource : plan_.end.status->resources) {
      for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
        if (!part.children.empty() || part.active_nodes.empty() || part.role <= Role::kStarted)
          return;
        assumptions.add(
            "promotion-scores",
            "The promotion scores of % stay as they are, though agents can change them.",
            part.configured_id);
      });
    }
    const auto is_missing = [](const NodeStatus& node) { return node.expected_up && !node.online; };
    if (!run_->cluster().options.fencing_enabled &&
        std::ranges::any_of(plan_.end.status->nodes, is_missing)) {
      assumptions.add(
          "fencing-disabled",
          "Fencing is disabled, so a lost node is trusted to have stopped its resources.");
    }
    assumptions.add("operations-succeed", "Operations succeed unless the scenario says otherwise.");
  }

  Plan plan_;
  const RoundObserver& observe_;
  const RestObserver& observe_rest_;
  Diagnostics diagnostics_;

  std::size_t step_ = 0;
  std::size_t runs_ = 0;
  std::vector<std::string> last_failures_;
  // The latest run of the scheduler.
  std::optional<Run> run_;
  Outcome outcome_;
};

}  // namespace

Plan settle(const Situation& start, const scenario::Scenario& scenario,
            const RoundObserver& observe, const RestObserver& observe_rest) {
  return Settler(start, observe, observe_rest).run(scenario);
}

}  // namespace forebeat::world
