#include "engine/analysis/fix/candidates.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <utility>

#include "engine/analysis/explain/link.h"
#include "engine/analysis/explain/settings.h"
#include "engine/analysis/validate/edits.h"
#include "engine/base/words.h"
#include "engine/cib/secrets.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/agents/adoption.h"
#include "engine/world/leftovers.h"

namespace forebeat::analysis {
namespace {

using scenario::Change;
using enum Measure::Kind;

// What a person has to do before such a failure is worth forgetting. Empty if it may just pass.
std::string_view chore_for(const HistoryEntry& failure) {
  if (failure.status == op_status::kNotInstalled) return "install the agent of ";
  switch (failure.exit_code.value_or(1)) {
    case rc::kNotInstalled:
      return "install what is missing for ";
    case rc::kInsufficientPrivileges:
      return "grant the permissions needed by ";
    case rc::kInvalidParameter:
    case rc::kNotConfigured:
      return "correct the parameters or files of ";
    default:
      // What would not stop may still be running, and must not be forgotten before someone looks.
      return failure.operation == "stop" ? "make sure that nothing is left running of " : "";
  }
}

// The name by which a cleanup reaches the primitive.
std::string cleanup_id(const Resource& resource) {
  return std::string(is_bundled(resource) && is_implied(resource) ? outermost(resource).id
                                                                  : resource.configured_id());
}

// Every member of a group, or some instance of a clone.
bool is_up(const Resource& resource, bool promoted) {
  const auto part_is_up = [&](const Resource* part) { return is_up(*part, promoted); };
  if (resource.is<Group>()) return std::ranges::all_of(resource.children, part_is_up);
  if (const auto* bundle = resource.as<Bundle>(); bundle && bundle->inner_clone != nullptr) {
    return part_is_up(bundle->inner_clone);
  }
  if (!resource.is<Primitive>()) return std::ranges::any_of(resource.children, part_is_up);
  return !resource.failed && resource.role >= (promoted ? Role::kPromoted : Role::kStarted);
}

bool hosts_any(std::string_view node, std::span<const Link> causes) {
  return std::ranges::any_of(causes, [&](const Link& cause) {
    return cause.resource != nullptr &&
           std::ranges::count(cause.resource->active_nodes, node, &Node::name) > 0;
  });
}

// As `pcs resource unmanage --monitor` leaves it.
bool has_only_disabled_monitors(const Resource& primitive) {
  if (primitive.definition == nullptr) return false;
  auto monitors = primitive.definition->operations | std::views::filter([](const Operation& each) {
                    return each.name == "monitor" && each.interval > 0;
                  });
  return !monitors.empty() && std::ranges::none_of(monitors, &Operation::enabled);
}

class Proposer {
 public:
  Proposer(const WorkingSet& cluster, const world::Situation& situation, const Lore& lore)
      : cluster_(cluster), situation_(situation), lore_(lore) {}

  std::vector<Measure> propose(std::span<const Link> causes) && {
    for (const Link& cause : causes) note_failure(cause);
    for (const Link& cause : causes) {
      // A preference rules nothing out, but a manual move may hold something else in the way.
      only_undo_ = cause.is_preference || cause.is_aside;
      consider(cause);
      offer_advice_on(cause);
    }
    only_undo_ = false;
    // Nothing is recovered from it until the next recheck, by when it is the cause of nothing.
    for (const Node* node : cluster_.nodes) {
      if (!node->online && is_true(node->attributes.find("maintenance"))) consider_node(*node);
    }
    for (const world::Leftover& each : world::leftovers_of(situation_)) {
      const Node* node = cluster_.nodes.named(each.node);
      if (node != nullptr && !node->online) consider_absent_node(*node);
    }
    offer_cleanups(causes);
    offer_repairs(causes);
    std::ranges::stable_sort(measures_, {}, [](const Measure& each) {
      const bool drops_design =
          each.kind == kRedesign && each.changes.front().kind == Change::Kind::kRemove;
      return std::pair(each.kind, drops_design);
    });
    return std::move(measures_);
  }

 private:
  void offer(Measure::Kind kind, std::string text, Edits changes) {
    if (only_undo_ && kind != kUndo) return;
    if (std::ranges::count(measures_, changes, &Measure::changes) > 0) return;
    measures_.push_back({kind, std::move(text), std::move(changes)});
  }

  void offer(Measure::Kind kind, const Change& change, std::string_view remark = "") {
    using enum Change::Kind;
    const bool sets = change.kind == kMeta || change.kind == kOption;
    const std::string where = change.resource.empty() ? "" : " on " + change.resource;
    const std::string text = !sets ? scenario::change_text(change)
                             : change.value.empty()
                                 ? concat({"remove ", change.name, where})
                                 : concat({"set ", change.name, "=", change.value, where});
    offer(kind, concat({text, remark}), {change});
  }

