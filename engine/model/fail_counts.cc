#include "engine/model/fail_counts.h"

#include <algorithm>

#include "engine/cib/release_of.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

constexpr std::string_view kCountPrefix = "fail-count-";
constexpr std::string_view kTimePrefix = "last-failure-";

// The resource in "RESOURCE#OPERATION_INTERVAL".
MaybeText failed_resource(std::string_view text) {
  const std::size_t hash = text.find('#');
  const std::size_t underscore = text.rfind('_');
  if (hash == std::string_view::npos || underscore == std::string_view::npos) return std::nullopt;
  const std::string_view interval = text.substr(underscore + 1);
  if (underscore < hash + 2 || interval.empty() || !std::ranges::all_of(interval, is_digit)) {
    return std::nullopt;
  }
  return text.substr(0, hash);
}

// The resource in an attribute's name, if the name has the form that this cluster uses.
MaybeText counted_resource(const WorkingSet& cluster, std::string_view text) {
  if (!counts_failures_per_resource(cluster.document)) return failed_resource(text);
  return text.find('#') == std::string_view::npos ? MaybeText(text) : std::nullopt;
}

// Pacemaker puts the id into a regular expression unescaped, so a dot matches any character.
bool matches_id(std::string_view id, std::string_view name) {
  return std::ranges::equal(id, name, [](char a, char b) { return a == '.' || a == b; });
}

bool is_failure_of(const Operation& operation, std::string_view base, const HistoryEntry& entry) {
  if (entry.interval != operation.interval) return false;
  if (!equals_ignoring_case(entry.operation, operation.name)) return false;
  if (equals_ignoring_case(entry.id, concat({base, "_last_failure_0"}))) return true;
  const std::string key = concat({base, "_", operation.name, "_", std::to_string(entry.interval)});
  return equals_ignoring_case(entry.id, key) &&
         entry.exit_code.value_or(0) != entry.expected_exit_code;
}

bool has_failed(WorkingSet& cluster, const Operation& operation, std::string_view base,
                const Node& node) {
  for (NodeHistory* history : cluster.histories_of(node.name)) {
    for (const HistoryBlock* block : history->blocks_named(base)) {
      for (const HistoryEntry& entry : block->entries) {
        if (is_failure_of(operation, base, entry)) return true;
      }
    }
  }
  return false;
}

bool has_blocking_failure(WorkingSet& cluster, const Resource& resource, const Node& node,
                          const HistoryEntry* entry) {
  const std::string_view base = base_name(resource.id);
  return std::ranges::any_of(resource.definition->operations, [&](const Operation& operation) {
    if (operation.referenced || operation.element->attribute("on-fail") != "block") return false;
    return entry != nullptr ? is_failure_of(operation, base, *entry)
                            : has_failed(cluster, operation, base, node);
  });
}

Score count_with_launched(WorkingSet& cluster, Resource& resource, const Node& node) {
  cluster.budget.check_stack();
  Score count = effective_fail_count(cluster, resource, node).count;
  if (is_bundled(resource)) return count;
  for (Resource* launched : resource.launched) {
    count = add_scores(count, count_with_launched(cluster, *launched, node));
  }
  return count;
}

}  // namespace

void index_failure_attributes(const WorkingSet& cluster, Node& node) {
  node.failure_attributes.clear();
  for (const auto& [name, text] : node.attributes) {
    const bool is_count = name.starts_with(kCountPrefix);
    if (!is_count && !name.starts_with(kTimePrefix)) continue;
    const MaybeText resource =
        counted_resource(cluster, name.substr(is_count ? kCountPrefix.size() : kTimePrefix.size()));
    if (!resource) continue;
    const std::int64_t value =
        is_count ? cluster.parse_score(text).value_or(0) : parse_integer(text).value_or(0);
    node.failure_attributes.push_back({base_name(*resource), *resource, is_count, value});
  }
  std::ranges::stable_sort(node.failure_attributes, {}, &FailureAttribute::resource);
}

FailCount recorded_fail_count(const Resource& resource, const Node& node) {
  FailCount total;
  if (node.failure_attributes.empty()) return total;
  const std::string_view name = resource.history_name.value_or(resource.id);
  const std::string_view base = base_name(name);
  std::span<const FailureAttribute> candidates = node.failure_attributes;
  if (base.find('.') == std::string_view::npos) {
    candidates = std::ranges::equal_range(candidates, base, {}, &FailureAttribute::resource);
  }
  for (const FailureAttribute& attribute : candidates) {
    const bool counts = resource.unique ? matches_id(name, attribute.full_name)
                                        : matches_id(base, attribute.resource);
    if (!counts) continue;
    if (attribute.is_count) {
      total.count = add_scores(total.count, static_cast<Score>(attribute.value));
    } else {
      total.last_failure = std::max(total.last_failure, attribute.value);
    }
  }
  return total;
}

FailCount raw_fail_count(WorkingSet& cluster, Resource& resource, const Node& node,
                         const HistoryEntry* entry) {
  const FailCount recorded = recorded_fail_count(resource, node);
  if (recorded.count > 0 && resource.failure_timeout > 0 &&
      has_blocking_failure(cluster, resource, node, entry)) {
    cluster.diagnostics.warning(
        "failure-timeout-ignored", resource.source(),
        concat({"the failure-timeout of ", resource.id,
                " is ignored, because an operation with on-fail=block has failed"}));
    resource.failure_timeout = 0;
  }
  return recorded;
}

FailCount effective_fail_count(WorkingSet& cluster, Resource& resource, const Node& node,
                               const HistoryEntry* entry) {
  FailCount failures = raw_fail_count(cluster, resource, node, entry);
  if (failures.count > 0 && failures.last_failure > 0 && resource.failure_timeout > 0 &&
      cluster.now() - to_seconds(resource.failure_timeout) > failures.last_failure) {
    failures.count = 0;
  }
  return failures;
}

bool reached_migration_threshold(WorkingSet& cluster, Resource& primitive, const Node& node) {
  if (primitive.migration_threshold == 0 || primitive.failure_ignored) return false;
  const Score count = count_with_launched(cluster, primitive, node);
  return count > 0 && count >= primitive.migration_threshold;
}

}  // namespace forebeat
