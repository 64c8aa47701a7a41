#include "engine/configuration/clones.h"

#include <algorithm>
#include <string>

#include "engine/configuration/resources.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

int count_setting(const Resource& clone, std::initializer_list<std::string_view> names,
                  int fallback) {
  for (const std::string_view name : names) {
    if (const MaybeText text = clone.meta.find(name)) return parse_bounded_integer(text, 0);
  }
  return fallback;
}

void read_limits(WorkingSet& cluster, Resource& resource) {
  Clone& clone = *resource.as<Clone>();
  const int nodes = static_cast<int>(cluster.nodes.size());
  clone.max_instances = count_setting(resource, {"clone-max"}, std::max(nodes, 1));
  clone.max_per_node = count_setting(resource, {"clone-node-max"}, 1);
  if (resource.promotable) {
    clone.max_promoted = count_setting(resource, {"promoted-max", "master-max"}, 1);
    clone.max_promoted_per_node =
        count_setting(resource, {"promoted-node-max", "master-node-max"}, 1);
  }
  if (!resource.unique && clone.max_per_node > 1) {
    cluster.diagnostics.error(
        "clone-node-max-ignored", resource.source(),
        concat({"the anonymous clone ", resource.id, " can have only one instance on each node"}));
    clone.max_per_node = 1;
  }
}

Resource* read_next_instance(WorkingSet& cluster, Resource& resource) {
  const Clone& clone = *resource.as<Clone>();
  const int number = static_cast<int>(resource.children.size());
  Resource* instance = read_resource(cluster, *clone.model, {&resource, {clone.model}, number});
  if (instance == nullptr) return nullptr;
  instance->meta.set("clone-max", cluster.text.keep(std::to_string(clone.max_instances)));
  if (number >= clone.max_instances) {
    for_each_in_tree(*instance, [](Resource& part) { part.orphan = true; });
  }
  return instance;
}

}  // namespace

bool read_instances(WorkingSet& cluster, Resource& clone, const Element& holder) {
  Clone& settings = *clone.as<Clone>();
  const auto model = std::ranges::find_if(holder.children(), [](const Element* child) {
    return child->name() == "primitive" || child->name() == "group";
  });
  if (model == holder.children().end()) return false;
  settings.model = *model;
  settings.ordered = is_true(clone.meta.find("ordered"));
  read_limits(cluster, clone);
  clone.meta.add("resource-stickiness", "1");
  clone.meta.set("globally-unique", clone.unique ? "true" : "false");

  // With clone-max=0 there is still one instance, an orphan.
  while (std::ssize(clone.children) < std::max(settings.max_instances, 1)) {
    Resource* instance = read_next_instance(cluster, clone);
    if (instance == nullptr) return false;
    clone.children.push_back(instance);
    if (clone.children.size() == 1) {
      cluster.resources.require_room_for(settings.max_instances, outermost(clone).source());
    }
  }
  return true;
}

Resource& add_orphan_instance(WorkingSet& cluster, Resource& clone) {
  Resource& instance = *read_next_instance(cluster, clone);
  cluster.resources.add_instance(clone, instance);
  return instance;
}

void make_anonymous(WorkingSet& cluster, Resource& primitive) {
  Resource& resource = top(primitive);
  cluster.diagnostics.warning(
      "clone-made-anonymous", resource.source(),
      concat({resource.id, " counts as anonymous, as only ocf and stonith agents can be unique"}));
  const auto strip = [](Resource& part) {
    part.unique = false;
    part.meta.set("globally-unique", "false");
  };
  // As in Pacemaker, this misses the rest of the instance being read, which stays unique unless a
  // later instance comes by here.
  strip(primitive);
  for_each_in_tree(resource, strip);
  Clone& clone = *resource.as<Clone>();
  clone.max_per_node = 1;
  clone.max_instances = std::min(clone.max_instances, static_cast<int>(cluster.nodes.size()));
}

}  // namespace forebeat
