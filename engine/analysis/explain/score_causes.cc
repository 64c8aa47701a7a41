#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/journal.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

using Kind = Cause::Kind;
using Topic = Inquiry::Topic;
using Steps = std::span<const ScoreStep* const>;

// These name another element on each node, so each node gets a link of its own.
bool is_per_node(Kind kind) {
  return kind == Kind::kDefault || kind == Kind::kNodeHealth || kind == Kind::kFailCount ||
         kind == Kind::kPromotionScore;
}

// Whether it comes from the resource's own configuration or history, not from placing others.
bool is_own(Kind kind) {
  return kind != Kind::kPrimary && kind != Kind::kDependent && kind != Kind::kNextRoleStopped &&
         kind != Kind::kCapacity && kind != Kind::kNodeLimit && kind != Kind::kNodeUnavailable &&
         kind != Kind::kCollectiveBan;
}

void gather(std::vector<Influence>& influences, const ScoreStep& step) {
  const auto same = std::ranges::find_if(influences, [&](const Influence& each) {
    return same_cause(each.cause, step.cause) && each.amount == step.amount &&
           (!is_per_node(step.cause.kind) || each.nodes.back() == step.node);
  });
  if (same == influences.end()) {
    influences.push_back({step.cause, step.amount, {step.node}});
  } else if (same->nodes.back() != step.node) {
    same->nodes.push_back(step.node);
  }
}

// The step that made a score negative for good, and every other that would have on its own.
void gather_culprits(std::vector<Influence>& influences, Steps steps) {
  if (steps.empty()) return;
  const bool banned = steps.back()->result <= -kInfinity;
  Score before = 0;
  for (const ScoreStep* step : steps) {
    const bool decides = step->result <= -kInfinity && before > -kInfinity;
    const bool also_bans = step->amount <= -kInfinity && is_own(step->cause.kind);
    if (banned ? decides || also_bans : step->amount < 0) gather(influences, *step);
    before = step->result;
  }
}

// The bans on an unavailable node that would outlast its return. Returns whether the resource was
// never meant to run there, which makes the state of the node beside the point.
bool gather_lasting_bans(Inquiry& inquiry, std::vector<Influence>& influences, Steps steps) {
  bool by_design = false;
  for (const ScoreStep* step : steps) {
    const Cause& cause = step->cause;
    if (step->amount > -kInfinity) continue;
    if (cause.kind == Kind::kLocation) {
      // A node loses its transient attributes when it leaves.
      if (!step->node->online && matches_for_lack_of_attribute(inquiry, cause, *step->node))
        continue;
      by_design = by_design || !cause.element->id().starts_with("cli-");
    } else if (cause.kind == Kind::kExclusiveDiscovery || cause.kind == Kind::kNotOnRemoteNodes) {
      by_design = true;
    } else {
      continue;
    }
    gather(influences, *step);
  }
  return by_design;
}

std::string in_role(const Resource& resource, Role role) {
  const std::string_view adjective = role == Role::kPromoted     ? "promoted "
                                     : role == Role::kUnpromoted ? "unpromoted "
                                                                 : "";
  return concat({adjective, name_of(resource)});
}

// "50 on node1 and node2".
std::string amount_on(const Influence& influence) {
  return concat({score_text(influence.amount), " on ", names_of(influence.nodes)});
}

// A colocation as the dependent sees it.
struct Bond {
  Bond(const WorkingSet& cluster, const Resource& resource, const Influence& influence)
      : primary(influence.cause.resource) {
    const Colocation* colocation = influence.cause.colocation;
    score = colocation->score;
    if (colocation->constraint != nullptr) {
      primary = colocation->primary;
      role = colocation->primary_role;
    }
    link = {code_of(Kind::kPrimary), "",
            element_behind(cluster, resource, *influence.nodes.front(), influence.cause), &resource,
            influence.nodes};
  }

  Link told_of(std::string_view dependent) const {
    const std::string_view verb = score >= kInfinity   ? " must run with "
                                  : score > 0          ? " prefers to run with "
                                  : score > -kInfinity ? " prefers to run apart from "
                                                       : " must run apart from ";
    Link told = link;
    told.message = concat({dependent, verb, in_role(*primary, role)});
    return told;
  }

  const Resource* primary;
  Role role = Role::kUnknown;
  Score score = 0;
  Link link;
};

void tell_colocation(Inquiry& inquiry, const Resource& resource, const Influence& influence,
                     Role role) {
  const Bond bond(inquiry.cluster(), resource, influence);
  Link link = bond.told_of(in_role(resource, role));
  link.is_preference = influence.amount > -kInfinity;
  if (link.is_preference) link.message += concat({": ", amount_on(influence)});
  inquiry.is_new(Topic::kColocation, &resource, bond.primary);
  inquiry.add(std::move(link), [&] {
    if (bond.score > 0 && influence.amount < 0) {
      return why_absent(inquiry, *bond.primary, influence.nodes, bond.role);
    }
    for (const Node* node : influence.nodes) why_present(inquiry, *bond.primary, *node, bond.role);
  });
}

