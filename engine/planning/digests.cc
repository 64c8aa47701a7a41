#include "engine/planning/digests.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/base/digest.h"
#include "engine/base/rules.h"
#include "engine/model/parameters.h"
#include "engine/planning/operation_settings.h"

namespace forebeat {
namespace {

using Parameters = std::vector<NameValue>;

constexpr std::string_view kTimeout = "CRM_meta_timeout";

// Lists in history entries have a space on both sides of each name.
bool is_listed(std::string_view list, std::string_view name, const Release& release) {
  if (release.has(Rule::kStricterParsing) && !(list.starts_with(' ') && list.ends_with(' '))) {
    return is_listed(concat({" ", list, " "}), name, release);
  }
  for (std::size_t at = list.find(name, 1); at != std::string_view::npos;
       at = list.find(name, at + 1)) {
    if (list[at - 1] == ' ' && list.substr(at + name.size()).starts_with(' ')) return true;
  }
  return false;
}

// A parameter that is meant for the fencer and not for the device's agent.
bool is_fencer_parameter(std::string_view name) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"provides", "stonith-timeout", "pcmk_action_limit", "pcmk_delay_base", "pcmk_delay_max",
       "pcmk_host_argument", "pcmk_host_check", "pcmk_host_list", "pcmk_host_map"});
  constexpr std::string_view kPrefix = "pcmk_";
  if (std::ranges::find(kNames, name) != kNames.end()) return true;
  if (!name.starts_with(kPrefix)) return false;
  const std::size_t underscore = name.find('_', kPrefix.size());
  if (underscore == std::string_view::npos) return false;
  const std::string_view suffix = name.substr(underscore);
  return suffix == "_action" || suffix == "_timeout" || suffix == "_retries";
}

MaybeText recorded_restart_digest(const HistoryEntry& entry) {
  if (entry.timed_out_failure) return "calculated-failure-timeout";
  return entry.element->attribute("op-restart-digest");
}

// The parameters that one operation of one resource would get on one node today.
class DigestSource {
 public:
  DigestSource(WorkingSet& cluster, const Resource& resource, const Node& node)
      : cluster_(cluster), resource_(resource), node_(node) {
    const NameValues& own = parameters_of(cluster, resource, &node);
    const MaybeText host =
        is_host_addressed(cluster, resource) ? host_address(resource) : std::nullopt;
    all_.reserve(own.size() + 1);
    if (host) all_.push_back({"addr", *host});
    for (const NameValue& parameter : own) {
      if (host && parameter.name == "addr") continue;
      if (is_digested_parameter(parameter.name)) all_.push_back(parameter);
    }
  }

  DigestSource(WorkingSet& cluster, const Resource& resource, const Node& node,
               const HistoryEntry& entry)
      : DigestSource(cluster, resource, node) {
    const NameValues& own = parameters_of(cluster, resource, &node);
    const auto [operation, settings] =
        operation_settings(cluster, resource, entry.operation, entry.interval, &node);
    const NameValues* extra =
        operation != nullptr ? operation_parameters(cluster, *operation, node) : nullptr;
    has_operation_parameters_ = extra != nullptr;
    if (extra != nullptr) {
      for (const NameValue& parameter : *extra) {
        if (!own.contains(parameter.name) && is_digested_parameter(parameter.name)) {
          all_.push_back(parameter);
        }
      }
    }
    const MaybeText interval = own.find("CRM_meta_interval");
    if (interval ? parse_integer(interval).value_or(0) > 0 : entry.interval > 0) {
      const MaybeText timeout =
          own.contains(kTimeout) ? own.find(kTimeout) : settings->find("timeout");
      all_.push_back({kTimeout, timeout.value_or("")});
    }
  }

  bool has_operation_parameters() const { return has_operation_parameters_; }

  std::string_view full() const { return cluster_.parameter_digests.of(all_); }

  std::string restart(const HistoryEntry& entry) const {
    Parameters parameters = all();
    if (const MaybeText list = entry.element->attribute("op-force-restart")) {
      std::erase_if(parameters, [&](const NameValue& p) {
        return !is_listed(*list, p.name, cluster_.release);
      });
    }
    return digest_parameters(std::move(parameters));
  }

  std::string secure(const HistoryEntry& entry) const {
    return secure(entry.element->attribute("crm_feature_set"),
                  entry.element->attribute("op-secure-params").value_or(""));
  }

