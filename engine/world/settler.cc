#include "engine/world/settler.h"

#include <algorithm>
#include <memory>

#include "engine/base/words.h"
#include "engine/model/working_set.h"
#include "engine/world/agent_calls.h"
#include "engine/world/clock.h"
#include "engine/world/votes.h"

namespace forebeat::world {
namespace {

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

template <typename Test>
std::vector<std::string> nodes_where(const ClusterStatus& status, const Test& test) {
  std::vector<std::string> names;
  for (const NodeStatus& node : status.nodes) {
    if (test(node)) names.emplace_back(node.name);
  }
  return names;
}

// Why the scheduler leaves a node unfenced that must be fenced. Empty if there is no such node.
std::string unfenced_reason(const WorkingSet& cluster, const ClusterStatus& status, bool has_dc) {
  const std::vector<std::string> unclean = nodes_where(status, std::mem_fn(&NodeStatus::unclean));
  if (unclean.empty() || !cluster.options.fencing_enabled) return {};
  if (!has_dc) return "no cluster node is left";
  std::string_view cause = "no resource is managed";
  if (!cluster.options.has_quorum) cause = "the cluster has no quorum";
  if (!cluster.has_fence_device && !cluster.options.have_watchdog)
    cause = "there is no fence device";
  return concat({list_text(unclean), " cannot be fenced: ", cause});
}

std::string hung_shutdown_reason(const ClusterStatus& status) {
  const std::vector<std::string> leaving = nodes_where(status, [](const NodeStatus& node) {
    return node.online && node.shutting_down && !node.is_launched();
  });
  if (leaving.empty()) return {};
  return concat({list_text(leaving), kShutdownHangs});
}

bool fences_a_member(const TransitionReport& report, const ClusterStatus& before) {
  return std::ranges::any_of(report.fenced_nodes, [&](const std::string& node) {
    return members_of(before).contains(node);
  });
}

}  // namespace

// The length of a run of transitions that has just happened twice over, or 0.
std::size_t Settler::repeating_length(std::span<const Trace> traces) {
  for (std::size_t length = 1; 2 * length <= traces.size(); ++length) {
    if (std::ranges::equal(traces.last(length), traces.last(2 * length).first(length), {},
                           &Trace::signature, &Trace::signature)) {
      return length;
    }
  }
  return 0;
}

void Settler::settle() {
  run_transitions();
  record_.note_rest(situation_);
}

bool Settler::run_transitions() {
  Progress progress = run_until_fencing();
  const bool changed = progress != Progress::kNone;
  while (progress == Progress::kFenced) progress = run_until_fencing();
  return changed;
}

// A member that is fenced stays down, so nothing before that can be part of a loop.
Settler::Progress Settler::run_until_fencing() {
  const bool& must_schedule = situation_.controller.must_schedule;
  std::vector<Trace> traces;
  for (std::size_t runs = 0; runs < kMaxRounds; ++runs) {
    run_scheduler();
    const bool is_due = has_dc() && must_schedule;
    const TransitionReport report = is_due ? play_transition() : TransitionReport{};
    if (!report.changed) {
      if (is_due && (must_schedule || monitors_find_news())) continue;
      go_idle();
      return traces.empty() ? Progress::kNone : Progress::kChanged;
    }
    set_clock(situation_, situation_.now() + 1);
    if (fences_a_member(report, *situation_.status)) return Progress::kFenced;
    traces.push_back(
        {report.signature + situation_.agents.signature(), story_of(*outcome_, report)});
    if (const std::size_t length = must_schedule ? repeating_length(traces) : 0) {
      give_up(Ending::kLoop,
              "the cluster repeats this without end: ", std::span(traces).last(length));
      return Progress::kChanged;
    }
  }
  give_up(Ending::kRoundLimit,
          concat({"the cluster is still busy after ", count_text(kMaxRounds, "round"),
                  traces.empty() ? "" : ": "}),
          std::span(traces).last(traces.empty() ? 0 : 1));
  return Progress::kChanged;
}

// Lets the watchdog and the monitors have their say first.
void Settler::run_scheduler() {
  const bool& must_schedule = situation_.controller.must_schedule;
  RunCache* const cache = must_schedule && !situation_.watchdog_expired ? record_.cache() : nullptr;
  stamp_time();
  if (const Decided* known = cache != nullptr ? cache->find(situation_) : nullptr) {
    run_ = known->run;
    situation_.status = known->status;
    outcome_ = known->outcome;
    return note_diagnostics();
  }
  load();
  if (situation_.watchdog_expired) {
    record_.add_fenced(reset_by_watchdog(situation_, cluster()), cluster());
    load();
  }
  if (has_dc() && !must_schedule && monitors_find_news()) load();
  decide();
  if (cache != nullptr) cache->keep({run_, situation_.status, outcome_});
}

void Settler::stamp_time() {
  Document& cib = situation_.cib;
  cib.set_attribute(cib.edit_root(), "execution-date", std::to_string(situation_.now()));
}

void Settler::load() {
  // So that the new run can have the memory of the old.
  outcome_.reset();
  run_.reset();
  run_ = std::make_shared<Run>(load_run(situation_));
  situation_.status = std::make_shared<const ClusterStatus>(run_->status());
}

void Settler::decide() {
  outcome_ = std::make_shared<Outcome>(
      record_.schedule(*run_, {.status = std::nullopt, .placements = false}));
  note_diagnostics();
}

void Settler::note_diagnostics() {
  for (const Diagnostic& diagnostic : outcome_->diagnostics) {
    // That may pass, and if it does not, the ending says so.
    if (diagnostic.code != "unclean-node-not-fenced") record_.diagnostics().add(diagnostic);
  }
}

bool Settler::has_dc() const {
  return std::ranges::any_of(situation_.status->nodes, [](const NodeStatus& node) {
    return node.kind == NodeStatus::Kind::kCluster && node.online;
  });
}

bool Settler::monitors_find_news() {
  StatusKeeper keeper(situation_);
  run_recurring_monitors(keeper, cluster());
  return situation_.controller.must_schedule;
}

TransitionReport Settler::play_transition() {
  record_.count_transition();
  const Document input = situation_.cib;
  if (record_.observes_rounds()) outcome_->before = *situation_.status;
  TransitionReport report = carry_out(outcome_->graph, cluster(), situation_);
  record_.add_round(input, situation_.environment, *outcome_, report);

  ControllerState& state = situation_.controller;
  state.scheduled_at = situation_.now();
  state.recheck_at = outcome_->graph.recheck_by;
  if (const EpochSeconds interval = recheck_interval(cluster())) {
    state.recheck_at =
        std::min(state.scheduled_at + interval, state.recheck_at.value_or(INT64_MAX));
  }
  return report;
}

void Settler::go_idle() {
  if (!has_dc()) situation_.controller = {};
  std::string reason = situation_.controller.gave_up_because;
  if (reason.empty()) reason = unfenced_reason(cluster(), *situation_.status, has_dc());
  if (reason.empty()) reason = hung_shutdown_reason(*situation_.status);
  ending_ = reason.empty() ? Ending::kQuiet : Ending::kStuck;
  ending_reason_ = std::move(reason);
}

void Settler::give_up(Ending ending, std::string_view opening, std::span<const Trace> traces) {
  std::vector<std::string> story;
  for (const Trace& trace : traces)
    story.insert(story.end(), trace.story.begin(), trace.story.end());
  ending_ = ending;
  ending_reason_ = concat({opening, list_text(story)});
  stamp_time();
  load();
  decide();
}

void Settler::pass_time(EpochSeconds duration) {
  ControllerState& state = situation_.controller;
  const EpochSeconds end = situation_.now() + duration;
  EpochSeconds quiet_since = situation_.now();
  while (is_idle() && state.recheck_at && *state.recheck_at <= end) {
    set_clock(situation_, std::max(*state.recheck_at, situation_.now()));
    state.must_schedule = true;
    if (run_transitions()) {
      record_.note_rest(situation_);
      quiet_since = situation_.now();
    } else {
      skip_rechecks(quiet_since, end);
    }
  }
  if (!is_idle() || situation_.now() >= end) return;
  set_clock(situation_, end);
  stamp_time();
  record_.note_rest(situation_);
}

// After a recheck that found nothing to do, the next ones find nothing either, until the time that
// the scheduler asked for or until a date_spec changes its answer. In case some expiry was not
// announced, no more is skipped than has been quiet already, and the last recheck is always made.
void Settler::skip_rechecks(EpochSeconds quiet_since, EpochSeconds end) {
  const EpochSeconds interval = recheck_interval(cluster());
  if (interval == 0) return;
  const EpochSeconds now = situation_.now();
  const EpochSeconds asked = outcome_->graph.recheck_by.value_or(INT64_MAX);
  const EpochSeconds horizon = std::min({asked, end - interval, now + (now - quiet_since)});
  situation_.controller.recheck_at =
      std::min(asked, skip_idle_rechecks(situation_, now + interval, interval, horizon));
}

}  // namespace forebeat::world
