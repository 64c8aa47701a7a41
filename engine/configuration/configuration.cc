#include "engine/configuration/configuration.h"

#include <unordered_set>

#include "engine/configuration/guests.h"
#include "engine/configuration/nodes.h"
#include "engine/configuration/resources.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

void index_templates(WorkingSet& cluster, const Element& resources) {
  for (const Element* element : resources.children("template")) {
    cluster.templates.try_emplace(element->id(), element);
    cluster.template_users.try_emplace(element->id());
  }
}

void read_top_level(WorkingSet& cluster, const Element& element) {
  if (element.name() == "template") return;
  if (Resource* resource = read_resource(cluster, element)) {
    cluster.resources.add_top_level(*resource);
  } else {
    cluster.diagnostics.error(
        "unusable-resource", element.source(),
        concat({"<", element.name(), "> ", element.id(), " cannot be used, and is left out"}));
  }
}

void find_launcher(WorkingSet& cluster, Resource& primitive) {
  const MaybeText name = primitive.meta.find("container");
  if (!name || *name == primitive.id) return;
  Resource* launcher = cluster.resources.with_id(*name);
  if (launcher == nullptr) {
    cluster.diagnostics.error(
        "unknown-container", primitive.source(),
        concat({"the container of ", primitive.id, " is ", *name, ", which is no resource"}));
    return;
  }
  if (is_launched_by(*launcher, primitive)) {
    refuse_input("container-cycle", primitive.source(),
                 concat({primitive.id, " and ", launcher->id, " are each inside the other"}));
  }
  primitive.launcher = launcher;
  launcher->launched.push_back(&primitive);
}

void report_nested_connection(WorkingSet& cluster, const Resource& primitive) {
  if (!primitive.connection || primitive.parent == nullptr || primitive.replica != nullptr) return;
  cluster.diagnostics.warning("connection-without-node", primitive.source(),
                              concat({"the remote connection ", primitive.configured_id(),
                                      " is inside a group or clone, so it provides no node"}));
}

void read_tags(WorkingSet& cluster) {
  const Element* tags = cluster.section("tags");
  if (tags == nullptr) return;
  for (const Element* tag : tags->children("tag")) {
    std::unordered_set<std::string_view> seen;
    for (const Element* reference : tag->children("obj_ref")) {
      const std::string_view id = reference->id();
      if (!id.empty() && seen.insert(id).second) cluster.tags[tag->id()].push_back(id);
    }
  }
}

void check_fence_devices(WorkingSet& cluster) {
  if (!cluster.options.fencing_enabled || cluster.has_fence_device) return;
  cluster.diagnostics.error("no-fence-device", {},
                            "fencing is enabled but no fence device is configured, so the cluster "
                            "will neither start nor stop any resource");
}

}  // namespace

void read_configuration(WorkingSet& cluster) {
  read_nodes(cluster);
  if (const Element* resources = cluster.section("resources")) {
    index_templates(cluster, *resources);
    const std::vector<const Element*> guest_connections = add_implied_nodes(cluster, *resources);
    for (const Element* element : resources->children()) read_top_level(cluster, *element);
    for (const Element* element : guest_connections) read_top_level(cluster, *element);
  }
  for (Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](Resource& primitive) {
      find_launcher(cluster, primitive);
      report_nested_connection(cluster, primitive);
    });
    tie_to_node(cluster, *resource);
  }
  cluster.resources.sort_by_priority();
  read_tags(cluster);
  check_fence_devices(cluster);
}

}  // namespace forebeat
