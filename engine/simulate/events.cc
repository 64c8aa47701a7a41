#include "engine/simulate/events.h"

#include <algorithm>

#include "engine/base/rules.h"
#include "engine/base/suggestion.h"
#include "engine/execution/history_edits.h"
#include "engine/model/working_set.h"
#include "engine/outcome/operation_key.h"
#include "engine/simulate/result_spec.h"

namespace forebeat::simulate {
namespace {

std::vector<std::string_view> node_names(const WorkingSet& cluster) {
  std::vector<std::string_view> names;
  for (const Node* node : cluster.nodes) names.push_back(node->name);
  return names;
}

void add_resource_names(const Resource& resource, std::vector<std::string_view>& names) {
  if (resource.is<Primitive>()) names.push_back(resource.history_name.value_or(resource.id));
  for (const Resource* child : resource.children) add_resource_names(*child, names);
}

std::vector<std::string_view> constrained_tickets(const WorkingSet& cluster) {
  std::vector<std::string_view> names;
  for (const Element* constraint : cluster.section("constraints")->children("rsc_ticket")) {
    names.push_back(constraint->attribute("ticket").value_or(""));
  }
  return names;
}

class EventApplier {
 public:
  EventApplier(Document& cib, const WorkingSet& loaded, const Events& events, EpochSeconds time,
               Diagnostics& diagnostics)
      : editor_(cib, {.folds_repeats = true, .configures_nodes = !events.node_up.empty()}),
        loaded_(loaded),
        events_(events),
        time_(time),
        diagnostics_(diagnostics) {}

  std::vector<Modification> apply() && {
    if (const auto& value = events_.quorum) {
      modifications_.emplace_back(QuorumSet{*value});
      if (!execution::set_quorum(editor_, *value)) warn({"quorum is already ", *value});
    }
    if (const auto& value = events_.watchdog) {
      modifications_.emplace_back(WatchdogSet{*value});
      if (!execution::set_watchdog(editor_, *value))
        warn({"have-watchdog already counts as ", *value});
    }
    for (const auto& node : events_.node_up) apply(execution::NodeChange::kUp, node);
    for (const auto& node : events_.node_down) apply(execution::NodeChange::kDown, node);
    for (const auto& node : events_.node_fail) apply(execution::NodeChange::kFail, node);
    for (const auto& ticket : events_.ticket_grant) apply(execution::TicketChange::kGrant, ticket);
    for (const auto& ticket : events_.ticket_revoke)
      apply(execution::TicketChange::kRevoke, ticket);
    for (const auto& ticket : events_.ticket_standby)
      apply(execution::TicketChange::kStandby, ticket);
    for (const auto& ticket : events_.ticket_activate)
      apply(execution::TicketChange::kActivate, ticket);
    for (const auto& spec : events_.op_inject) inject(spec);
    editor_.finish();
    return std::move(modifications_);
  }

 private:
  void warn(std::initializer_list<std::string_view> message) {
    diagnostics_.warning("event-without-effect", {}, concat(message));
  }

  Element& node_state(std::string_view name) {
    if (!events_.node_up.empty() && loaded_.nodes.named(name) == nullptr) {
      if (!events_.may_add_nodes) {
        refuse_input("unknown-node", {},
                     concat({"there is no node '", name, "' (add_nodes would add it)",
                             did_you_mean(name, node_names(loaded_))}));
      }
      diagnostics_.warning("node-added", {},
                           concat({"there is no node '", name, "', so it joins as a new one",
                                   did_you_mean(name, node_names(loaded_))}));
    }
    return editor_.node_state(name);
  }

  void apply(execution::NodeChange change, const std::string& name) {
    modifications_.emplace_back(NodeChanged{change, name});
    const bool changed = execution::change_node(editor_, node_state(name), change);
    const Node* node = loaded_.nodes.named(name);
    if (node == nullptr) return;
    if (node->remote && change != execution::NodeChange::kDown) {
      warn({"whether '", name, "' is online follows from its connection resource, ",
            "which this event leaves alone"});
    } else if (change == execution::NodeChange::kUp && node->online && node->expected_up &&
               !node->unclean) {
      warn({"node '", name, "' is already online"});
    } else if (!changed) {
      warn({"node '", name, "' is already in that state"});
    }
  }

