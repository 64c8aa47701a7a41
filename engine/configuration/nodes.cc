#include "engine/configuration/nodes.h"

#include "engine/base/rules.h"
#include "engine/model/fail_counts.h"

namespace forebeat {
namespace {

Node& add_node(WorkingSet& cluster, std::string_view name, std::string_view id, bool remote) {
  Node& node = cluster.nodes.add(name, id, remote);
  node.attributes.set("#kind", remote ? "remote" : "cluster");
  return node;
}

void set_built_in_attributes(WorkingSet& cluster, Node& node) {
  if (cluster.dc == nullptr && equals_ignoring_case(cluster.options.dc_id, node.xml_id)) {
    cluster.dc = &node;
    node.is_dc = true;
  }
  node.attributes.set("#uname", node.name);
  node.attributes.set("#id", node.xml_id);
  node.attributes.set("#is_dc", node.is_dc ? "true" : "false");
  if (cluster.options.cluster_name) {
    node.attributes.set("#cluster-name", *cluster.options.cluster_name);
  }
}

NameValues evaluate(WorkingSet& cluster, const Element* owner, std::string_view kind) {
  NameValues values;
  if (owner != nullptr) cluster.evaluator.fill(values, cluster.evaluator.sets({owner}, kind));
  return values;
}

void add_configured_node(WorkingSet& cluster, const Element& element, bool remote) {
  const MaybeText name = element.attribute("uname");
  if (element.id().empty() || !name) {
    cluster.diagnostics.error("unnamed-node", element.source(),
                              "a <node> needs both an id and a uname, and is left out without");
    return;
  }
  if (cluster.nodes.named(*name) != nullptr) {
    cluster.diagnostics.warning("duplicate-node", element.source(),
                                concat({"more than one node is named ", *name}));
  }
  Node& node = add_node(cluster, *name, element.id(), remote);
  node.element = &element;
  node.base_score = cluster.parse_score(element.attribute("score")).value_or(0);
  node.unclean = !remote && cluster.options.startup_fencing;
  read_node_attributes(cluster, node, &element, AttributeSource::kPermanent);
}

}  // namespace

void read_nodes(WorkingSet& cluster) {
  const Element* nodes = cluster.section("nodes");
  if (nodes == nullptr) return;
  for (const Element* element : nodes->children("node")) {
    const std::string_view type = element->attribute("type").value_or("member");
    const bool remote = equals_ignoring_case(type, "remote");
    if (!remote && !equals_ignoring_case(type, "member") &&
        !cluster.release.has(Rule::kPingNodes)) {
      cluster.diagnostics.error("unknown-node-type", element->source(),
                                concat({"\"", type, "\" is no node type, so this node and all ",
                                        "that follow it are left out"}));
      return;
    }
    add_configured_node(cluster, *element, remote);
  }
}

Node& ensure_remote_node(WorkingSet& cluster, std::string_view name) {
  Node* node = cluster.nodes.named(name);
  return node != nullptr ? *node : add_node(cluster, name, name, true);
}

void tie_to_node(WorkingSet& cluster, Resource& resource) {
  Node* node = resource.connection ? cluster.nodes.named(resource.id) : nullptr;
  if (node == nullptr) return;
  node->connection = &resource;
  if (resource.launcher != nullptr) {
    node->attributes.set("#kind", "container");
  } else {
    node->unclean = cluster.options.startup_fencing;
  }
}

void read_node_attributes(WorkingSet& cluster, Node& node, const Element* owner,
                          AttributeSource source) {
  set_built_in_attributes(cluster, node);
  if (source == AttributeSource::kPermanent) {
    cluster.evaluator.fill(node.attributes, cluster.evaluator.sets({owner}, "instance_attributes"));
  } else if (cluster.release.has(Rule::kOverwritingSets)) {
    cluster.evaluator.overwrite(node.attributes,
                                cluster.evaluator.sets({owner}, "instance_attributes"));
  } else {
    for (const auto& [name, value] : evaluate(cluster, owner, "instance_attributes")) {
      node.attributes.set(name, value);
    }
  }
  if (source == AttributeSource::kPermanent || !cluster.release.has(Rule::kNoTransientCapacity)) {
    node.capacity.define(evaluate(cluster, owner, "utilization"));
  }

  const MaybeText own_site = node.attributes.find("site-name");
  if (const MaybeText site = own_site ? own_site : cluster.options.cluster_name) {
    node.attributes.add("#site-name", *site);
  }
  index_failure_attributes(cluster, node);
}

}  // namespace forebeat
