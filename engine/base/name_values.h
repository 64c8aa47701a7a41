#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/text.h"

namespace forebeat {

struct NameValue {
  std::string_view name;
  std::string_view value;
};

// Attributes, parameters or options, in order of first definition. It owns no text. Names are
// case-sensitive. Lookups take constant time however large it grows.
class NameValues {
 public:
  NameValues() = default;
  explicit NameValues(std::span<const NameValue> pairs);

  MaybeText find(std::string_view name) const {
    const std::size_t position = position_of(name);
    return position < size() ? MaybeText(pairs_[position].value) : std::nullopt;
  }
  bool contains(std::string_view name) const { return find(name).has_value(); }

  // Keeps the value that the name already has, if any.
  void add(std::string_view name, std::string_view value);
  void set(std::string_view name, std::string_view value);
  void erase(std::string_view name);
  void reserve(std::size_t count) { pairs_.reserve(count); }

  bool empty() const { return pairs_.empty(); }
  std::size_t size() const { return pairs_.size(); }
  auto begin() const { return pairs_.begin(); }
  auto end() const { return pairs_.end(); }

 private:
  static constexpr std::uint64_t bit_of(std::string_view name) {
    const std::size_t last = name.empty() ? 0 : static_cast<unsigned char>(name.back());
    return std::uint64_t{1} << (name.size() * 7 + last) % 64;
  }

  // Both give size() for a name that is absent.
  std::size_t position_of(std::string_view name) const {
    return (filter_ & bit_of(name)) != 0 ? search(name) : size();
  }
  std::size_t search(std::string_view name) const;
  void append(std::string_view name, std::string_view value);
  void index(std::size_t position);
  void rebuild_index();

  std::vector<NameValue> pairs_;
  // Has the bit of every name. Most lookups are for a setting that is absent, and end here.
  std::uint64_t filter_ = 0;
  // An open-addressed index into pairs_, built only once a scan would be slow.
  std::vector<std::uint32_t> slots_;
};

}  // namespace forebeat
