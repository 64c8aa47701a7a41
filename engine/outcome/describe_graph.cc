#include <algorithm>
#include <deque>

#include "engine/base/rules.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/outcome/action_names.h"
#include "engine/outcome/describe.h"
#include "engine/outcome/graph_resource.h"

namespace forebeat {
namespace {

using Kind = GraphAction::Kind;

struct GraphStorage {
  std::shared_ptr<WorkingSet> cluster;
  std::deque<GraphResource> resources;
};

Kind kind_of(const Action& action) {
  const bool run_by_cluster = action.task == Task::kShutdown || action.task == Task::kLrmDelete ||
                              action.task == Task::kClearFailcount;
  if (run_by_cluster) return Kind::kCluster;
  if (action.pseudo) return Kind::kPseudo;
  return action.task == Task::kStonith ? Kind::kCluster : Kind::kResource;
}

// A notification is routed like the action that it announces.
Task routed_task(const Action& action) {
  if (action.key.phase == NotifyPhase::kNone) return action.task;
  const MaybeText announced = action.meta("notify_operation");
  for (const Task task : {Task::kStart, Task::kStop, Task::kPromote, Task::kDemote}) {
    if (announced == task_name(task)) return task;
  }
  return action.task;
}

// The cluster node that passes an action on to a Pacemaker Remote node.
const Node* router_of(const Action& action) {
  const Resource* connection = action.node->connection;
  if (!action.node->remote || connection == nullptr || action.task == Task::kStonith)
    return nullptr;
  const Node* from = current_node(*connection);
  const Node* to = connection->assigned_node;
  if (from == nullptr) return to;
  if (to == nullptr) return from;
  if (connection->launcher == nullptr && connection->partial_target != nullptr) return to;
  const Task task = routed_task(action);
  if (task == Task::kCancel && connection->release.has(Rule::kCancelRoutedLate)) return to;
  const bool before_move = task == Task::kStop || task == Task::kDemote || task == Task::kCancel ||
                           task == Task::kMigrateTo || task == Task::kMigrateFrom;
  return before_move ? from : to;
}

const Node* physical_host_of(const Action& action) {
  const Resource* launcher = launcher_of(*action.node);
  if (launcher == nullptr) return nullptr;
  const Task task = beginning_of(routed_task(action));
  if (task == Task::kStop || task == Task::kDemote) return current_node(*launcher);
  const bool after_move = task == Task::kStart || task == Task::kPromote || task == Task::kMonitor;
  return after_move ? launcher->assigned_node : nullptr;
}

bool takes_shutdown_lock(const Action& action) {
  return action.resource != nullptr && !action.pseudo &&
         action.node == action.resource->lock_node &&
         (!action.node->shutting_down || action.task == Task::kStop);
}

bool ends_migration(const Action& stop) {
  for (const Edge* edge = stop.inputs; edge != nullptr; edge = edge->next_input) {
    if (edge->first->resource == stop.resource && edge->first->task == Task::kMigrateFrom) {
      return true;
    }
  }
  return false;
}

std::vector<std::string_view> downed_by(const WorkingSet& cluster, const Action& action) {
  if (action.task == Task::kShutdown) return {action.node->xml_id};
  if (action.task == Task::kStop && action.resource->connection && !ends_migration(action)) {
    return {action.resource->id};
  }
  if (action.task != Task::kStonith) return {};
  const MaybeText verb = action.meta("stonith_action");
  if (verb != "off" && verb != "reboot") return {};
  std::vector<std::string_view> downed = {action.node->xml_id};
  for (const Resource* resource : action.node->running) {
    if (!resource->connection || resource->launcher == nullptr) continue;
    if (const Node* guest = cluster.nodes.named(resource->id)) downed.push_back(guest->xml_id);
  }
  return downed;
}

class GraphBuilder {
 public:
  GraphBuilder(GraphStorage& storage, bool with_parameters, TransitionGraph& graph)
      : cluster_(*storage.cluster),
        storage_(storage),
        with_parameters_(with_parameters),
        graph_(graph),
        resources_(cluster_.resources.created()),
        places_(cluster_.transition.actions().size() + 1, kAbsent) {}