void tell_not_allowed(Inquiry& inquiry, const Resource& resource, const Nodes& nodes) {
  if (nodes.empty()) return;
  if (std::ranges::all_of(nodes, [](const Node* node) { return is_bundle_node(*node); }) ||
      (is_bundled(resource) && instance_holding(resource) != nullptr)) {
    return tell_influence(inquiry, resource, {{Kind::kBundleNode}, -kInfinity, nodes},
                          Role::kUnknown);
  }
  inquiry.add({"not-allowed",
               concat({"no location allows ", name_of(resource), " on ", names_of(nodes),
                       ", and symmetric-cluster is false"}),
               option_element(inquiry.cluster(), {"symmetric-cluster"}), &resource, nodes});
}

// What a table held of its own on the nodes. Against a ban, only other bans are of any weight.
void tell_own_scores(Inquiry& inquiry, const MergeSource& source, const Nodes& nodes,
                     bool only_bans) {
  const Journal journal(source.last_step);
  std::vector<Influence> influences;
  Nodes unlisted;
  for (const Node* node : nodes) {
    if (journal.steps(*node).empty()) unlisted.push_back(node);
    for (const ScoreStep* step : journal.steps(*node)) {
      const bool weighs = only_bans ? step->amount <= -kInfinity : step->amount != 0;
      if (weighs && is_own(step->cause.kind)) gather(influences, *step);
    }
  }
  for (const Influence& each : influences)
    tell_influence(inquiry, *source.resource, each, Role::kUnknown);
  tell_not_allowed(inquiry, *source.resource, unlisted);
}

// One step takes up the preferences of a dependent, of its dependents, and so on.
void why_prefers(Inquiry& inquiry, const Influence& influence) {
  const bool only_bans = influence.amount <= -kInfinity && influence.cause.colocation->score > 0;
  const MergeSource* source = influence.cause.sources;
  for (; source != nullptr && !inquiry.truncated(); source = source->next) {
    Nodes nodes = influence.nodes;
    std::erase_if(nodes, [&](const Node* node) {
      return !inquiry.is_new(Topic::kPreferences, source->resource, node);
    });
    if (!nodes.empty()) tell_own_scores(inquiry, *source, nodes, only_bans);
  }
}

// "whose #health-disk is red".
std::string health_clause(const WorkingSet& cluster, const Node& node) {
  const Element* pair = health_element(cluster, node);
  if (pair == nullptr || pair->name() != "nvpair") return "whose health is too poor";
  return concat({"whose ", pair->attribute("name").value_or(""), " is ",
                 abridged(pair->attribute("value").value_or(""))});
}

std::string ticket_clause(const WorkingSet& cluster, const Element& constraint) {
  const std::string_view name = constraint.attribute("ticket").value_or("");
  const auto ticket = cluster.tickets.find(name);
  const bool is_granted = ticket != cluster.tickets.end() && ticket->second.granted;
  return concat({is_granted ? "while" : "without", " the ticket ", name, " that ", constraint.id(),
                 " asks for", is_granted ? " is in standby" : ""});
}

// What follows "X cannot run on NODES, ".
std::string ban_clause(const WorkingSet& cluster, const Resource& resource,
                       const Influence& influence) {
  const Cause& cause = influence.cause;
  const Resource& other = cause.resource != nullptr ? *cause.resource : resource;
  const std::string_view id = cause.element != nullptr ? cause.element->id() : "a constraint";
  switch (cause.kind) {
    case Kind::kLocation:
      return concat({"which ", id, " bans"});
    case Kind::kNodeHealth:
      return health_clause(cluster, *influence.nodes.front());
    case Kind::kFailure:
      return "after a failure";
    case Kind::kMultiplyActive:
      return "as it was found active on several nodes and multiple-active is stop_only";
    case Kind::kOrphan:
      return "as it is no longer in the configuration";
    case Kind::kTicket:
      return ticket_clause(cluster, *cause.element);
    case Kind::kShutdownLock:
      return "as shutdown-lock keeps it for the node that was shut down";
    case Kind::kExclusiveDiscovery:
      return "as its locations with resource-discovery=exclusive name other nodes";
    case Kind::kNotOnRemoteNodes:
      return "as it needs a full cluster node";
    case Kind::kLauncher:
      return concat({"as it runs only inside ", name_of(other)});
    case Kind::kBundleNode:
      return "as a bundle node runs its own replica and nothing else";

    case Kind::kNodeLimit:
      return "where it already has all the instances that one node may hold";
    case Kind::kInstanceLimit:
      return "as it is one instance too many";
    case Kind::kDependent:
      return concat({"as it takes up the preferences of ", name_of(other)});
    case Kind::kPromotionScore:
      return "where its promotion score is -INFINITY";
    case Kind::kNodeUnavailable:
      return "which was not connected yet when it was placed";
    default:
      return "whose own score is -INFINITY";
  }
}