  void apply(execution::TicketChange change, const std::string& ticket) {
    modifications_.emplace_back(TicketChanged{change, ticket});
    const bool changed = execution::change_ticket(editor_, ticket, change);
    const std::vector<std::string_view> known = constrained_tickets(loaded_);
    if (std::ranges::find(known, ticket) == known.end()) {
      warn({"no constraint depends on ticket '", ticket, "'", did_you_mean(ticket, known)});
    } else if (!changed) {
      warn({"ticket '", ticket, "' is already in that state"});
    }
  }

  void inject(const std::string& text) {
    modifications_.emplace_back(ResultInjected{text});
    const ResultSpec spec(text);
    if (!spec.exit_code) {
      diagnostics_.error(
          "invalid-operation", {},
          concat({"'", text, "' is not of the form RESOURCE_TASK_INTERVALMS@NODE=RC"}));
      return;
    }
    const std::optional<OperationKey> key = split_operation_key(spec.key);
    if (!key) {
      diagnostics_.error("invalid-operation", {},
                         concat({"'", spec.key, "' is not of the form RESOURCE_TASK_INTERVALMS"}));
    } else if (const Resource* resource = loaded_.resources.named(key->resource)) {
      inject(*resource, *key, spec);
    } else {
      std::vector<std::string_view> names;
      for (const Resource* top_level : loaded_.resources) add_resource_names(*top_level, names);
      diagnostics_.error("unknown-event-resource", {},
                         concat({"there is no resource '", key->resource, "'",
                                 did_you_mean(key->resource, names)}));
    }
  }

  // crm_simulate expects 0 whatever the operation, so even a probe's 7 is recorded as a failure.
  void inject(const Resource& resource, const OperationKey& key, const ResultSpec& spec) {
    Element& state = node_state(spec.node);
    const execution::OperationFailure failure{key.resource, key.task,
                                              key.interval, *spec.exit_code,
                                              time_,        loaded_.options.start_failure_is_fatal};
    for (execution::InjectedAttribute& attribute :
         execution::count_failure(editor_, state, failure)) {
      modifications_.emplace_back(std::move(attribute));
    }
    execution::record_result(
        editor_, history_of(resource, key.resource, state),
        {.resource = key.resource,
         .node = loaded_.release.has(Rule::kEntriesWithoutNode) ? "" : spec.node,
         .task = key.task,
         .interval = key.interval,
         .exit_code = *spec.exit_code,
         .exit_reason = "Simulated action result",
         .time = time_});
  }

  Element& history_of(const Resource& resource, std::string_view name, Element& state) {
    if (Element* history = editor_.find_history(state, name)) return *history;
    if (!resource.is<Primitive>()) {
      refuse_input("invalid-event", resource.source(),
                   concat({"'", name, "' runs no operations itself; name a primitive inside it"}));
    }
    const Agent& agent = resource.definition->agent;
    if (auto problem = execution::agent_problem(agent, name, state.id(), loaded_.release)) {
      refuse_input("invalid-event", resource.source(), std::move(*problem));
    }
    return editor_.add_history(state, name, agent);
  }

  execution::StatusEditor editor_;
  const WorkingSet& loaded_;
  const Events& events_;
  EpochSeconds time_;
  Diagnostics& diagnostics_;
  std::vector<Modification> modifications_;
};

}  // namespace

bool Events::any() const {
  const auto lists = {&node_up,       &node_down,      &node_fail,       &ticket_grant,
                      &ticket_revoke, &ticket_standby, &ticket_activate, &op_inject};
  return watchdog || std::ranges::any_of(lists, [](auto* list) { return !list->empty(); });
}

std::vector<Modification> apply_events(Document& cib, const WorkingSet& loaded,
                                       const Events& events, EpochSeconds time,
                                       Diagnostics& diagnostics) {
  return EventApplier(cib, loaded, events, time, diagnostics).apply();
}

}  // namespace forebeat::simulate