  void add_synapses() {
    const std::vector<Synapse>& synapses = cluster_.transition.synapses();
    graph_.actions.reserve(synapses.size());
    for (const Synapse& synapse : synapses) {
      places_[synapse.action->id] = static_cast<ActionIndex>(graph_.actions.size());
      add_details(*synapse.action, graph_.actions.emplace_back(outline(*synapse.action)));
    }
    for (const Synapse& synapse : synapses) {
      std::vector<ActionIndex>& triggers = graph_.actions[places_[synapse.action->id]].triggers;
      triggers.reserve(synapse.inputs.size());
      for (const Input& input : synapse.inputs) {
        if (input.trigger) triggers.push_back(place_of(*input.first));
      }
    }
  }

 private:
  static constexpr ActionIndex kAbsent = UINT32_MAX;

  ActionIndex place_of(const Action& action) {
    ActionIndex& place = places_[action.id];
    if (place == kAbsent) {
      place = static_cast<ActionIndex>(graph_.actions.size() + graph_.missing.size());
      graph_.missing.push_back(outline(action));
    }
    return place;
  }

  const GraphResource& describe(const Resource& resource) {
    const GraphResource*& described = resources_[resource.index()];
    if (described == nullptr) {
      described = &storage_.resources.emplace_back(graph_resource(cluster_, resource));
    }
    return *described;
  }

  // As much as a trigger shows.
  GraphAction outline(const Action& action) {
    GraphAction described{.id = action.id,
                          .kind = kind_of(action),
                          .priority = action.priority,
                          .interval = action.key.interval,
                          .task = action.task,
                          .operation = task_name(action),
                          .key = cluster_.text.keep(graph_key(action))};
    if (const Resource* resource = action.resource) {
      described.resource = &describe(*resource);
      described.priority = std::max(action.priority, resource->priority);
      if (resource->history_name) described.internal_key = cluster_.text.keep(key_text(action));
    }
    const bool shows_node = described.kind != Kind::kPseudo || action.task == Task::kStonith;
    if (shows_node && action.node != nullptr) {
      described.node = action.node->name;
      described.node_id = action.node->xml_id;
      if (const Node* router = router_of(action)) described.router_node = router->name;
    }
    return described;
  }

  void add_details(const Action& action, GraphAction& described) {
    AttributeSources& sources = described.attributes;
    sources.meta = {action.own_meta, action.notification_lists, action.settings};
    if (described.node) {
      described.downed_nodes = downed_by(cluster_, action);
      if (takes_shutdown_lock(action)) described.shutdown_lock = action.resource->lock_time;
    }
    if (action.resource == nullptr) return;
    if (with_parameters_) add_parameters(action, sources);
    if (const Node* host = action.node != nullptr ? physical_host_of(action) : nullptr) {
      sources.physical_host = host->name;
      sources.attribute_target = action.resource->meta.find("container-attribute-target");
    }
  }

  void add_parameters(const Action& action, AttributeSources& sources) {
    const Resource& resource = *action.resource;
    sources.parameters[0] = action.parameters;
    if (action.node == nullptr && !resource.is<Primitive>()) return;
    sources.parameters[1] = &parameters_of(cluster_, resource, action.node);
    if (is_host_addressed(cluster_, resource)) sources.address = host_address(resource);
  }

  WorkingSet& cluster_;
  GraphStorage& storage_;
  bool with_parameters_;
  TransitionGraph& graph_;
  std::vector<const GraphResource*> resources_;  // By ResourceId.
  std::vector<ActionIndex> places_;              // By action id.
};

}  // namespace

TransitionGraph describe_graph(const std::shared_ptr<WorkingSet>& cluster, bool with_parameters) {
  const ClusterOptions& options = cluster->options;
  const auto storage = std::make_shared<GraphStorage>(GraphStorage{cluster});
  TransitionGraph graph{.cluster_delay = options.cluster_delay,
                        .fencing_timeout = options.fencing_timeout,
                        .batch_limit = options.batch_limit,
                        .migration_limit = options.migration_limit,
                        .start_failure_is_fatal = options.start_failure_is_fatal,
                        .storage = storage};
  GraphBuilder(*storage, with_parameters, graph).add_synapses();
  for (const Node* node : cluster->nodes) {
    if (node->remote && node->maintenance != node->recorded_maintenance) {
      graph.maintenance_changes.emplace_back(node->xml_id, node->maintenance);
    }
  }
  return graph;
}

}  // namespace forebeat
