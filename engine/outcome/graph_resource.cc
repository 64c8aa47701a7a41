#include "engine/outcome/graph_resource.h"

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

void add_primitive_identity(const Resource& primitive, NameValues& identity) {
  const auto pass_on = [&](std::string_view meta_name, std::string_view name) {
    if (const MaybeText value = primitive.meta.find(meta_name)) identity.add(name, *value);
  };
  pass_on("clone", "CRM_meta_clone");
  pass_on("remote-node", "CRM_meta_remote_node");
  pass_on("external-ip", "pcmk_external_ip");
  if (primitive.launcher != nullptr) identity.add("CRM_meta_container", primitive.launcher->id);
}

void add_clone_identity(const Resource& resource, const Clone& clone, TextArena& text,
                        NameValues& identity) {
  const auto add_number = [&](std::string_view name, int number) {
    identity.add(name, text.keep(std::to_string(number)));
  };
  identity.add("CRM_meta_globally_unique", resource.unique ? "true" : "false");
  identity.add("CRM_meta_notify", resource.notify ? "true" : "false");
  add_number("CRM_meta_clone_max", clone.max_instances);
  add_number("CRM_meta_clone_node_max", clone.max_per_node);
  if (!resource.promotable) return;
  add_number("CRM_meta_promoted_max", clone.max_promoted);
  add_number("CRM_meta_promoted_node_max", clone.max_promoted_per_node);
  add_number("CRM_meta_master_max", clone.max_promoted);
  add_number("CRM_meta_master_node_max", clone.max_promoted_per_node);
}

void name_resource(const WorkingSet& cluster, const Resource& resource, GraphResource& described) {
  described.short_id = resource.id;
  if (resource.orphan && resource.history_name) {
    described.short_id = *resource.history_name;
    described.long_id = resource.id;
  } else if (!resource.unique) {
    described.short_id = described.configured_id;
    const bool renamed = resource.history_name && resource.history_name != described.configured_id;
    described.long_id = renamed ? *resource.history_name : resource.id;
  }
  const bool only_long_id_is_known = described.long_id &&
                                     cluster.resources.named(described.short_id) == nullptr &&
                                     cluster.resources.named(*described.long_id) != nullptr;
  described.known_as = only_long_id_is_known ? *described.long_id : described.short_id;
}

}  // namespace

GraphResource graph_resource(WorkingSet& cluster, const Resource& resource) {
  GraphResource described{.id = resource.id,
                          .configured_id = resource.configured_id(),
                          .agent = resource.definition->agent};
  name_resource(cluster, resource, described);
  // Pacemaker reads the agent from the meta-attributes, where one of this name fills the gap.
  if (!described.agent.provider) described.agent.provider = resource.meta.find("provider");
  if (resource.is<Primitive>()) add_primitive_identity(resource, described.identity);
  const Resource& owner = top(resource);
  if (const Clone* clone = owner.as<Clone>()) {
    add_clone_identity(owner, *clone, cluster.text, described.identity);
  }
  return described;
}

}  // namespace forebeat
