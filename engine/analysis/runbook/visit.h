#pragma once

// Taking one node out of a cluster and bringing it back.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/runbook/estimate.h"
#include "engine/analysis/snapshot/snapshot.h"
#include "engine/scenario/change.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// A guest or a bundle's node is a resource, which the cluster moves.
bool is_machine(const Snapshot::Node& node);
bool is_in_cluster(const Snapshot::Node& node);

// One step, and what comes of it.
struct Move {
  enum class Kind : std::uint8_t { kStandby, kStop, kStart, kRepair, kUnstandby };

  bool keeps_services_up() const { return down.empty() && trouble.empty(); }

  Kind kind = Kind::kStandby;
  std::string node;
  std::vector<scenario::Change> changes;
  std::vector<scenario::Change> way_back;
  std::string task;  // What a person does first, besides commands.
  world::Plan plan;
  std::vector<Effect> effects;  // Of what it changes.
  // Services that have a gap, or whose promoted role has. An instance among several is none.
  std::vector<std::string> interrupted;
  // Services that worked when the runbook began and now do not, or that lack their promoted role.
  std::vector<std::string> down;
  std::string trouble;  // "quorum is lost".
  Estimate estimate;
};

// What holds for all the visits of one runbook. Any number of threads may share it.
class Visitor {
 public:
  // `start` must be at rest. `times` must outlive this.
  Visitor(const world::Situation& start, const ExecutionTimes& times);

  // The machines that are online, in node order.
  std::vector<std::string> nodes() const;
  // It leaves the node as it was at the start. It ends early if the cluster does not settle. May
  // throw a Refusal.
  std::vector<Move> visit(const world::Situation& from, const std::string& node) const;
  // Its two parts: the standby, unless the node is in standby anyway, and all that follows.
  std::optional<Move> drain(const world::Situation& from, const std::string& node) const;
  std::vector<Move> service(const world::Situation& drained, const std::string& node) const;

 private:
  void make(Move& move, const world::Situation& from) const;
  void judge(Move& move) const;

  Snapshot start_;
  const ExecutionTimes& times_;
  std::set<std::string> services_;
  std::set<std::string> promoted_;
};

}  // namespace forebeat::analysis
