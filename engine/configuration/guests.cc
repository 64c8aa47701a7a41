#include "engine/configuration/guests.h"

#include "engine/configuration/definitions.h"
#include "engine/configuration/generated_xml.h"
#include "engine/configuration/nodes.h"

namespace forebeat {
namespace {

// Pacemaker looks for guests in the raw XML: rules, scores and references count for nothing, and
// the last pair of a name wins.
MaybeText last_raw_value(const Element& primitive, std::string_view name) {
  MaybeText value;
  for (const Element* set : primitive.children("meta_attributes")) {
    for (const Element* pair : set->children()) {
      if (pair->attribute("name") == name) value = pair->attribute("value");
    }
  }
  return value;
}

void add_guest(WorkingSet& cluster, const Element& primitive,
               std::vector<const Element*>& connections) {
  const auto setting = [&](std::string_view name) { return last_raw_value(primitive, name); };
  const MaybeText name = setting("remote-node");
  if (!name) return;
  ensure_remote_node(cluster, *name);
  GeneratedResource connection(cluster, "primitive", *name);
  connection.ocf_agent("pacemaker", "remote")
      .meta_attributes({{"internal_rsc", "true"},
                        {"container", primitive.id()},
                        {"allow-migrate", setting("remote-allow-migrate")},
                        {"is-managed", setting("is-managed")}})
      .parameters({{"addr", setting("remote-addr")}, {"port", setting("remote-port")}})
      .operation("monitor", "30s", "30s")
      .operation("start", "0", setting("remote-connect-timeout").value_or("60s"));
  connections.push_back(&connection.element());
}

}  // namespace

std::vector<const Element*> add_implied_nodes(WorkingSet& cluster, const Element& resources) {
  std::vector<const Element*> connections;
  for (const Element* element : resources.children()) {
    if (is_connection(agent_of(*element))) {
      if (!element->id().empty()) ensure_remote_node(cluster, element->id());
    } else if (element->name() == "primitive") {
      add_guest(cluster, *element, connections);
    } else if (element->name() == "group") {
      for (const Element* member : element->children("primitive")) {
        add_guest(cluster, *member, connections);
      }
    }
  }
  cluster.guest_connection_count = connections.size();
  return connections;
}

}  // namespace forebeat