  void consider(const Link& cause) {
    const std::string_view code = cause.code;
    if (code == "node-health") return consider_health(cause.nodes);
    if (code.starts_with("node-") && cause.resource == nullptr)
      return consider_node(*cause.nodes.front());
    if (code == "stuck") return consider_fence_devices();
    if (code == "location") return consider_location(*cause.element);
    if (code == "expression") return consider_expression(*cause.element, cause.nodes);
    if (code == "not-allowed") return consider_allowing(outermost(*cause.resource), cause.nodes);
    if (code == "unmanaged") return consider_managing(*cause.resource);
    if (code == "ticket") return consider_ticket(cause.element->attribute("ticket").value_or(""));
    if (code == "target-role") return offer(kUndo, switch_on(*cause.resource, "target-role"));
    if (code == "stop-all-resources") return offer(kUndo, set_option(code, "false"));
    if (is_one_of(code, {"instance-limit", "promoted-max", "promoted-node-max"})) {
      return consider_limit(cause);
    }
    if (is_one_of(code, {"colocation", "ordering", "no-partner"}) && cause.element != nullptr) {
      return consider_tie(*cause.element);
    }
    if (code == "multiply-active") {
      const std::string id = cleanup_id(*cause.resource);
      offer(kPerson, concat({"stop all copies of ", id, " but one by hand, then clean it up"}),
            {{.kind = Change::Kind::kCleanup, .resource = id}});
    } else if (code == "shutdown-lock" && cause.resource->lock_node != nullptr) {
      const Node& node = *cause.resource->lock_node;
      offer(kRedesign,
            {.kind = Change::Kind::kRefresh,
             .resource = std::string(outermost(*cause.resource).id),
             .node = std::string(node.name)},
            " (which releases its shutdown lock)");
      consider_absent_node(node);
    }
  }

  void consider_node(const Node& node) {
    const std::string name(node.name);
    if (is_true(node.attributes.find("standby"))) {
      offer(kUndo, {.kind = Change::Kind::kUnstandby, .node = name});
    }
    if (is_true(node.attributes.find("maintenance"))) {
      offer(kUndo, {.kind = Change::Kind::kUnmaintenance, .name = name});
    }
    if (!node.online || node.unclean || node.shutting_down) consider_absent_node(node);
  }

  void consider_health(const Nodes& nodes) {
    for (const Node* node : nodes) {
      std::vector<std::string> names;
      Edits changes;
      for (const auto& [name, value] : node->attributes) {
        const bool is_bad =
            is_one_of(lower_case(value), {"red", "yellow"}) || value.starts_with('-');
        if (!name.starts_with("#health") || !is_bad) continue;
        names.emplace_back(name);
        changes.push_back({.kind = Change::Kind::kNodeAttribute,
                           .node = std::string(node->name),
                           .name = std::string(name),
                           .value = "green"});
      }
      if (names.empty()) continue;
      offer(kPerson,
            concat({"mend what ", clause_about(names, "reports", "report"), " on ", node->name}),
            std::move(changes));
    }
  }

  void consider_absent_node(const Node& node) {
    if (is_guest(node)) return;
    offer(kPerson,
          node.online && node.unclean ? concat({"reboot ", node.name})
                                      : concat({"bring ", node.name, " back up"}),
          {{.kind = Change::Kind::kNodeUp, .node = std::string(node.name)}});
  }

  void consider_managing(const Resource& primitive) {
    // Managing it would get such a node fenced.
    for (const Node* node : primitive.active_nodes) {
      if (!node->online && !node->unclean) consider_absent_node(*node);
    }
    if (cluster_.options.maintenance_mode) {
      consider_fencing_tickets();
      offer(kUndo, "end the cluster's maintenance",
            {{.kind = Change::Kind::kUnmaintenance, .name = "cluster"}});
    }
    if (is_true(primitive.meta.find("maintenance"))) {
      offer(kUndo, switch_on(primitive, "maintenance"));
    }
    if (primitive.block_cause.kind == StateCause::Kind::kNotManaged) {
      offer(kUndo, switch_on(primitive, "is-managed"),
            has_only_disabled_monitors(primitive)
                ? " (enable its monitor too, or a failure goes unnoticed)"
                : "");
    }
  }

