#include "engine/model/hash_order.h"

#include <algorithm>
#include <utility>

namespace forebeat {
namespace {

std::uint32_t hash_of(std::string_view key) {
  std::uint32_t hash = 0;
  for (const char byte : key) {
    hash = (hash * 31) + static_cast<std::uint32_t>(static_cast<signed char>(byte));
  }
  return std::max<std::uint32_t>(hash, 2);
}

std::size_t largest_prime_below(std::size_t limit) {
  for (std::size_t candidate = limit - 1;; candidate -= 2) {
    std::size_t divisor = 3;
    while (divisor * divisor <= candidate && candidate % divisor != 0) divisor += 2;
    if (divisor * divisor > candidate) return candidate;
  }
}

// The first slot of the hash's probe sequence that is not taken.
template <typename Taken>
std::size_t probe(std::uint32_t hash, std::size_t modulus, std::size_t size, const Taken& taken) {
  std::size_t slot = static_cast<std::uint32_t>(hash * 11) % modulus;
  for (std::size_t step = 1; taken(slot); ++step) slot = (slot + step) & (size - 1);
  return slot;
}

}  // namespace

void HashOrder::insert(std::string_view key, std::size_t item) { insert({hash_of(key), item}); }

bool HashOrder::copy() {
  HashOrder copied;
  for (const Slot& slot : slots_) {
    if (slot.hash != 0) copied.insert(slot);
  }
  const bool moved = copied.slots_ != slots_;
  *this = std::move(copied);
  return moved;
}

std::vector<std::size_t> HashOrder::items() const {
  std::vector<std::size_t> items;
  items.reserve(size_);
  for (const Slot& slot : slots_) {
    if (slot.hash != 0) items.push_back(slot.item);
  }
  return items;
}

void HashOrder::insert(Slot slot) {
  const auto taken = [&](std::size_t index) { return slots_[index].hash != 0; };
  slots_[probe(slot.hash, modulus_, slots_.size(), taken)] = slot;
  ++size_;
  if (size_ + (size_ / 16) >= slots_.size()) grow();
}

// Keys move in place: one that lands on a key that has not moved yet evicts it.
void HashOrder::grow() {
  const std::size_t old_size = slots_.size();
  slots_.resize(old_size * 2);
  modulus_ = largest_prime_below(slots_.size());
  std::vector<bool> moved(slots_.size());
  const auto taken = [&](std::size_t index) -> bool { return moved[index]; };
  for (std::size_t index = 0; index < old_size; ++index) {
    if (moved[index]) continue;
    for (Slot lifted = std::exchange(slots_[index], {}); lifted.hash != 0;) {
      const std::size_t target = probe(lifted.hash, modulus_, slots_.size(), taken);
      moved[target] = true;
      std::swap(lifted, slots_[target]);
    }
  }
}

}  // namespace forebeat
