#include "engine/outcome/probe_failures.h"

#include "engine/model/resource_queries.h"
#include "engine/outcome/operation_key.h"

namespace forebeat {

bool is_masked_probe_failure(const HistoryEntry& entry) {
  return entry.is_probe() &&
         (entry.exit_code == rc::kNotInstalled || entry.exit_code == rc::kInvalidParameter ||
          entry.status == op_status::kNotInstalled);
}

ProbeFailures::ProbeFailures(const WorkingSet& cluster) {
  for (const ListedFailure& failure : cluster.failures) {
    const HistoryEntry& entry = *failure.entry;
    if (!is_masked_probe_failure(entry)) continue;
    const MaybeText node = entry.element->attribute("on_node");
    const std::optional<OperationKey> key = split_operation_key(entry.key());
    if (node && key) by_resource_[key->resource].push_back({*node, entry.exit_code.value_or(0)});
  }
}

std::optional<int> ProbeFailures::find(const Resource& resource, const Node* node) const {
  if (by_resource_.empty()) return std::nullopt;
  // Pacemaker looks for the id of what is cloned, which members of a cloned group and instances of
  // a unique clone never have their history under.
  const Clone* clone = top(resource).as<Clone>();
  const auto failures = by_resource_.find(clone != nullptr ? clone->model->id() : resource.id);
  if (failures == by_resource_.end()) return std::nullopt;
  for (const Failure& failure : failures->second) {
    if (node == nullptr || equals_ignoring_case(failure.node, node->name)) return failure.exit_code;
  }
  return std::nullopt;
}

}  // namespace forebeat