  // Maintenance holds back the fencing that the loss of such a ticket brings.
  void consider_fencing_tickets() {
    for (const Resource* resource : cluster_.resources) {
      for_each_in_tree(*resource, [&](const Resource& part) {
        for (const TicketDependency& each : part.tickets) {
          if (!each.ticket->granted && each.constraint->attribute("loss-policy") == "fence")
            consider_ticket(each.constraint->attribute("ticket").value_or(""));
        }
      });
    }
  }

  void consider_ticket(std::string_view name) {
    const auto ticket = cluster_.tickets.find(name);
    if (ticket != cluster_.tickets.end() && ticket->second.standby) {
      offer(kUndo, concat({"activate the ticket ", name}),
            {{.kind = Change::Kind::kTicketActivate, .name = std::string(name)}});
    } else {
      offer(kPerson, concat({"make sure that no other site holds ", name, ", then grant it"}),
            {{.kind = Change::Kind::kTicketGrant, .name = std::string(name)}});
    }
  }

  // Only a limit of 0 keeps a resource down.
  void consider_limit(const Link& cause) {
    const Element* pair = cause.element;
    if (pair == nullptr || pair->name() != "nvpair" ||
        parse_integer(pair->attribute("value")) != 0) {
      return;
    }
    offer(kSetting,
          set_meta(outermost(*cause.resource).id, pair->attribute("name").value_or(""), ""));
  }

  // Whether an agent or a probe of the machine speaks through the attribute.
  bool is_measured(std::string_view attribute) const {
    if (attribute.starts_with("#health") || attribute.starts_with("master-")) return true;
    if (attribute.starts_with('#')) return false;
    if (is_set_by_agent(attribute)) return true;
    // Only what an administrator has written into <nodes> is known to be nobody else's.
    return std::ranges::none_of(cluster_.nodes, [&](const Node* node) {
      return node->element != nullptr && has_pair(*node->element, attribute);
    });
  }

  bool is_set_by_agent(std::string_view attribute) const {
    return std::ranges::any_of(situation_.agents.kept_attributes(),
                               [&](const auto& each) { return each.attribute == attribute; });
  }

  static bool has_pair(const Element& parent, std::string_view name) {
    return std::ranges::any_of(parent.children(), [&](const Element* child) {
      return child->attribute("name") == name || has_pair(*child, name);
    });
  }

  bool reads_measurement(const Element& element) const {
    const MaybeText name = element.name() == "expression" ? element.attribute("attribute")
                                                          : element.attribute("score-attribute");
    return (name && is_measured(*name)) || element.attribute("id-ref") ||
           std::ranges::any_of(element.children(),
                               [&](const Element* child) { return reads_measurement(*child); });
  }

  // The promotable clone whose replicas it keeps off a node, which may be there only to vote.
  const Resource* replicated_kept_off(const Element& constraint) const {
    const auto found = std::ranges::find_if(cluster_.locations, [&](const Location& each) {
      return each.cause.element == &constraint && each.role != Role::kPromoted &&
             promotable_clone_of(outermost(*each.resource)) != nullptr;
    });
    return found != cluster_.locations.end() ? &outermost(*found->resource) : nullptr;
  }

  void consider_location(const Element& location) {
    if (location.id().starts_with("cli-")) {
      return offer(kUndo, concat({"clear ", location.id()}), {remove_constraint(location)});
    }
    if (lore_.is_agents_constraint(location.id()) || reads_measurement(location)) return;
    const Resource* replicated = replicated_kept_off(location);
    if (replicated == nullptr) return offer(kRedesign, remove_constraint(location));
    offer(kPerson,
          concat({"give ", replicated->id, " its data on the nodes that ", location.id(),
                  " bans, then remove that"}),
          {remove_constraint(location)});
  }

  // Gives a node the value that would make a banning expression false.
  void consider_expression(const Element& expression, const Nodes& nodes) {
    const std::string_view name = expression.attribute("attribute").value_or("#");
    if (name.starts_with('#') || is_measured(name) ||
        expression.attribute("value-source").value_or("literal") != "literal") {
      return;
    }
    const std::string_view operation = expression.attribute("operation").value_or("");
    const bool deletes = is_one_of(operation, {"eq", "defined"});
    if (!deletes && !is_one_of(operation, {"ne", "lt", "gt"})) return;
    const std::string_view value = deletes ? "" : expression.attribute("value").value_or("");
    if (SecretFilter::setting(name, value) != value) return;
    for (const Node* node : nodes) {
      offer(kRedesign,
            deletes ? concat({"remove the attribute ", name, " of ", node->name})
                    : concat({"set the attribute ", name, "=", value, " on ", node->name}),
            {{.kind = Change::Kind::kNodeAttribute,
              .node = std::string(node->name),
              .name = std::string(name),
              .value = std::string(value)}});
    }
  }

