#pragma once

// Sums with the places of instances. A place that is listed twice counts twice.

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"

namespace forebeat::analysis {

using Places = std::vector<std::string>;

template <typename Test>
Places places_where(const std::vector<Instance>& instances, const Test& test) {
  Places places;
  for (const Instance& instance : instances) {
    if (std::invoke(test, instance)) places.push_back(instance.place());
  }
  return places;
}

inline Places all_places(const std::vector<Instance>& instances) {
  return places_where(instances, [](const Instance& /*any*/) { return true; });
}

inline Places without(Places places, const Places& others) {
  for (const std::string& other : others) {
    if (const auto found = std::ranges::find(places, other); found != places.end()) {
      places.erase(found);
    }
  }
  return places;
}

inline Places in_both(const Places& places, const Places& others) {
  return without(places, without(places, others));
}

}  // namespace forebeat::analysis
