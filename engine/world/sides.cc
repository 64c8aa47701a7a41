#include "engine/world/sides.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/base/words.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/clock.h"
#include "engine/world/commands.h"
#include "engine/world/events.h"
#include "engine/world/split_brain.h"
#include "engine/world/status_keeper.h"
#include "engine/world/votes.h"

namespace forebeat::world {
namespace {

using scenario::Change;
using enum Change::Kind;

bool concerns_network(const Change& change) {
  return change.kind == kPartition || change.kind == kHeal;
}

const Change* find_change(const scenario::Step& step, Change::Kind kind) {
  const auto found = std::ranges::find(step.changes, kind, &Change::kind);
  return found == step.changes.end() ? nullptr : &*found;
}

std::vector<std::string> member_list(const Situation& side) {
  std::vector<std::string> names;
  for (const NodeStatus& node : side.status->nodes) {
    if (node.kind == NodeStatus::Kind::kCluster && node.online) names.emplace_back(node.name);
  }
  return names;
}

std::vector<std::string> online_nodes(const ClusterStatus& status, const NodeNames& except) {
  std::vector<std::string> names;
  for (const NodeStatus& node : status.nodes) {
    if (node.online && !node.is_launched() && !except.contains(node.name))
      names.emplace_back(node.name);
  }
  return names;
}

// What the scenario makes fail does so on both sides.
void share_faults(const Truth& from, Truth& to) {
  to.doomed_operations = from.doomed_operations;
  to.unfenceable_nodes = from.unfenceable_nodes;
  to.forced_quorum = from.forced_quorum;
}

// Whether the change names a node of this side or, if it names none, a resource that runs there.
bool is_about(const Change& change, const Situation& side) {
  if (change.node.empty()) {
    return std::ranges::count(side.reach.running, change.resource, &Running::resource) > 0;
  }
  return std::ranges::any_of(side.status->nodes, [&](const NodeStatus& node) {
    return equals_ignoring_case(node.name, change.node) &&
           (node.is_launched() ? node.online : !side.reach.beyond.contains(node.name));
  });
}

// A quorum device sides with the lowest node id, so that is the likeliest outcome.
bool has_lowest_id(const Situation& side) {
  const NodeNames members = members_of(*side.status);
  return side.quorum.with_device().holds({members, true, &side.reach.rivals});
}

void take_as_fenced(Situation& side, const std::vector<std::string>& nodes) {
  {
    StatusKeeper keeper(side);
    for (const NodeStatus& node : side.status->nodes) {
      if (std::ranges::count(nodes, node.name) > 0) keeper.record_fenced(keeper.state_of(node));
    }
  }
  refresh_status(side);
}

void list_as_fenced(const std::string& node, SideReport& shooter) {
  if (std::ranges::count(shooter.fences, node) == 0) shooter.fences.push_back(node);
}

// Fencing by watchdog fires no shot. It shows in that the side takes the node for cleanly down.
void add_trusted_resets(const ClusterStatus& view, const SideReport& other, const Plan& plan,
                        SideReport& side) {
  for (const std::string& name : plan.fenced_nodes) {
    const auto node = std::ranges::find(view.nodes, name, &NodeStatus::name);
    const bool is_down = node != view.nodes.end() && !node->online && !node->unclean;
    if (is_down && std::ranges::count(other.nodes, name) > 0) list_as_fenced(name, side);
  }
}

}  // namespace

Sides::Sides(const Situation& start, Plan& plan, Record& record)
    : plan_(plan), record_(record), rest_(start, record), race_winners_(start.race_winners) {
  rest_.situation.race_winners.clear();
  const std::shared_ptr<const OtherSide> other = std::exchange(rest_.situation.other_side, nullptr);
  if (!other) return;
  cut_off_.emplace(other->situation, record);
  if (!other->is_cut_off) std::swap(rest_.situation, cut_off_->situation);
}

const Settler& Sides::settler() const {
  if (!rest_.settler.is_idle()) return rest_.settler;
  return cut_off_ && !cut_off_->settler.is_idle() ? cut_off_->settler : witness().settler;
}

Situation Sides::situation() const {
  Situation seen = witness().situation;
  if (!cut_off_) return seen;
  const Side& other = witness_is_cut_off() ? rest_ : *cut_off_;
  seen.assumptions.merge(other.situation.assumptions);
  seen.other_side = std::make_shared<const OtherSide>(OtherSide{
      .situation = other.situation,
      .is_cut_off = &other != &rest_,
      .whole_status = other.is_up() ? reunited(seen, other.situation).status : seen.status});
  return seen;
}

// Null if the partition is older than the plan.
SideReport* Sides::report_of(const Side& side) {
  if (plan_.partitions.empty()) return nullptr;
  return &side == &rest_ ? &plan_.partitions.back().rest : &plan_.partitions.back().cut_off;
}

void Sides::remember_memberships(const scenario::Step& next) {
  remember_membership(rest_.situation, next.wait());
  if (cut_off_) remember_membership(cut_off_->situation, next.wait());
}

bool Sides::apply(const scenario::Step& step) {
  remember_memberships(step);
  const auto settles = [&] {
    settle();
    return settler().is_idle();
  };
  if (!apply_commands(step, witness().situation, record_.diagnostics(), settles)) return false;
  scenario::Step ordinary = step;
  std::erase_if(ordinary.changes, concerns_network);
  if (cut_off_) {
    apply_to_sides(ordinary);
  } else {
    apply_step(ordinary, rest_.situation, record_.diagnostics(), record_.cache());
  }
  if (const Change* change = find_change(step, kHeal); change != nullptr && change->flag) {
    if (cut_off_) {
      heal();
    } else {
      record_.diagnostics().warning("no-effect", {.line = change->line},
                                    "heal has no effect: there is no partition");
    }
  }
  if (const Change* change = find_change(step, kPartition)) cut(step, *change);
  return true;
}

// An administrator works on the side that the plan is seen from.
Sides::Side& Sides::side_for(const Change& change) {
  Side& near = witness();
  const bool is_local = change.kind == kNodeUp || change.kind == kNodeFail ||
                        change.kind == kNodeShutdown || change.kind == kResourceFail ||
                        change.kind == kPromotionScore || change.kind == kRepair;
  const bool is_far =
      is_local && !is_about(change, near.situation) && is_about(change, opposite(near).situation);
  return is_far ? opposite(near) : near;
}

void Sides::apply_to_sides(const scenario::Step& step) {
  Side& near = witness();
  Side& far = opposite(near);
  scenario::Step here{.proposal = step.proposal};
  scenario::Step there;
  for (const Change& change : step.changes) {
    (&side_for(change) == &near ? here : there).changes.push_back(change);
  }
  if (here.proposal || std::ranges::any_of(here.changes, &Change::edits_configuration)) {
    near.situation.reach.edited_at = near.situation.now();
  }
  apply_step(here, near.situation, record_.diagnostics());
  apply_step(there, far.situation, record_.diagnostics());
  share_faults(near.situation.truth, far.situation.truth);
  refresh_status(near.situation);
  refresh_status(far.situation);
}

void Sides::cut(const scenario::Step& step, const Change& change) {
  if (cut_off_ && rest_.is_up() && cut_off_->is_up()) {
    refuse_change(change, "invalid-change",
                  "the cluster is in two already; heal that partition first");
  }
  if (cut_off_) heal();
  Situation whole = rest_.situation;
  Run run = refresh_status(whole);
  const NodeNames nodes = nodes_to_cut_off(step.changes, *whole.status);
  rest_.situation = side_of(whole, run.cluster(), nodes, false);
  cut_off_.emplace(side_of(whole, run.cluster(), nodes, true), record_);
  PartitionReport& report = plan_.partitions.emplace_back(PartitionReport{.step = record_.step()});
  report.rest.nodes = online_nodes(*whole.status, nodes);
  report.cut_off.nodes = online_nodes(*whole.status, cut_off_->situation.reach.beyond);
  is_new_cut_ = true;
  rest_.situation.assumptions.add("partition-reach",
                                  "Fence devices can be reached from both sides of a partition.");
}

void Sides::heal() {
  if (!plan_.partitions.empty()) plan_.partitions.back().healed = true;
  rest_.situation = reunited(witness().situation, opposite(witness()).situation);
  cut_off_.reset();
}

void Sides::size_up(Side& side) {
  Situation& situation = side.situation;
  if (!is_new_cut_) recount_against(situation, members_of(*opposite(side).situation.status));
  Run run = refresh_status(situation);
  note_running(run.cluster(), situation);
  side.volley = side.is_up() ? first_volley(situation, run) : std::nullopt;
  if (!is_new_cut_) return;
  SideReport& report = *report_of(side);
  report.has_quorum = side.is_up() && situation.status->has_quorum;
  report.votes = votes_text(situation);
  if (side.volley) report.delay = side.volley->delay;
}

RaceWinner Sides::first_to_shoot() {
  using enum RaceWinner;
  if (!cut_off_->volley) return kRest;
  if (!rest_.volley) return kCutOff;
  const FenceDelay ours = rest_.volley->delay;
  const FenceDelay theirs = cut_off_->volley->delay;
  if (ours.most_ms < theirs.least_ms) return kRest;
  if (theirs.most_ms < ours.least_ms) return kCutOff;

  FenceRace race{member_list(rest_.situation), member_list(cut_off_->situation), {kRest, kCutOff}};
  if (has_lowest_id(cut_off_->situation)) std::ranges::reverse(race.possible);
  if (coincide(ours, theirs)) race.possible.push_back(kNeither);
  const std::size_t number = plan_.races.size();
  race.winner = number < race_winners_.size() ? race_winners_[number] : race.possible.front();
  if (number >= race_winners_.size()) {
    rest_.situation.assumptions.add(
        "fence-race",
        concat({"Where only one outcome of a fence race is followed, ", outcome_text(race), "."}));
  }
  return plan_.races.emplace_back(std::move(race)).winner;
}

void Sides::play(Side& side, std::string cut_short) {
  if (!side.is_up()) cut_short = "its nodes are down";
  record_.begin_turn({member_list(side.situation), std::move(cut_short)});
  side.settler.settle();
  record_.end_turn();
  note_running(side.settler.cluster(), side.situation);
  share_faults(side.situation.truth, opposite(side).situation.truth);
}

// The side is about to be shot at.
void Sides::play_doomed(Side& side) {
  Situation& situation = side.situation;
  const Side& shooter = opposite(side);
  const std::string victims = list_text(shooter.volley->targets);
  situation.reach.outdrawn = side.volley.has_value();
  // Two nodes may have a quorum device that the CIB does not show. The loser would then stop.
  if (side.volley && situation.quorum.is_inferred() && situation.quorum.rules().two_node &&
      has_lowest_id(shooter.situation)) {
    Side outvoted(situation, record_);
    StatusKeeper(outvoted.situation).set_quorum(false);
    record_.begin_turn(
        {member_list(situation),
         concat({"this happens only if a quorum device takes quorum from ", victims})});
    outvoted.settler.settle();
  }
  play(side, concat({"this may be cut short by the fencing of ", victims}));
}

// Returns whether any node was still up.
bool Sides::land_shots(Side& shooter) {
  const std::vector<std::string> shot = std::exchange(shooter.situation.reach.shot, {});
  Situation& target = opposite(shooter).situation;
  if (SideReport* report = report_of(shooter)) {
    for (const std::string& node : shot) list_as_fenced(node, *report);
  }
  if (turn_off(target, shot).empty()) return false;
  refresh_status(target);
  return true;
}

// Each turn but the last costs a node, or ends a side's wait for the other's shots.
void Sides::exchange_fire(Side& first) {
  Side* side = &first;
  for (bool goes_on = true; goes_on; side = &opposite(*side)) {
    Side& other = opposite(*side);
    recount_against(side->situation, members_of(*other.situation.status));
    play(*side);
    goes_on = land_shots(*side);
    if (std::exchange(other.situation.reach.outdrawn, false)) {
      other.situation.controller.must_schedule = goes_on = true;
    }
  }
}

void Sides::settle() {
  if (!cut_off_) return rest_.settler.settle();
  size_up(rest_);
  size_up(*cut_off_);
  is_new_cut_ = false;
  const std::vector<Running> ran_here = rest_.situation.reach.running;
  const std::vector<Running> ran_there = cut_off_->situation.reach.running;

  const RaceWinner winner = first_to_shoot();
  Side& first = winner == RaceWinner::kCutOff ? *cut_off_ : rest_;
  Side& second = opposite(first);
  if (first.volley) {
    play_doomed(second);
  } else {
    play(second);
  }
  if (winner == RaceWinner::kNeither) {
    for (Side* side : {&first, &second}) {
      const std::vector<std::string>& targets = side->volley->targets;
      record_.add_fenced(targets, second.settler.cluster());
      take_as_fenced(rest_.situation, targets);
      take_as_fenced(cut_off_->situation, targets);
      side->situation.reach.shot = targets;
    }
    land_shots(first);
  }
  land_shots(second);
  exchange_fire(first);

  find_double_activity({ran_here, rest_.situation.reach.running},
                       {ran_there, cut_off_->situation.reach.running}, plan_.split_brain);
  come_to_rest();
}

bool Sides::settle_until_fencing() {
  if (!cut_off_) return rest_.settler.settle_until_fencing();
  settle();
  return false;
}

void Sides::pass_time(EpochSeconds duration) {
  if (!cut_off_) return rest_.settler.pass_time(duration);
  if (duration == 0) return;
  for (Side* side : {&*cut_off_, &rest_}) {
    record_.begin_turn({member_list(side->situation)});
    side->settler.pass_time(duration);
    record_.end_turn();
    share_faults(side->situation.truth, opposite(*side).situation.truth);
  }
  // A recheck may have started something, or fenced a node at last.
  settle();
}

void Sides::come_to_rest() {
  const EpochSeconds now = std::max(rest_.situation.now(), cut_off_->situation.now());
  for (Side* side : {&rest_, &*cut_off_}) {
    set_clock(side->situation, now);
    SideReport* report = report_of(*side);
    if (report == nullptr) continue;
    report->survives = side->is_up();
    if (report->survives)
      add_trusted_resets(*side->situation.status, *report_of(opposite(*side)), plan_, *report);
  }
  if (record_.observes_rest()) record_.note_rest(situation());
}

}  // namespace forebeat::world
