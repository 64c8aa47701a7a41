#include "engine/simulate/report/graph_xml.h"

#include <algorithm>
#include <string>
#include <vector>

#include "engine/base/xml_name.h"
#include "engine/model/hash_order.h"
#include "engine/outcome/attribute_merger.h"
#include "engine/simulate/report/xml_output.h"

namespace forebeat::simulate {
namespace {

std::string_view element_of(const GraphAction& action) {
  if (action.kind == GraphAction::Kind::kResource) return "rsc_op";
  return action.kind == GraphAction::Kind::kPseudo ? "pseudo_event" : "crm_event";
}

// Pacemaker takes <param> elements from a hash table of all the resource's parameters.
void sort_as_hashed(std::vector<NameValue>& some, const NameValues& all) {
  HashOrder order;
  std::size_t count = 0;
  for (const NameValue& parameter : all) order.insert(parameter.name, count++);
  auto unsorted = some.begin();
  for (const std::size_t item : order.items()) {
    const std::string_view name = all.begin()[static_cast<std::ptrdiff_t>(item)].name;
    const auto found = std::ranges::find(unsorted, some.end(), name, &NameValue::name);
    if (found != some.end()) std::iter_swap(unsorted++, found);
  }
}

class GraphWriter {
 public:
  GraphWriter(const TransitionGraph& graph, Output& out)
      : graph_(graph), xml_(out), trigger_texts_(graph.actions.size() + graph.missing.size()) {}

  void write() {
    xml_.open("transition_graph")
        .set("cluster-delay", graph_.cluster_delay)
        .set("stonith-timeout", graph_.fencing_timeout)
        .set("failed-stop-offset", "INFINITY")
        .set("failed-start-offset", graph_.start_failure_is_fatal ? "INFINITY" : "1")
        .set("batch-limit", graph_.batch_limit)
        .set("transition_id", 1)
        .set("migration-limit", graph_.migration_limit)
        .set("recheck-by", graph_.recheck_by);
    for (std::size_t id = 0; id < graph_.actions.size(); ++id) write_synapse(id);
    xml_.close();
  }

 private:
  void write_synapse(std::size_t id) {
    const GraphAction& action = graph_.actions[id];
    xml_.open("synapse").set("id", id);
    if (action.priority > 0) xml_.set("priority", action.priority);
    xml_.open("action_set");
    write_in_full(action);
    xml_.close();
    xml_.open("inputs");
    for (const ActionIndex trigger : action.triggers) write_trigger(trigger);
    xml_.close();
    xml_.close();
  }

  // Sets and notifications make many actions wait for the same one.
  void write_trigger(ActionIndex trigger) {
    xml_.write_once(trigger_texts_[trigger], [&] {
      xml_.open("trigger");
      open_action(graph_.at(trigger));
      xml_.close();
      xml_.close();
    });
  }

  void open_action(const GraphAction& action) {
    xml_.open(element_of(action));
    if (action.task == Task::kLrmDelete) xml_.set("mode", "cib");
    xml_.set("id", action.id)
        .set("operation", action.operation)
        .set("operation_key", action.key)
        .set("internal_operation_key", action.internal_key);
    if (!action.node) return;
    xml_.set("on_node", action.node)
        .set("on_node_uuid", action.node_id)
        .set("router_node", action.router_node);
  }

  void write_in_full(const GraphAction& action) {
    open_action(action);
    xml_.set("shutdown-lock", action.shutdown_lock);
    if (action.resource != nullptr && action.kind != GraphAction::Kind::kPseudo) {
      write_primitive(*action.resource);
    }
    write_attributes(action);
    if (!action.downed_nodes.empty()) {
      xml_.open("downed");
      for (const std::string_view id : action.downed_nodes) xml_.open("node").set("id", id).close();
      xml_.close();
    }
    if (action.updates_maintenance()) write_maintenance();
    xml_.close();
  }

  void write_primitive(const GraphResource& resource) {
    xml_.open("primitive")
        .set("id", resource.short_id)
        .set("long-id", resource.long_id)
        .set("class", resource.agent.standard)
        .set("provider", resource.agent.provider)
        .set("type", resource.agent.type)
        .close();
  }

  // Pacemaker makes a <param> only of a name that starts with a digit. It writes any other
  // impossible name as it is, which lets a parameter break the file.
  void write_attributes(const GraphAction& action) {
    xml_.open("attributes");
    std::vector<NameValue> oddly_named;
    for (const NameValue& attribute : merger_.merge(action)) {
      if (!merger_.has_met_odd_names() || is_xml_name(attribute.name)) {
        xml_.set(attribute.name, attribute.value);
      } else {
        oddly_named.push_back(attribute);
      }
    }
    const NameValues* parameters = action.attributes.parameters.back();
    if (oddly_named.size() > 1 && parameters != nullptr) sort_as_hashed(oddly_named, *parameters);
    for (const auto& [name, value] : oddly_named) {
      xml_.open("param").set("name", name).set("value", value).close();
    }
    xml_.close();
  }

  void write_maintenance() {
    xml_.open("maintenance");
    for (const auto& [id, wanted] : graph_.maintenance_changes) {
      xml_.open("node").set("id", id).set("node_in_maintenance", wanted ? "1" : "0").close();
    }
    xml_.close();
  }

  const TransitionGraph& graph_;
  XmlOutput xml_;
  AttributeMerger merger_;
  std::vector<std::string> trigger_texts_;  // By ActionIndex.
};

}  // namespace

void write_graph_xml(const TransitionGraph& graph, Output& out) { GraphWriter(graph, out).write(); }

}  // namespace forebeat::simulate
