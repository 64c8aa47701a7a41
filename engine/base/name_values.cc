#include "engine/base/name_values.h"

#include <algorithm>
#include <bit>

#include "engine/base/text_map.h"

namespace forebeat {
namespace {

constexpr std::size_t kFirstCapacity = 4;
constexpr std::size_t kLongestScan = 24;
constexpr std::uint32_t kEmptySlot = UINT32_MAX;

std::size_t hash_of(std::string_view name) { return TextHash()(name); }

}  // namespace

NameValues::NameValues(std::span<const NameValue> pairs) {
  reserve(pairs.size());
  for (const auto& [name, value] : pairs) add(name, value);
}

void NameValues::add(std::string_view name, std::string_view value) {
  if (position_of(name) == size()) append(name, value);
}

void NameValues::set(std::string_view name, std::string_view value) {
  const std::size_t position = position_of(name);
  if (position == size()) {
    append(name, value);
  } else {
    pairs_[position].value = value;
  }
}

void NameValues::erase(std::string_view name) {
  const std::size_t position = position_of(name);
  if (position == size()) return;
  pairs_.erase(pairs_.begin() + static_cast<std::ptrdiff_t>(position));
  rebuild_index();
}

std::size_t NameValues::search(std::string_view name) const {
  if (slots_.empty()) {
    const auto is_named = [name](const NameValue& pair) { return same_name(pair.name, name); };
    return static_cast<std::size_t>(std::find_if(begin(), end(), is_named) - begin());
  }
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash_of(name) & mask; slots_[at] != kEmptySlot; at = (at + 1) & mask) {
    if (same_name(pairs_[slots_[at]].name, name)) return slots_[at];
  }
  return size();
}

void NameValues::append(std::string_view name, std::string_view value) {
  if (pairs_.capacity() == 0) pairs_.reserve(kFirstCapacity);
  pairs_.push_back({name, value});
  filter_ |= bit_of(name);
  if (size() <= kLongestScan) return;
  if (size() * 2 > slots_.size()) {
    rebuild_index();
  } else {
    index(size() - 1);
  }
}

void NameValues::index(std::size_t position) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash_of(pairs_[position].name) & mask;
  while (slots_[at] != kEmptySlot) at = (at + 1) & mask;
  slots_[at] = static_cast<std::uint32_t>(position);
}

void NameValues::rebuild_index() {
  slots_.clear();
  if (size() <= kLongestScan) return;
  slots_.resize(std::bit_ceil(size() * 6), kEmptySlot);
  for (std::size_t position = 0; position < size(); ++position) index(position);
}

}  // namespace forebeat
