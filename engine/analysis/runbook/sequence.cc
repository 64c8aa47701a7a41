#include "engine/analysis/runbook/sequence.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/base/refusal.h"
#include "engine/scenario/management.h"
#include "engine/shells/script.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {
namespace {

using scenario::Change;
using Kind = Change::Kind;
using Changes = std::vector<Change>;

// An administrator does it, with a command that is printed.
bool has_command(const Change& change) {
  if (shells::language_of(change)) return false;
  return change.edits_configuration() || change.kind == Kind::kCleanup ||
         change.kind == Kind::kRepair || change.kind == Kind::kNodeUp ||
         change.kind == Kind::kNodeShutdown ||
         (change.kind >= Kind::kTicketGrant && change.kind <= Kind::kTicketActivate);
}

// Maintenance covers the other edits, once what it names exists. A node that is down is fenced for
// what it ran when that is managed again, and no cleanup reaches it.
std::pair<Kind, int> turn_of(const Change& change) {
  if (suspends_management(change)) return {Kind::kAdd, 1};
  if (resumes_management(change)) return {Kind::kRepair, 1};
  if (change.kind == Kind::kNodeUp) return {Kind::kCleanup, -1};
  return {change.kind, 0};
}

Changes in_likeliest_order(std::span<const Change> changes) {
  Changes ordered;
  for (const Change& change : changes) {
    // A repair ends with a cleanup of its own.
    Change repair = change;
    repair.kind = Kind::kRepair;
    if (change.kind != Kind::kCleanup || std::ranges::count(changes, repair) == 0)
      ordered.push_back(change);
  }
  std::ranges::stable_sort(ordered, {}, turn_of);
  return ordered;
}

// What the changes do together, to hold other ways of making them to.
class Promise {
 public:
  Promise(const Changes& changes, const world::Situation& start)
      : start_(start),
        plan_(world::settle(start, {scenario::Step{changes}})),
        end_(snapshot_of(plan_.end)) {}

  bool ends_in_maintenance() const { return end_.maintenance_mode; }

  bool is_kept_by(const scenario::Scenario& steps) const {
    std::optional<world::Plan> plan;
    const auto refusal = refusal_of([&] { plan = world::settle(start_, steps); });
    // One change may name what another adds.
    if (refusal && refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
    return plan && plan->ending == plan_.ending && plan->fenced_nodes == plan_.fenced_nodes &&
           plan->split_brain.size() <= plan_.split_brain.size() &&
           std::ranges::equal(snapshot_of(plan->end).resources, end_.resources,
                              [&](const Snapshot::Resource& got, const Snapshot::Resource& wanted) {
                                return wanted.fence_device || (got.instances == wanted.instances &&
                                                               is_spared(got.id, *plan));
                              });
  }

 private:
  bool is_spared(const std::string& id, const world::Plan& plan) const {
    const auto got = plan.activities.find(id);
    const auto wanted = plan_.activities.find(id);
    if (got == plan.activities.end()) return true;
    const world::Activity none;
    const world::Activity& most = wanted != plan_.activities.end() ? wanted->second : none;
    return std::ranges::includes(most.interrupted_on, got->second.interrupted_on) &&
           std::ranges::includes(most.migrated_from, got->second.migrated_from);
  }

  const world::Situation& start_;
  world::Plan plan_;
  Snapshot end_;
};

std::optional<Changes> faithful_order(const Changes& changes, const Promise& promise) {
  if (changes.size() > kMostChangesTriedInTurn) return std::nullopt;
  std::vector<std::size_t> places(changes.size());
  std::iota(places.begin(), places.end(), 0);
  do {
    Changes order;
    scenario::Scenario steps;
    for (const std::size_t place : places) steps.push_back({{order.emplace_back(changes[place])}});
    if (promise.is_kept_by(steps)) return order;
  } while (changes.size() <= kMostChangesPermuted && std::ranges::next_permutation(places).found);
  return std::nullopt;
}

std::optional<Changes> under_maintenance(Changes changes, const Promise& promise) {
  const Change begin{.kind = Kind::kMaintenance, .name = "cluster"};
  const Change end{.kind = Kind::kUnmaintenance, .name = "cluster"};
  std::erase(changes, begin);
  std::erase(changes, end);
  if (!promise.is_kept_by({{{begin}}, {changes}, {{end}}})) return std::nullopt;
  changes.insert(changes.begin(), begin);
  changes.push_back(end);
  return changes;
}

}  // namespace

Sequence sequence_of(std::span<const Change> changes, const world::Situation& start) {
  Changes likeliest = in_likeliest_order(changes);
  std::erase_if(likeliest, [](const Change& each) { return each.kind == Kind::kWait; });
  if (likeliest.size() < 2 || !std::ranges::all_of(likeliest, has_command)) return {likeliest};
  const Promise promise(likeliest, start);
  if (std::optional<Changes> order = faithful_order(likeliest, promise)) return {*std::move(order)};
  // The likeliest order begins with maintenance-mode, or has it throughout.
  if (promise.ends_in_maintenance()) return {likeliest};
  if (std::optional<Changes> covered = under_maintenance(likeliest, promise))
    return {*std::move(covered)};
  return {likeliest, /*is_faithful=*/false};
}

}  // namespace forebeat::analysis