  void consider_allowing(const Resource& whole, const Nodes& nodes) {
    if (is_implied(whole)) return;
    // Where no location allows anything, the cluster was not designed to be opt-in.
    const bool is_opt_in = std::ranges::all_of(cluster_.resources, [](const Resource* each) {
      return each->orphan || is_implied(*each) ||
             any_in_tree(*each, [](const Resource& part) { return !part.locations.empty(); });
    });
    if (!is_opt_in) offer(kRedesign, set_option("symmetric-cluster", "true"));
    FreshIds ids(cluster_.document);
    for (const Node* node : nodes) {
      if (!node->available() || node->remote) continue;
      const std::string id = ids.take(concat({whole.id, "-on-", node->name}));
      offer(
          kRedesign, concat({"allow ", whole.id, " on ", node->name}),
          {add_constraint("rsc_location",
                          {{"id", id}, {"rsc", whole.id}, {"node", node->name}, {"score", "0"}})});
    }
  }

  // A resource is never freed from something that is down: it would only seem to work.
  void consider_tie(const Element& constraint) {
    const bool is_order = constraint.name() == "rsc_order";
    if (!is_order && constraint.name() != "rsc_colocation") return;
    const Resource* other = cluster_.resources.named(
        constraint.attribute(is_order ? "first" : "with-rsc").value_or(""));
    const bool needs_promotion =
        constraint.attribute("first-action") == "promote" ||
        parse_role(constraint.attribute("with-rsc-role").value_or("")) == Role::kPromoted;

    const bool keeps_apart = !is_order && cluster_.parse_score(constraint.attribute("score")) < 0;
    if (keeps_apart || (other != nullptr && is_up(*other, needs_promotion))) {
      offer(kCut, remove_constraint(constraint));
    }
  }

  void note_failure(const Link& cause) {
    if (!is_one_of(cause.code, {"failure", "fail-count"}) || cause.nodes.empty()) return;
    const bool is_entry = cause.element != nullptr && cause.element->name() == "lrm_rsc_op";
    if (cause.code == "failure" && !is_entry) return;
    std::string_view& chore = failures_[cleanup_id(*cause.resource)][cause.nodes.front()->name];
    if (is_entry && chore.empty()) chore = chore_for(HistoryEntry(*cause.element));
    // Another try at a remote node that is off gets it fenced again.
    if (chore.empty() && cause.resource->connection && cause.resource->launcher == nullptr)
      chore = "remove whatever prevents the connection of ";
  }

  void offer_cleanups(std::span<const Link> causes) {
    for (const auto& [id, chores] : failures_) {
      const bool all_pass =
          std::ranges::all_of(chores, [](auto& each) { return each.second.empty(); });
      // A failure that is left would keep its node barred, and the service with nowhere to go.
      const bool all_at_once = all_pass && chores.size() > 1;
      if (all_at_once)
        offer(kUndo, "clean up " + id, {{.kind = Change::Kind::kCleanup, .resource = id}});
      for (const auto& [node, chore] : chores) {
        // Where something that it is tied to runs, that need not move.
        if (all_at_once && !hosts_any(node, causes)) continue;
        const Change cleanup{
            .kind = Change::Kind::kCleanup, .resource = id, .node = std::string(node)};
        if (chore.empty()) {
          offer(kUndo, concat({"clean up ", id, " on ", node}), {cleanup});
        } else {
          offer(kPerson, concat({chore, id, " on ", node, ", then clean it up"}), {cleanup});
        }
      }
      if (!all_pass && chores.size() > 1) {
        const auto worst = std::ranges::max(chores | std::views::values);
        offer(kPerson, concat({worst, id, ", then clean it up"}),
              {{.kind = Change::Kind::kCleanup, .resource = id}});
      }
    }
  }

  void offer_repairs(std::span<const Link> causes) {
    for (const world::agents::Repair& repair : situation_.agents.repairs()) {
      const bool matters = std::ranges::any_of(causes, [&](const Link& cause) {
        return cause.resource != nullptr && name_of(*cause.resource) == repair.resource;
      });
      if (!matters) continue;
      std::string task = repair.task;
      if (task.ends_with('.')) task.pop_back();
      offer(kPerson, std::move(task),
            {{.kind = Change::Kind::kRepair, .resource = repair.resource, .node = repair.node},
             {.kind = Change::Kind::kCleanup, .resource = repair.resource, .node = repair.node}});
    }
  }