  std::string secure(MaybeText feature_set, std::string_view secret_names) const {
    const std::string_view version =
        feature_set.value_or(cluster_.options.feature_set.value_or(kFeatureSet));
    const Release& release = cluster_.release;
    const bool full = release.has(Rule::kFullSecureDigest);
    const bool old = release.has(Rule::kOldSecureDigest) || compare_versions(version, "3.16.0") < 0;
    Parameters parameters = old && !full ? old_secure_set() : all();
    std::erase_if(parameters, [&](const NameValue& parameter) {
      return (parameter.name == kTimeout && !full) ||
             is_listed(secret_names, parameter.name, release);
    });
    return digest_parameters(std::move(parameters));
  }

 private:
  Parameters all() const { return {all_.begin(), all_.end()}; }

  Parameters old_secure_set() const {
    Parameters parameters;
    for (const NameValue& parameter : parameters_of(cluster_, resource_, &node_)) {
      if (resource_.fence_device && is_fencer_parameter(parameter.name)) continue;
      if (is_digested_parameter(parameter.name)) parameters.push_back(parameter);
    }
    return parameters;
  }

  WorkingSet& cluster_;
  const Resource& resource_;
  const Node& node_;
  absl::InlinedVector<NameValue, 8> all_;
  bool has_operation_parameters_ = false;
};

OperationDigests& digests_for(WorkingSet& cluster, const Resource& resource, const Node& node,
                              const HistoryEntry& entry) {
  OperationDigests*& latest = cluster.digests[{resource.serial, node.id}];
  for (OperationDigests* known = latest; known != nullptr; known = known->other) {
    cluster.budget.charge();
    const HistoryEntry& first = *known->first_entry;
    if (first.interval == entry.interval && first.operation == entry.operation) return *known;
  }
  const DigestSource source(cluster, resource, node, entry);
  latest = std::pmr::polymorphic_allocator<>(&cluster.memory)
               .new_object<OperationDigests>(
                   OperationDigests{.full = source.full(), .first_entry = &entry, .other = latest});
  OperationDigests& digests = *latest;
  if (recorded_restart_digest(entry)) digests.restart = cluster.text.keep(source.restart(entry));
  digests.restart_verdict = entry.interval == 0 && source.has_operation_parameters() &&
                            !cluster.release.has(Rule::kExtraParametersReload);
  return digests;
}

DigestVerdict judge(const OperationDigests& digests, const HistoryEntry& entry) {
  if (digests.restart) {
    const MaybeText recorded = recorded_restart_digest(entry);
    if (recorded && *recorded != *digests.restart) return DigestVerdict::kRestart;
  }
  const MaybeText recorded = entry.element->attribute("op-digest");
  if (!recorded) return DigestVerdict::kUnknown;
  if (*recorded == digests.full) return DigestVerdict::kSame;
  return entry.interval == 0 && digests.restart_verdict ? DigestVerdict::kRestart
                                                        : DigestVerdict::kChanged;
}

}  // namespace

DigestVerdict compare_digests(WorkingSet& cluster, Resource& resource, Node& node,
                              const HistoryEntry& entry) {
  OperationDigests& digests = digests_for(cluster, resource, node, entry);
  const DigestVerdict verdict = judge(digests, entry);
  digests.restart_verdict =
      verdict == DigestVerdict::kRestart && !cluster.release.has(Rule::kExtraParametersReload);
  return verdict;
}

bool secure_digest_matches(WorkingSet& cluster, Resource& resource, Node& node,
                           const HistoryEntry& entry) {
  const MaybeText recorded = entry.element->attribute("op-secure-digest");
  if (!recorded) return false;
  const HistoryEntry& first = *digests_for(cluster, resource, node, entry).first_entry;
  return *recorded == DigestSource(cluster, resource, node, first).secure(first);
}

FreshDigests fresh_digests(WorkingSet& cluster, Resource& resource, Node& node,
                           const HistoryEntry& entry) {
  const DigestSource source(cluster, resource, node, entry);
  return {std::string(source.full()), source.restart(entry), source.secure(entry)};
}

DeviceSummaries summarize_device(WorkingSet& cluster, Resource& device, Node& node) {
  const DigestSource source(cluster, device, node);
  const std::string prefix =
      concat({device.id, ":", device.definition->agent.type.value_or(""), ":"});
  const std::string_view secrets =
      cluster.release.has(Rule::kFullSecureDigest) ? " passwd password " : " passwd password user ";
  return {concat({prefix, source.full()}), prefix + source.secure(std::nullopt, secrets)};
}

}  // namespace forebeat
