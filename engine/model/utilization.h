#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/base/name_values.h"

namespace forebeat {

// A node's capacity or a primitive's demand: named amounts, in order of first definition.
class Utilization {
 public:
  struct Amount {
    std::string_view name;
    int value = 0;
    MaybeText text;  // As configured, until arithmetic touches it.
  };

  // Takes the names that it does not have yet.
  void define(const NameValues& configured);

  // Both create missing names and saturate at 32 bits.
  void add(const Utilization& other);
  void subtract(const Utilization& other);
  // Takes only from the names that it has. The others are created at 0, or not at all.
  void subtract_from_present(const Utilization& other, bool create_others);

  // 0 if the name is missing.
  int value(std::string_view name) const;
  bool fits(const Utilization& demand) const;
  // Positive if this has the larger amount more often than `other` has. Not transitive.
  int compare_room(const Utilization& other) const;

  bool empty() const { return amounts_.empty(); }
  const std::vector<Amount>& amounts() const { return amounts_; }

 private:
  const Amount* find(std::string_view name) const;
  void change(std::string_view name, std::int64_t difference);

  std::vector<Amount> amounts_;
};

}  // namespace forebeat
