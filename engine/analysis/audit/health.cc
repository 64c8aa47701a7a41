#include "engine/analysis/audit/health.h"

#include <algorithm>
#include <functional>
#include <string_view>

#include "engine/analysis/effects/effects.h"
#include "engine/base/words.h"
#include "engine/world/setbacks.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string>;

// What may be said of some nodes or resources.
struct Complaint {
  Grade grade;
  std::string_view cell;
  std::string_view of_one;
  std::string_view of_several;
};

void note(const Names& names, const Complaint& complaint, Aspect& aspect) {
  if (names.empty()) return;
  const bool one = names.size() == 1;
  aspect.note(complaint.grade,
              concat({one ? names.front() : std::to_string(names.size()), " ", complaint.cell}),
              concat({list_text(names), " ", one ? complaint.of_one : complaint.of_several, "."}));
}

// Guests and the nodes of bundles come and go with their resources, which are judged instead.
Names hosts_that(const Snapshot& cluster, const std::function<bool(const Snapshot::Node&)>& holds) {
  Names names;
  for (const Snapshot::Node& node : cluster.nodes) {
    const bool is_host =
        node.kind == NodeStatus::Kind::kCluster || node.kind == NodeStatus::Kind::kRemote;
    if (is_host && holds(node)) names.push_back(node.name);
  }
  return names;
}

// A remote node whose connection is switched off is not missed.
Names offline_hosts(const Snapshot& cluster, const Readiness& readiness) {
  return hosts_that(cluster, [&](const Snapshot::Node& node) {
    return !node.online && !node.unclean &&
           std::ranges::count(readiness.disabled, node.lifeline) == 0;
  });
}

// Those that have failed in one place, and are not down altogether.
Names partly_failed(const Snapshot& cluster, const Readiness& readiness) {
  Names names;
  for (const Snapshot::Resource& resource : cluster.resources) {
    if (!std::ranges::all_of(resource.instances, &Instance::working) &&
        std::ranges::count(readiness.down, resource.id) == 0) {
      names.push_back(resource.id);
    }
  }
  return names;
}

Names about_to_be_interrupted(const world::Plan& rest) {
  Names names;
  if (rest.rounds == 0) return names;
  for (const Effect& effect : effects_of(rest)) {
    if (!effect.fence_device && effect.interrupted()) names.push_back(effect.resource);
  }
  return names;
}

Names with_failed_actions(Run& loaded) {
  Names names;
  const ClusterStatus status = loaded.status({.failures = true});
  for (const FailedAction& action : status.failed_actions) {
    names.push_back(concat({action.key, " on ", action.node}));
  }
  return names;
}

Names newly_among(Names names, const Names& earlier) {
  std::erase_if(names, [&](const std::string& id) { return std::ranges::count(earlier, id) > 0; });
  return names;
}

void note_troubles(const Baseline& now, const Readiness& later, Health& health) {
  constexpr Grade kBad = Grade::kBad;
  const Readiness& readiness = now.readiness;
  Aspect& aspect = health.aspect;
  if (!readiness.has_quorum) aspect.note(kBad, "no quorum", "The cluster has no quorum.");
  note(readiness.down, {kBad, "down", "is down", "are down"}, aspect);
  note(readiness.unpromoted, {kBad, "unpromoted", "has no primary", "have no primary"}, aspect);
  note(newly_among(later.down, readiness.down),
       {kBad, "stopping", "is about to go down", "are about to go down"}, aspect);
  note(newly_among(later.unpromoted, readiness.unpromoted),
       {kBad, "unpromoted", "will have no primary", "will have no primary"}, aspect);
  note(later.about_to_stop,
       {kBad, "stopping", "goes down at the next recheck", "go down at the next recheck"}, aspect);
  note(newly_among(newly_among(later.unproven.failed, readiness.down), readiness.unpromoted),
       {kBad, "not up", "is not fully in service yet", "are not fully in service yet"}, aspect);
  health.lacks_service = aspect.bad();
  if (later.ending == world::Ending::kStuck) {
    aspect.note(kBad, "stuck", concat({"The cluster gets stuck: ", later.ending_reason, "."}));
  } else if (later.ending != world::Ending::kQuiet) {
    aspect.note(kBad, "restless", "The cluster does not come to rest.");
  }
  const Names unclean = hosts_that(now.snapshot, &Snapshot::Node::unclean);
  note(unclean, {kBad, "unclean", "is unclean", "are unclean"}, aspect);
  health.absent_nodes = offline_hosts(now.snapshot, readiness);
  note(health.absent_nodes, {kBad, "offline", "is offline", "are offline"}, aspect);
  health.absent_nodes.insert(health.absent_nodes.end(), unclean.begin(), unclean.end());
  const Names pending = hosts_that(now.snapshot, [](const Snapshot::Node& node) {
    return node.pending && node.online && !node.unclean;
  });
  note(pending,
       {kBad, "pending", "has not joined, as when Pacemaker is stopped there",
        "have not joined, as when Pacemaker is stopped there"},
       aspect);
  health.absent_nodes.insert(health.absent_nodes.end(), pending.begin(), pending.end());
  note(partly_failed(now.snapshot, readiness), {kBad, "failed", "has failed", "have failed"},
       aspect);
  note(health.flapping, {kBad, "flapping", "keeps failing", "keep failing"}, aspect);
}

void note_warnings(const Baseline& now, const world::Plan& rest, const Names& failed,
                   Aspect& aspect) {
  constexpr Grade kWarning = Grade::kWarning;
  if (!aspect.bad()) {
    note(about_to_be_interrupted(rest),
         {kWarning, "in transition", "is about to be interrupted", "are about to be interrupted"},
         aspect);
  }
  if (now.snapshot.maintenance_mode) {
    aspect.note(kWarning, "maintenance", "The cluster is in maintenance mode.");
  } else {
    note(now.readiness.in_maintenance,
         {kWarning, "unmanaged", "is in maintenance or unmanaged",
          "are in maintenance or unmanaged"},
         aspect);
  }
  note(hosts_that(now.snapshot, [](const auto& node) { return node.standby && !node.pending; }),
       {kWarning, "in standby", "is in standby", "are in standby"}, aspect);
  note(hosts_that(now.snapshot, &Snapshot::Node::red),
       {kWarning, "red", "has red health", "have red health"}, aspect);
  if (!failed.empty()) {
    aspect.note(kWarning, count_text(failed.size(), "failed action"),
                concat({"Failures are on record: ", list_text(failed, 3), "."}));
  }
}

}  // namespace

Health health_of(const world::Situation& now, const world::Plan& rest, const Baseline& at_rest) {
  const Baseline present = baseline_after({.end = now});
  Run loaded = world::load_run(present.situation);
  const world::ResourceIds flapping = world::flapping(loaded.cluster());
  Health health{.aspect = {.grade = Grade::kGood, .text = "yes"},
                .flapping = {flapping.begin(), flapping.end()}};
  note_troubles(present, at_rest.readiness, health);
  note_warnings(present, rest, with_failed_actions(loaded), health.aspect);
  return health;
}

}  // namespace forebeat::analysis
