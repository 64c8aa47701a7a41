#include "engine/model/name_index.h"

#include <algorithm>
#include <utility>

#include "engine/base/text_map.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(TextHash()(name));
}

// Within one tree, resources that share a name were created in depth-first order.
std::pair<std::size_t, ResourceId> tree_position(const Resource* resource) {
  return {outermost(*resource).rank, resource->serial};
}

}  // namespace

std::span<Resource* const> NameIndex::find(std::string_view name) const {
  const Slot& slot = slots_[slot_of(name, hash_of(name))];
  if (slot.entry == 0) return {};
  const Entry& entry = entries_[slot.entry - 1];
  if (entry.only != nullptr) return {&entry.only, 1};
  return entry.several;
}

void NameIndex::add(std::string_view name, Resource& resource) {
  Entry& entry = entry_for(name);
  std::vector<Resource*>& all = entry.several;
  if (entry.only == nullptr && all.empty()) {
    entry.only = &resource;
    return;
  }
  if (entry.only != nullptr) all.push_back(std::exchange(entry.only, nullptr));
  all.insert(std::ranges::upper_bound(all, tree_position(&resource), {}, tree_position), &resource);
}

void NameIndex::remove(std::string_view name, const Resource& resource) {
  Entry& entry = entry_for(name);
  if (entry.only == &resource) entry.only = nullptr;
  std::erase(entry.several, &resource);
}

void NameIndex::sort_again() {
  for (Entry& entry : entries_) std::ranges::sort(entry.several, {}, tree_position);
}

std::size_t NameIndex::slot_of(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.entry == 0 || (slot.hash == hash && same_name(entries_[slot.entry - 1].name, name)))
      return at;
  }
}

NameIndex::Entry& NameIndex::entry_for(std::string_view name) {
  if (entries_.size() * 2 >= slots_.size()) grow();
  const std::uint32_t hash = hash_of(name);
  Slot& slot = slots_[slot_of(name, hash)];
  if (slot.entry == 0) {
    entries_.push_back({names_.keep(name)});
    slot = {hash, static_cast<std::uint32_t>(entries_.size())};
  }
  return entries_[slot.entry - 1];
}

void NameIndex::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
    if (slot.entry != 0) slots_[slot_of(entries_[slot.entry - 1].name, slot.hash)] = slot;
  }
}

}  // namespace forebeat
