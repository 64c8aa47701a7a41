#include "service/core/methods.h"

#include <algorithm>
#include <vector>

namespace forebeat {

std::span<const Method> all_methods() {
  static const std::vector<Method> kMethods = {};
  return kMethods;
}

const Method* find_method(std::string_view name) {
  const auto methods = all_methods();
  const auto found = std::ranges::find(methods, name, &Method::name);
  return found == methods.end() ? nullptr : &*found;
}

}  // namespace forebeat
