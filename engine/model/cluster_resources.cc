#include "engine/model/cluster_resources.h"

#include <algorithm>
#include <string>

#include "engine/model/resource_queries.h"

namespace forebeat {

void ClusterResources::require_room_for(std::size_t count, Source source) const {
  const std::size_t limit = context_->budget->limits().instances;
  if (storage_.size() + count > limit) {
    refuse_over_limit(
        "too-many-resources", source,
        concat({source.xml_id, source.xml_id.empty() ? "the CIB exceeds" : " takes the CIB beyond",
                " the limit of ", std::to_string(limit),
                " resources, counting every instance of a clone or bundle"}));
  }
}

Resource& ClusterResources::create(ResourceKind&& kind) {
  require_room_for(1);
  context_->budget->charge();
  context_->budget->charge_memory(sizeof(Resource));
  Resource& resource =
      storage_.emplace_back(std::move(kind), *context_, *storage_.get_allocator().resource());
  resource.serial = static_cast<ResourceId>(storage_.size() - 1);
  return resource;
}

void ClusterResources::add_top_level(Resource& resource) {
  resource.rank = top_level_.size();
  top_level_.push_back(&resource);
  index_tree(resource);
}

void ClusterResources::add_instance(Resource& clone, Resource& instance) {
  clone.children.push_back(&instance);
  index_tree(instance);
}

void ClusterResources::set_history_name(Resource& resource, MaybeText name) {
  if (resource.history_name == name) return;
  if (resource.history_name) by_name_.remove(*resource.history_name, resource);
  resource.history_name = name;
  if (name) by_name_.add(*name, resource);
}

void ClusterResources::sort_by_priority() {
  if (std::ranges::is_sorted(top_level_, std::greater{}, &Resource::priority)) return;
  std::ranges::stable_sort(top_level_, std::greater{}, &Resource::priority);
  for (std::size_t rank = 0; rank < top_level_.size(); ++rank) top_level_[rank]->rank = rank;
  by_name_.sort_again();
}

Resource* ClusterResources::named(std::string_view name) const {
  const std::span<Resource* const> all = all_named(name);
  return all.empty() ? nullptr : all.front();
}

Resource* ClusterResources::with_id(std::string_view id) const {
  for (Resource* resource : all_named(id)) {
    if (same_name(resource->id, id)) return resource;
  }
  return nullptr;
}

void ClusterResources::index_tree(Resource& root) {
  for_each_in_tree(root, [&](Resource& resource) { by_name_.add(resource.id, resource); });
}

}  // namespace forebeat
