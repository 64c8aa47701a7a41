#include "engine/analysis/explain/fate.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

Nodes active_hosts(const Resource& primitive) {
  Nodes hosts;
  for (const Node* node : primitive.active_nodes) {
    const Node* old_host = is_bundle_node(*node) ? current_node(*launcher_of(*node)) : nullptr;
    hosts.push_back(old_host != nullptr ? old_host : node);
  }
  return hosts;
}

Predicate left_alone(const Resource& primitive) {
  const Nodes nodes = active_hosts(primitive);
  if (nodes.empty() || primitive.role == Role::kStopped) return {Fate::kStaysStopped, "is stopped"};
  if (primitive.blocked) return {Fate::kBlocked, "is blocked on", nodes};
  if (primitive.role == Role::kPromoted) return {Fate::kStays, "is promoted on", nodes};
  return {Fate::kStays, top(primitive).promotable ? "runs unpromoted on" : "runs on", nodes};
}

// The verb is a participle, with its preposition.
Predicate wanted(const Resource& primitive, const Decision& decision) {
  const Nodes from = active_hosts(primitive);
  const Nodes to =
      primitive.assigned_node != nullptr ? Nodes{host_of(primitive.assigned_node)} : from;
  const auto moved = [&](std::string_view how) {
    return Predicate{Fate::kMoves, concat({how, " from ", names_of(from), " to"}), to};
  };
  switch (decision.kind) {
    case Decision::Kind::kStart:
      return {Fate::kStarts, "started on", to};
    case Decision::Kind::kMove:
      return moved("moved");
    case Decision::Kind::kMigrate:
      return moved("migrated");
    case Decision::Kind::kRecover:
    case Decision::Kind::kRestart:
      if (from.size() > 1 && std::ranges::count(from, to.front()) > 0) {
        return {Fate::kRestarts, concat({"stopped on ", names_of(from), " and started on"}), to};
      }
      return from == to ? Predicate{Fate::kRestarts, "restarted on", to} : moved("moved");
    case Decision::Kind::kRepromote:
      return {Fate::kRestarts, "demoted and promoted again on", to};
    case Decision::Kind::kReload:
      return {Fate::kReloads, "reloaded on", to};
    case Decision::Kind::kPromote:
      return {Fate::kPromoted, "promoted on", to};
    case Decision::Kind::kDemote:
      return {Fate::kDemoted, "demoted on", from};
    case Decision::Kind::kStop:
    case Decision::Kind::kFence:
      break;
  }
  return {Fate::kStops, "stopped on", from};
}

}  // namespace

std::string Predicate::text() const {
  return nodes.empty() ? verb : concat({verb, " ", names_of(nodes)});
}

Predicate predicate_of(const Resource& primitive, const Decision* decision) {
  if (decision == nullptr) return left_alone(primitive);
  Predicate predicate = wanted(primitive, *decision);
  predicate.verb.insert(0, decision->blocked ? "cannot be " : "is being ");
  if (decision->blocked) predicate.fate = Fate::kBlocked;
  return predicate;
}

}  // namespace forebeat::analysis
