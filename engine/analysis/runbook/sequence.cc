#include "engine/analysis/runbook/sequence.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "engine/analysis/diff/changes.h"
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
         change.kind == Kind::kRefresh || change.kind == Kind::kRepair ||
         change.kind == Kind::kNodeUp || change.kind == Kind::kNodeShutdown ||
         (change.kind >= Kind::kTicketGrant && change.kind <= Kind::kTicketActivate);
}

bool begins_maintenance_mode(const Change& change) {
  return suspends_management(change) &&
         (change.kind == Kind::kOption ||
          (change.kind == Kind::kMaintenance && change.name == "cluster"));
}

// Maintenance covers the other edits, once what it names exists. A node that is down is fenced for
// what it ran when that is managed again.
std::pair<Kind, int> turn_of(const Change& change, bool moves_management) {
  if (moves_management && begins_maintenance_mode(change)) return {Kind::kPcs, -1};
  if (moves_management && suspends_management(change)) return {Kind::kAdd, 1};
  if (moves_management && resumes_management(change)) return {Kind::kRepair, 1};
  // No cleanup reaches a node that is down.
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
  // Where there are both, one may undo the other.
  const bool moves_management = std::ranges::none_of(changes, scenario::suspends_management) ||
                                std::ranges::none_of(changes, scenario::resumes_management);
  std::ranges::stable_sort(ordered, {},
                           [&](const Change& each) { return turn_of(each, moves_management); });
  return ordered;
}

// A cleanup overlooks the death of a resource for as long as that is unmanaged.
Changes with_refreshes(Changes changes) {
  for (Change& change : changes) {
    if (change.kind == Kind::kCleanup) change.kind = Kind::kRefresh;
  }
  return changes;
}

// Where a cluster has come to, and each disturbance on the way, sorted.
struct Progress {
  world::Situation situation;
  std::vector<std::pair<std::string, std::string>> harms;  // A resource or nothing, and a node.
  world::Ending ending = world::Ending::kQuiet;
};

Progress after(const Progress& from, const Changes& changes) {
  world::Plan plan = world::settle(from.situation, {scenario::Step{changes}});
  const Snapshot end = snapshot_of(plan.end);
  Progress progress{std::move(plan.end), from.harms, plan.ending};
  for (const Snapshot::Resource& resource : end.resources) {
    const auto found = plan.activities.find(resource.id);
    if (resource.fence_device || found == plan.activities.end()) continue;
    for (const auto* nodes : {&found->second.interrupted_on, &found->second.migrated_from}) {
      for (const std::string& node : *nodes) progress.harms.emplace_back(resource.id, node);
    }
  }
  for (const std::string& node : plan.fenced_nodes) progress.harms.emplace_back("", node);
  for (const world::DoubleActivity& each : plan.split_brain)
    progress.harms.emplace_back(each.resource, "");
  std::ranges::sort(progress.harms);
  return progress;
}

// The order of constraints, and a maintenance-mode that is off either way, make no difference.
bool has_same_settings(const Document& one, const Document& other) {
  return std::ranges::all_of(list_changes(one, other), [](const ConfigurationChange& change) {
    return change.element == "constraints" ||
           (change.values.size() == 1 && change.values.front().name == "maintenance-mode");
  });
}

// Looks for a way to make the changes one by one that does what they do together.
class Search {
 public:
  Search(const Changes& changes, const world::Situation& start)
      : start_{start}, promised_(after(start_, changes)), end_(snapshot_of(promised_.situation)) {}

  std::optional<Changes> in_some_order(const Changes& changes) {
    tried_ = 0;
    return changes.size() <= kMostChangesTried ? order_from(start_, changes) : std::nullopt;
  }

  // Nothing happens in between, so their order does not matter.
  std::optional<Changes> under_maintenance(Changes changes) const {
    const Change begin{.kind = Kind::kMaintenance, .name = "cluster"};
    const Change end{.kind = Kind::kUnmaintenance, .name = "cluster"};
    std::erase(changes, begin);
    std::erase(changes, end);
    std::optional<Progress> progress = harmless(start_, {begin});
    if (progress) progress = harmless(*progress, changes);
    if (progress && !end_.maintenance_mode) progress = harmless(*progress, {end});
    if (!progress || !arrives(*progress)) return std::nullopt;
    if (!start_.situation.status->maintenance_mode) changes.insert(changes.begin(), begin);
    if (!end_.maintenance_mode) changes.push_back(end);
    return changes;
  }

 private:
  // Nothing if that does more harm than was promised, or names what a later change adds.
  std::optional<Progress> harmless(const Progress& from, const Changes& changes) const {
    std::optional<Progress> progress;
    const auto refusal = refusal_of([&] { progress = after(from, changes); });
    if (refusal && refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
    if (progress && !std::ranges::includes(promised_.harms, progress->harms)) progress.reset();
    return progress;
  }

  bool arrives(const Progress& progress) const {
    const Snapshot end = snapshot_of(progress.situation);
    const auto is_alike = [](const Snapshot::Resource& got, const Snapshot::Resource& wanted) {
      return wanted.fence_device || got.instances == wanted.instances;
    };
    return progress.ending == promised_.ending && end.maintenance_mode == end_.maintenance_mode &&
           std::ranges::equal(end.resources, end_.resources, is_alike) &&
           has_same_settings(promised_.situation.cib, progress.situation.cib);
  }

  std::optional<Changes> order_from(const Progress& from, const Changes& left) {
    if (left.empty()) return arrives(from) ? std::optional(left) : std::nullopt;
    for (std::size_t place = 0; place < left.size() && ++tried_ <= kMostChangesTried; ++place) {
      const std::optional<Progress> next = harmless(from, {left[place]});
      if (!next) continue;
      Changes rest = left;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
      if (std::optional<Changes> order = order_from(*next, rest)) {
        order->insert(order->begin(), left[place]);
        return order;
      }
    }
    return std::nullopt;
  }

  Progress start_;
  Progress promised_;
  Snapshot end_;
  std::size_t tried_ = 0;
};

}  // namespace

Sequence sequence_of(std::span<const Change> changes, const world::Situation& start) {
  Changes at_once(changes.begin(), changes.end());
  std::erase_if(at_once, [](const Change& each) { return each.kind == Kind::kWait; });
  const Changes likeliest = in_likeliest_order(at_once);
  if (likeliest.size() < 2 || !std::ranges::all_of(likeliest, has_command)) return {likeliest};
  Search search(at_once, start);
  const auto faithful = [&](const Changes& these) {
    std::optional<Changes> found = search.in_some_order(these);
    return found ? found : search.under_maintenance(these);
  };
  std::optional<Changes> found = faithful(likeliest);
  if (const Changes stronger = with_refreshes(likeliest); !found && stronger != likeliest)
    found = faithful(stronger);
  return {found.value_or(likeliest), found.has_value()};
}

}  // namespace forebeat::analysis