std::string preference_sentence(const Resource& resource, const Influence& influence, Role role) {
  const Cause& cause = influence.cause;
  const std::string name = in_role(resource, role);
  const std::string amount = amount_on(influence);
  switch (cause.kind) {
    case Kind::kLocation:
      return concat({cause.element->id(), " gives ", name, " ", amount});
    case Kind::kStickiness:
      return concat({name, " has a stickiness of ", amount, ", where it runs"});
    case Kind::kPromotionScore:
      if (cause.resource != nullptr && is_rival(resource, *cause.resource)) {
        return concat(
            {"the rank of ", cause.resource->id, ", which shares its node, adds ", amount});
      }
      return concat({name_of(resource), " has a promotion score of ", amount});
    case Kind::kDependent:
      return concat({"the preferences of ", name_of(*cause.resource), " add ", amount});
    case Kind::kNodeHealth:
      return concat({"node health gives ", name, " ", amount});
    case Kind::kUnmanaged:
      return concat({name, " is unmanaged, which counts ", amount});
    default:
      return concat({name, " starts from a score of ", amount});
  }
}

std::string tie_sentence(const Resource& primitive, const Nodes& tied) {
  const std::string_view tie_break = tie_break_of(primitive);
  const std::string_view chosen = primitive.assigned_node->name;
  const bool stays = is_active_on(primitive, *primitive.assigned_node);
  const std::string_view why = tie_break == "fewer-resources" ? " had fewer resources by then"
                               : tie_break == "node-name"     ? " comes first by name"
                               : tie_break == "more-capacity" ? " has more capacity left"
                               : stays                        ? " is where it already runs"
                               : primitive.partial_target == primitive.assigned_node
                                   ? " is where it is migrating to"
                                   : " has the most capacity left";
  return concat({name_of(primitive), " scores ", score_text(primitive.assigned_score), " on ",
                 chosen, " as on ", names_of(tied), ", and ", chosen, why});
}

// The steps that favour the chosen node over its rivals.
std::vector<Influence> advantages(const Journal& journal, const Node& chosen, const Nodes& rivals) {
  const auto has = [&](const Node& node, const ScoreStep& step) {
    return std::ranges::any_of(journal.steps(node), [&](const ScoreStep* each) {
      return same_cause(each->cause, step.cause) && each->amount == step.amount;
    });
  };
  std::vector<Influence> influences;
  for (const ScoreStep* step : journal.steps(chosen)) {
    const auto shared = [&](const Node* rival) { return has(*rival, *step); };
    if (step->amount != 0 && !std::ranges::all_of(rivals, shared)) gather(influences, *step);
  }
  for (const Node* rival : rivals) {
    for (const ScoreStep* step : journal.steps(*rival)) {
      if (step->amount < 0 && !has(chosen, *step)) gather(influences, *step);
    }
  }
  std::ranges::stable_sort(influences, std::greater(),
                           [](const Influence& each) { return std::abs(each.amount); });
  return influences;
}

}  // namespace

void tell_influence(Inquiry& inquiry, const Resource& resource, const Influence& influence,
                    Role role) {
  const Cause& cause = influence.cause;
  const Resource& other = cause.resource != nullptr ? *cause.resource : resource;
  if (cause.kind == Kind::kPrimary) return tell_colocation(inquiry, resource, influence, role);
  if (cause.kind == Kind::kCapacity) return tell_shortage(inquiry, resource, influence.nodes);
  if (cause.kind == Kind::kFailCount) {
    return tell_fail_count(inquiry, resource, other, *influence.nodes.front());
  }
  if (cause.kind == Kind::kFailure && tell_reconnect_wait(inquiry, other, *cause.element)) return;
  if (cause.kind == Kind::kCollectiveBan) {
    return why_excluded(inquiry, other, influence.nodes, role);
  }
  if (cause.kind == Kind::kRoleLimited && tell_state_cause(inquiry, other, role_limit_of(other))) {
    return;
  }
  if (cause.kind == Kind::kNextRoleStopped &&
      tell_state_cause(inquiry, resource, resource.stop_cause)) {
    return;
  }
  const std::string_view verb = role == Role::kPromoted ? " cannot be promoted" : " cannot run";
  const std::string message =
      influence.amount > -kInfinity
          ? preference_sentence(resource, influence, role)
          : concat({name_of(resource), verb, " on ", names_of(influence.nodes), ", ",
                    ban_clause(inquiry.cluster(), resource, influence)});
  const Element* element =
      element_behind(inquiry.cluster(), resource, *influence.nodes.front(), cause);
  const bool told_below = cause.kind == Kind::kFailure;
  inquiry.add(
      {code_of(cause.kind), message, told_below ? nullptr : element, &resource, influence.nodes,
       /*is_preference=*/influence.amount >= 0},
      [&] {
        if (cause.kind == Kind::kLocation) why_rule_matches(inquiry, cause, influence.nodes);
        if (cause.kind == Kind::kDependent) why_prefers(inquiry, influence);
        if (cause.kind == Kind::kPromotionScore)
          why_promotion_score(inquiry, resource, *influence.nodes.front());
        if (cause.kind == Kind::kFailure) tell_failure(inquiry, other, *cause.element, nullptr);
      });
}

