#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace forebeat {

// The order in which a GLib hash table yields its keys. Pacemaker's choice among equally roomy
// nodes, and the order of some name=value lists, follow from it, so it is preserved here.
class HashOrder {
 public:
  // `item` is the caller's name for the key. Keys must be distinct.
  void insert(std::string_view key, std::size_t item);

  // Becomes what copying the table key by key gives. Returns whether anything moved.
  bool copy();

  std::vector<std::size_t> items() const;

 private:
  struct Slot {
    std::uint32_t hash = 0;  // 0 if the slot is free.
    std::size_t item = 0;

    bool operator==(const Slot&) const = default;
  };

  void insert(Slot slot);
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(8);
  std::size_t modulus_ = 7;
  std::size_t size_ = 0;
};

}  // namespace forebeat