  // A device that is disabled, or may run nowhere else, fences nobody.
  void consider_fence_devices() {
    for (const Resource* resource : cluster_.resources) {
      for_each_primitive(*resource, [&](const Resource& each) {
        if (each.fence_device && each.target_role == Role::kStopped)
          offer(kUndo, switch_on(each, "target-role"));
      });
    }
    for (const Location& location : cluster_.locations) {
      const Element* constraint = location.cause.element;
      if (constraint != nullptr && location.resource->fence_device &&
          constraint->id().starts_with("cli-")) {
        consider_location(*constraint);
      }
    }
  }

  // Validation knows the corrections of constraints and settings that cannot work.
  void offer_advice_on(const Link& cause) {
    for (const Finding& finding : lore_.corrections) {
      const bool is_cited = cause.element != nullptr && cause.element->id() == finding.xml_id;
      const bool is_about = cause.resource != nullptr && cause.code == "failure" &&
                            outermost(*cause.resource).id == finding.xml_id;
      const bool stalls = cause.code == "stuck" && finding.code == "order-cycle";
      if (finding.edits.empty() || !(is_cited || is_about || stalls)) continue;
      Edits changes = finding.edits;
      if (is_about) changes.push_back({.kind = Change::Kind::kCleanup, .resource = finding.xml_id});
      offer(stalls ? kCut : kSetting, finding.action + (is_about ? " and clean it up" : ""),
            std::move(changes));
    }
  }

  const WorkingSet& cluster_;
  const world::Situation& situation_;
  const Lore& lore_;
  // By resource and node, what a person has to do about the failure.
  std::map<std::string, std::map<std::string_view, std::string_view>> failures_;
  std::vector<Measure> measures_;
  bool only_undo_ = false;
};

void note_attribute_tests(const Element& element, Lore& lore) {
  const std::string_view name =
      element.attribute(element.name() == "rule" ? "score-attribute" : "attribute").value_or("#");
  if (!name.starts_with('#') || name.starts_with("#health"))
    lore.attribute_tests.emplace(element.id());
  for (const Element* child : element.children()) note_attribute_tests(*child, lore);
}

}  // namespace

bool Lore::is_agents_constraint(std::string_view id) const {
  return std::ranges::any_of(agent_constraints,
                             [&](const std::string& stem) { return id.starts_with(stem); });
}

Lore lore_of(const world::Situation& situation) {
  Lore lore{validate({situation.cib}, situation.environment, situation.agents.catalogue())};
  std::erase_if(lore.corrections, [](const Finding& finding) { return finding.action.empty(); });
  const Run run = world::load_run(situation);
  for (auto& kept : kept_constraints(situation.agents, run.cluster())) {
    lore.agent_constraints.push_back(std::move(kept.id));
  }
  note_attribute_tests(*situation.cib.root().child("configuration"), lore);
  return lore;
}

std::vector<Measure> candidates_for(const Absence& absence, const Explainer& explainer,
                                    const world::Situation& situation, const Lore& lore) {
  return Proposer(explainer.cluster(), situation, lore).propose(explainer.causes_of(absence));
}

std::string advice_for(std::span<const Reason> reasons, const Lore& lore) {
  static constexpr auto kAdvice = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"no-fence-device", "Configure a fence device."},
      {"stuck", "Make fencing work, or confirm by hand that the node is off."},
      {"no-quorum",
       "Quorum is not for an edit to overrule: it takes more nodes, or a quorum device."},
      {"failure", "Find out why it fails, since a cleanup does not bring it up."},
      {"promotion-score",
       "The score is its agent's word on the data, and is not to be overruled. "
       "Get an instance in sync."},
      {"no-promotion-score",
       "Its agent has put no instance forward, and is not to be overruled. "
       "Get an instance in sync."},
      {"node-health", "Mend what the node's health attribute reports."},
      {"capacity", "Add capacity, or lower what is asked of it."},
  });
  const auto cites_agents_constraint = [&](const Reason& reason) {
    return lore.is_agents_constraint(reason.xml_id);
  };
  if (std::ranges::any_of(reasons, cites_agents_constraint))
    return "Make sure that the peer has caught up, and only then remove the agent's constraint.";
  for (const auto& [code, advice] : kAdvice) {
    const auto applies = [&code = code](const Reason& reason) {
      return reason.code == code && (code != "stuck" || reason.weight == Weight::kHalt);
    };
    if (std::ranges::any_of(reasons, applies)) return std::string(advice);
  }
  const auto tests_attribute = [&](const Reason& reason) {
    return reason.code == "expression" && lore.attribute_tests.contains(reason.xml_id);
  };
  return std::ranges::any_of(reasons, tests_attribute) ? "Mend what the rule's attribute reports."
                                                       : "";
}

}  // namespace forebeat::analysis