void why_excluded(Inquiry& inquiry, const Resource& resource, const Nodes& nodes, Role role) {
  const ScoreTable& table = deciding_table(resource);
  const Journal journal(table);
  std::vector<Influence> influences;
  Nodes unlisted;
  Nodes unavailable;
  for (const Node* node : nodes) {
    if (!inquiry.is_new(Topic::kExclusion, &resource, node)) continue;
    if (!table.contains(*node)) {
      unlisted.push_back(node);
    } else if (node->available()) {
      gather_culprits(influences, journal.steps(*node));
    } else if (!gather_lasting_bans(inquiry, influences, journal.steps(*node))) {
      unavailable.push_back(node);
    }
  }
  // What always holds is the least telling, so it comes last.
  const auto routine = std::ranges::stable_partition(influences, [](const Influence& each) {
    return each.cause.kind != Kind::kNodeLimit && each.cause.kind != Kind::kNotOnRemoteNodes;
  });
  for (const Influence& each : std::span(influences.begin(), routine.begin())) {
    tell_influence(inquiry, resource, each, role);
  }
  for (const Node* node : unavailable) why_unavailable(inquiry, *node);
  tell_not_allowed(inquiry, resource, unlisted);
  for (const Influence& each : routine) tell_influence(inquiry, resource, each, role);
}

void why_outscored(Inquiry& inquiry, const Resource& primitive, const Nodes& rivals) {
  const Node& chosen = *primitive.assigned_node;
  const ScoreTable& table = deciding_table(primitive);
  Nodes tied;
  Nodes lower;
  Score best_lower = 0;
  for (const Node* rival : rivals) {
    if (!inquiry.is_new(Topic::kOutscored, &primitive, rival)) continue;
    const bool ties = table.score(*rival) >= table.score(chosen);
    (ties ? tied : lower).push_back(rival);
    if (!ties) best_lower = std::max(best_lower, table.score(*rival));
  }
  if (!tied.empty()) {
    inquiry.add({"tie-break", tie_sentence(primitive, tied), nullptr, &primitive, tied});
  }
  if (lower.empty()) return;
  inquiry.add({"higher-score",
               concat({name_of(primitive), " scores ", score_text(table.score(chosen)), " on ",
                       chosen.name, " and ", lower.size() > 1 ? "at most " : "only ",
                       score_text(best_lower), " on ", names_of(lower)}),
               nullptr, &primitive, lower, /*is_preference=*/true},
              [&] {
                for (const Influence& each : advantages(Journal(table), chosen, lower)) {
                  tell_influence(inquiry, primitive, each, Role::kUnknown);
                }
              });
}

Nodes why_tied_to_node(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes) {
  const Journal journal(deciding_table(primitive));
  std::vector<Influence> influences;
  Nodes others;
  for (const Node* node : nodes) {
    const auto steps = journal.steps(*node);
    const auto tie = std::ranges::find_if(steps, [](const ScoreStep* step) {
      return step->cause.kind == Kind::kPrimary && step->amount <= -kInfinity;
    });
    if (tie != steps.end()) {
      gather(influences, **tie);
    } else {
      others.push_back(node);
    }
  }
  for (const Influence& influence : influences) {
    const Bond bond(inquiry.cluster(), primitive, influence);
    if (bond.score < 0) {
      others.insert(others.end(), influence.nodes.begin(), influence.nodes.end());
      continue;
    }
    if (!inquiry.is_new(Topic::kColocation, &primitive, bond.primary)) continue;
    inquiry.add(bond.told_of(name_of(primitive)),
                [&] { why_present(inquiry, *bond.primary, *primitive.assigned_node, bond.role); });
  }
  return others;
}

}  // namespace forebeat::analysis
