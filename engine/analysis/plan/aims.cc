#include "engine/analysis/plan/aims.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/base/text.h"
#include "engine/scenario/vocabulary.h"

namespace forebeat::analysis {
namespace {

using Parts = std::vector<const Snapshot::Resource*>;
using scenario::Change;

Parts parts_of(const Snapshot& snapshot, std::string_view id) {
  Parts parts;
  for (const Snapshot::Resource& resource : snapshot.resources) {
    if (resource.id == id || std::ranges::count(resource.holders, id) > 0)
      parts.push_back(&resource);
  }
  return parts;
}

bool is_on(const Instance& instance, std::string_view node) {
  return equals_ignoring_case(instance.place(), node) || equals_ignoring_case(instance.node, node);
}

MissedAim miss(const Snapshot::Resource& resource, std::string_view what,
               std::string_view node = "") {
  return {.outcome = concat({resource.id, what, node}), .resource = resource.id};
}

std::optional<MissedAim> check_move(const Parts& parts, const std::string& node) {
  for (const Snapshot::Resource* part : parts) {
    // A group may have members that are switched off.
    if (part->disabled && std::ranges::any_of(parts, &Snapshot::Resource::works)) continue;
    const bool arrived = std::ranges::any_of(part->instances, [&](const Instance& each) {
      return is_on(each, node) && (part->promotable ? each.works_promoted() : each.working);
    });
    if (arrived) continue;
    MissedAim missed =
        miss(*part, part->promotable ? " is not promoted on " : " does not get to ", node);
    missed.node = node;
    return missed;
  }
  return std::nullopt;
}

std::optional<MissedAim> check_running(const Parts& parts) {
  const auto idle = std::ranges::find_if_not(parts, &Snapshot::Resource::works);
  return idle != parts.end() ? std::optional(miss(**idle, " does not start")) : std::nullopt;
}

// Without a node, from everywhere.
std::optional<MissedAim> check_gone(const Parts& parts, std::string_view node) {
  for (const Snapshot::Resource* part : parts) {
    for (const Instance& instance : part->instances) {
      if (node.empty()) return miss(*part, " does not stop");
      if (is_on(instance, node)) return miss(*part, " does not leave ", instance.place());
    }
  }
  return std::nullopt;
}

std::optional<MissedAim> check(const Change& change, const Snapshot& after) {
  switch (change.kind) {
    case Change::Kind::kMove:
      return check_move(parts_of(after, change.resource), change.node);
    case Change::Kind::kEnable:
      return check_running(parts_of(after, change.resource));
    case Change::Kind::kBan:
      return check_gone(parts_of(after, change.resource), change.node);
    case Change::Kind::kDisable:
      return check_gone(parts_of(after, change.resource), "");
    case Change::Kind::kStandby: {
      Parts all;
      for (const Snapshot::Resource& resource : after.resources) all.push_back(&resource);
      return check_gone(all, change.node);
    }
    default:
      return std::nullopt;
  }
}

}  // namespace

std::vector<MissedAim> missed_aims(const scenario::Step& step, const Snapshot& after) {
  std::vector<MissedAim> missed;
  for (const Change& change : step.changes) {
    std::optional<MissedAim> found = check(change, after);
    if (!found) continue;
    found->change = scenario::change_text(change);
    missed.push_back(std::move(*found));
  }
  return missed;
}

}  // namespace forebeat::analysis
