#include "engine/analysis/snapshot/counting.h"

#include <algorithm>

namespace forebeat::analysis {

bool is_implied(const ResourceStatus& part, const ResourceStatus* parent) {
  return part.internal || (parent != nullptr && parent->bundle);
}

std::string_view counted_as(const ResourceStatus& part, const ResourceStatus* parent) {
  if (part.kind != ResourceStatus::Kind::kPrimitive) return {};
  if (parent == nullptr || !parent->bundle) return part.internal ? "" : part.configured_id;
  const bool is_container = std::ranges::any_of(parent->bundle->replicas, [&](const auto& replica) {
    return &parent->children[replica.container] == &part;
  });
  return is_container ? parent->id : "";
}

}  // namespace forebeat::analysis
