#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/text_arena.h"

namespace forebeat {

struct Resource;

// The resources that go by each name, depth first in resource order. It is consulted for every
// <lrm_resource>, so a lookup touches as little memory as it can.
class NameIndex {
 public:
  // Valid until the next change.
  std::span<Resource* const> find(std::string_view name) const;

  void add(std::string_view name, Resource& resource);
  void remove(std::string_view name, const Resource& resource);
  // Call it when the ranks of top-level resources have changed.
  void sort_again();

 private:
  struct Entry {
    std::string_view name;
    Resource* only = nullptr;
    std::vector<Resource*> several;  // Takes over from `only` when a second is added.
  };
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = 0;  // From 1. A free slot has 0.
  };

  // The slot that holds the name, or else the free one where it belongs.
  std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  Entry& entry_for(std::string_view name);
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(32);
  std::vector<Entry> entries_;
  TextArena names_;  // Copies, so that they lie close together.
};

}  // namespace forebeat
