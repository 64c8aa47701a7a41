#include <algorithm>
#include <optional>

#include "engine/base/rules.h"
#include "engine/model/assignment.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/node_ranking.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/stages/placement/assign.h"
#include "engine/stages/placement/capacity.h"
#include "engine/stages/placement/follow.h"
#include "engine/stages/placement/merge.h"

namespace forebeat {
namespace {

using Verdict = PlacementVerdict::Kind;

void follow_primary(PlacementContext& context, Resource& primitive, const Colocation& colocation) {
  // A colocation of the promoted role, or a finite dislike, is undone if it would leave no node at
  // all.
  const bool has_safety_net = colocation.dependent_role == Role::kPromoted ||
                              (colocation.score < 0 && colocation.score > -kInfinity);
  std::optional<ScoreTable> before;
  if (has_safety_net) before = primitive.table;
  if (!colocation.primary->assigned || primitive.release.has(Rule::kTwoPasses)) {
    assign(context, *colocation.primary);
  }
  follow(context, primitive, colocation);
  if (before && !primitive.table.usable()) {
    primitive.table = std::move(*before);
    primitive.table.note_copies();
  }
}

void apply_colocations(PlacementContext& context, Resource& primitive) {
  const Colocations primaries = effective_primaries(primitive);
  const Colocations dependents = effective_dependents(primitive);
  const bool mandatory_first = !primitive.release.has(Rule::kTwoPasses);
  const auto is_early = [&](const Colocation& colocation) {
    return mandatory_first && colocation.mandatory();
  };
  for (const bool early : {true, false}) {
    for (const Colocation* colocation : primaries) {
      if (is_early(*colocation) == early) follow_primary(context, primitive, *colocation);
    }
    for (const Colocation* colocation : dependents) {
      if (is_early(*colocation) != early) continue;
      merge_dependent(context, primitive, *colocation, {.sums_tails = true});
    }
  }
}

void limit_by_next_role(WorkingSet& cluster, Resource& primitive) {
  if (primitive.next_role == Role::kStopped) {
    ban_everywhere(cluster, primitive, {Cause::Kind::kNextRoleStopped});
  } else if (!cluster.options.has_quorum &&
             cluster.options.quorum_policy == QuorumPolicy::kFreeze &&
             primitive.next_role > primitive.role) {
    primitive.next_role = primitive.role;
    const bool stopped = primitive.role == Role::kStopped;
    (stopped ? primitive.stop_cause : primitive.demote_cause) = {StateCause::Kind::kNoQuorum};
  }
}

struct Choice {
  Node* node = nullptr;
  Verdict verdict = Verdict::kNoUsableNode;
  bool by_tie_break = false;
};

// What put the leader ahead of the runner-up among the nodes that share its score.
Verdict tie_break(const ScoreTable& table, const NodeRanking& ranking, const Node& leader) {
  Verdict verdict = Verdict::kHighestScore;
  for (const auto [node, score] : table) {
    if (score != table.score(leader) || &node == &leader) continue;
    verdict = std::max(verdict, ranking.compare(leader, node).decided_by);
  }
  return verdict;
}

Choice choose_node(const WorkingSet& cluster, const Resource& primitive, Node* preferred) {
  const ScoreTable& table = primitive.table;
  Node* current = current_node(primitive);
  const NodeRanking ranking(cluster, &table, current);
  Node* leader = ranking.leader();
  if (leader == nullptr) return {};
  const Score best = table.score(*leader);
  if (best < 0 || !(leader->available() || is_guest(*leader))) return {};

  const Verdict by_ranking = tie_break(table, ranking, *leader);
  const auto unless_alone = [&](Verdict kind) {
    return by_ranking == Verdict::kHighestScore ? by_ranking : kind;
  };
  if (preferred != nullptr && preferred->available() && table.score(*preferred) >= best) {
    return {preferred, unless_alone(Verdict::kPreferredNode)};
  }
  // At a score of 0, Pacemaker moves a running resource just to even out the nodes.
  const Resource* parent = primitive.parent;
  const bool in_unique_clone = parent != nullptr && parent->is<Clone>() && parent->unique;
  if (current != nullptr && best > 0 && leader->available() && table.score(*current) == best &&
      current->available() && current->base_score >= 0 && !in_unique_clone) {
    return {current, unless_alone(Verdict::kCurrentNode)};
  }
  return {leader, by_ranking, by_ranking != Verdict::kHighestScore};
}

// Whether the choice could have been another if the nodes had held more or fewer resources.
bool rests_on_counts(const ScoreTable& table, const Choice& choice) {
  if (choice.node != nullptr && choice.node->available()) return choice.by_tie_break;
  // Nodes that are not available all tie, and a guest among them is taken if it happens to lead.
  for (const auto [node, score] : table) {
    if (score >= 0 && is_guest(node)) return true;
  }
  return false;
}

void carry_out(WorkingSet& cluster, Resource& primitive, const Choice& choice, bool tentative) {
  primitive.placement.kind = choice.verdict;
  if (choice.node != nullptr) {
    const bool by_force = choice.verdict == Verdict::kUnmanaged;
    place(cluster, primitive, *choice.node,
          by_force ? choice.node->base_score : primitive.table.score(*choice.node));
  } else if (tentative) {
    place_nowhere_for_now(primitive);
  } else {
    force_out(primitive);
  }
}

void decide(PlacementContext& context, Resource& primitive, const AssignRequest& request) {
  WorkingSet& cluster = context.cluster;
  if (cluster.options.fencing_enabled && !cluster.has_fence_device) {
    unmanage(primitive, {StateCause::Kind::kNoFenceDevice});
  }
  if (!primitive.managed) {
    primitive.next_role = primitive.role;
    carry_out(cluster, primitive, {current_node(primitive), Verdict::kUnmanaged},
              request.tentative);
  } else if (cluster.options.stop_all_resources) {
    carry_out(cluster, primitive, {nullptr, Verdict::kStopAllResources}, request.tentative);
  } else {
    Node* roomiest = ban_nodes_without_capacity(context, primitive);
    // An interleaved instance that found no partner has been assigned to no node while following
    // its primaries.
    if (primitive.assigned) return;
    Node* preferred = request.preferred != nullptr ? request.preferred : roomiest;
    const Choice choice = choose_node(cluster, primitive, preferred);
    if (context.watcher != nullptr && rests_on_counts(primitive.table, choice)) {
      context.watcher->note_tie(primitive);
    }
    carry_out(cluster, primitive, choice, request.tentative);
  }
}

// From here on a remote node counts as what its connection will make of it.
void update_node_of(WorkingSet& cluster, const Resource& connection) {
  Node* node = cluster.nodes.named(connection.id);
  if (node == nullptr) return;
  if (connection.assigned_node == nullptr || connection.next_role == Role::kStopped) {
    node->shutting_down = true;
    return;
  }
  node->online = true;
  if (!node->seen) node->unclean = false;
}

}  // namespace

Node* assign_primitive(PlacementContext& context, Resource& primitive,
                       const AssignRequest& request) {
  WorkingSet& cluster = context.cluster;
  if (primitive.parent != nullptr && !primitive.parent->in_progress) {
    assign(context, *primitive.parent, request);
  }
  if (primitive.assigned) return primitive.assigned_node;
  if (primitive.in_progress) return nullptr;

  cluster.budget.charge(cluster.nodes.size());
  primitive.in_progress = true;
  apply_colocations(context, primitive);
  limit_by_next_role(cluster, primitive);
  list_scores(cluster, primitive, ScoreLabel::kPrimitive);
  decide(context, primitive, request);
  if (cluster.environment.keep_journal) primitive.placement.table = primitive.table;
  primitive.in_progress = false;
  if (primitive.connection) update_node_of(cluster, primitive);
  return primitive.assigned_node;
}

}  // namespace forebeat
