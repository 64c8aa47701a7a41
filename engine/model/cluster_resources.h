#pragma once

#include <deque>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/name_index.h"
#include "engine/model/resource.h"

namespace forebeat {

// Owns every resource. Iterating gives the top-level ones, in resource order.
class ClusterResources {
 public:
  ClusterResources(TableContext& context, std::pmr::memory_resource& memory)
      : context_(&context), storage_(&memory), definitions_(&memory) {}

  // The resource is not found by name until it, or its ancestor, has been added.
  Resource& create(ResourceKind&& kind);
  // Throws a Refusal, which names `source`, if that many more would be over the limit.
  void require_room_for(std::size_t count, Source source = {}) const;
  // The definition of an element, which is empty (its `element` is null) the first time.
  Definition& definition_of(const Element& element) { return definitions_[&element]; }

  void add_top_level(Resource& resource);
  void add_instance(Resource& clone, Resource& instance);
  void set_history_name(Resource& resource, MaybeText name);

  // Highest priority first; ties keep their order.
  void sort_by_priority();
  // Replaces the order of iteration, but not that of lookups.
  void reorder(std::vector<Resource*> order) { top_level_ = std::move(order); }

  // Every resource with this id or history name, depth first in resource order.
  std::span<Resource* const> all_named(std::string_view name) const { return by_name_.find(name); }
  // The first of those, or null.
  Resource* named(std::string_view name) const;
  // The first with this id, whatever its history name.
  Resource* with_id(std::string_view id) const;

  std::size_t created() const { return storage_.size(); }
  auto begin() const { return top_level_.begin(); }
  auto end() const { return top_level_.end(); }
  const std::vector<Resource*>& top_level() const { return top_level_; }

 private:
  void index_tree(Resource& root);

  TableContext* context_;
  std::pmr::deque<Resource> storage_;
  std::pmr::unordered_map<const Element*, Definition> definitions_;
  std::vector<Resource*> top_level_;
  NameIndex by_name_;
};

}  // namespace forebeat
