#include "engine/cib/cluster_options.h"

#include <algorithm>
#include <array>

#include "engine/base/rules.h"

namespace forebeat {
namespace {

// In the order of their enumerations.
constexpr std::array<std::string_view, 6> kQuorumPolicies = {"stop",   "freeze", "ignore",
                                                             "demote", "fence",  "suicide"};
constexpr std::array<std::string_view, 4> kPlacementStrategies = {"default", "utilization",
                                                                  "minimal", "balanced"};
constexpr std::array<std::string_view, 5> kHealthStrategies = {
    "none", "migrate-on-red", "only-green", "progressive", "custom"};

// Gives the size of the list for a word that is not in it.
std::size_t position_in(std::span<const std::string_view> words, std::string_view text) {
  std::size_t position = 0;
  while (position < words.size() && !equals_ignoring_case(text, words[position])) ++position;
  return position;
}

template <const auto& kWords>
bool is_keyword(std::string_view text) {
  return position_in(kWords, text) < kWords.size();
}

bool is_anything(std::string_view /*text*/) { return true; }
bool is_boolean(std::string_view text) { return parse_boolean(text).has_value(); }
bool is_interval(std::string_view text) { return parse_interval(text).has_value(); }
bool is_fencing_action(std::string_view text) { return text == "reboot" || text == "off"; }

bool is_integer(std::string_view text) {
  return parse_integer(text) || text == "INFINITY" || text == "+INFINITY" || text == "-INFINITY";
}

bool is_positive(std::string_view text) { return is_integer(text) && parse_score(text) > 0; }

bool is_percentage(std::string_view text) {
  const std::size_t end = text.find_first_not_of(" +0123456789.");
  return end != 0 && end != std::string_view::npos && text[end] == '%';
}

struct Option {
  std::string_view name;
  bool (*is_valid)(std::string_view);
  MaybeText fallback;
  MaybeText older_name;
};

constexpr auto kOptions = std::to_array<Option>({
    {"no-quorum-policy", is_keyword<kQuorumPolicies>, "stop"},
    {"symmetric-cluster", is_boolean, "true"},
    {"maintenance-mode", is_boolean, "false"},
    {"stop-all-resources", is_boolean, "false"},
    {"stop-removed-resources", is_boolean, "true", "stop-orphan-resources"},
    {"cancel-removed-actions", is_boolean, "true", "stop-orphan-actions"},
    {"start-failure-is-fatal", is_boolean, "true"},
    {"enable-startup-probes", is_boolean, "true"},
    {"remove-after-stop", is_boolean, "false"},
    {"shutdown-lock", is_boolean, "false"},
    {"shutdown-lock-limit", is_interval, "0"},
    {"fencing-enabled", is_boolean, "true", "stonith-enabled"},
    {"fencing-action", is_fencing_action, "reboot", "stonith-action"},
    {"fencing-timeout", is_interval, "60s", "stonith-timeout"},
    {"have-watchdog", is_boolean, "false"},
    {"startup-fencing", is_boolean, "true"},
    {"concurrent-fencing", is_boolean, "true"},
    {"priority-fencing-delay", is_interval, "0"},
    {"fence-remote-without-quorum", is_boolean, "false"},
    {"node-pending-timeout", is_interval, "0"},
    {"placement-strategy", is_keyword<kPlacementStrategies>, "default"},
    {"node-health-strategy", is_keyword<kHealthStrategies>, "none"},
    {"node-health-base", is_integer, "0"},
    {"node-health-green", is_integer, "0"},
    {"node-health-yellow", is_integer, "0"},
    {"node-health-red", is_integer, "-INFINITY"},
    {"cluster-delay", is_interval, "60s"},
    {"batch-limit", is_integer, "0"},
    {"migration-limit", is_integer, "-1"},
    {"cluster-name", is_anything},
    // The rest have no effect on scheduling.
    {"dc-deadtime", is_interval},
    {"cluster-recheck-interval", is_interval},
    {"election-timeout", is_interval},
    {"shutdown-escalation", is_interval},
    {"join-integration-timeout", is_interval},
    {"join-finalization-timeout", is_interval},
    {"transition-delay", is_interval},
    {"enable-acl", is_boolean},
    {"node-action-limit", is_integer},
    {"pe-error-series-max", is_integer},
    {"pe-warn-series-max", is_integer},
    {"pe-input-series-max", is_integer},
    {"fencing-max-attempts", is_positive, {}, "stonith-max-attempts"},
    {"load-threshold", is_percentage},
    {"dc-version", is_anything},
    {"cluster-infrastructure", is_anything},
    {"cluster-ipc-limit", is_anything},
    {"fencing-reaction", is_anything, {}, "fence-reaction"},
    {"fencing-watchdog-timeout", is_anything, {}, "stonith-watchdog-timeout"},
});

// An option's place in kOptions. A name that is not there does not compile.
struct OptionId {
  consteval OptionId(const char* name) {  // NOLINT(google-explicit-constructor)
    while (kOptions.at(position).name != name) ++position;
  }

  std::size_t position = 0;
};

bool is_known(const Option& option, const Release& release) {
  if (option.name == "remove-after-stop") return release.has(Rule::kRemoveAfterStop);
  if (option.name == "node-pending-timeout") return !release.has(Rule::kBooleanMembership);
  return option.name != "fence-remote-without-quorum" || !release.has(Rule::kNoRemoteFencingOption);
}

MaybeText default_of(const Option& option, const Release& release) {
  if (option.name == "concurrent-fencing" && release.has(Rule::kSerialFencing)) return "false";
  if (option.name == "fence-remote-without-quorum" &&
      (release.has(Rule::kRemoteFencing) || release.has(Rule::kNoRemoteFencingOption))) {
    return "true";
  }
  return option.fallback;
}

bool accepts(const Option& option, std::string_view value, const Release& release) {
  const bool too_new = option.name == "no-quorum-policy" && release.has(Rule::kNoFencePolicy) &&
                       equals_ignoring_case(value, "fence");
  return !too_new && option.is_valid(value);
}

// The valid value of each option, under its newest name.
class OptionValues {
 public:
  OptionValues(const Element* section, Evaluator& evaluator, Diagnostics& diagnostics)
      : sets_(evaluator.sets({section}, "cluster_property_set")) {
    NameValues configured;
    evaluator.fill(configured, sets_);
    const Release& release = evaluator.release();
    for (std::size_t position = 0; position < kOptions.size(); ++position) {
      const Option& option = kOptions[position];
      const bool by_older_name = option.older_name && !(release.has(Rule::kFencingNames) &&
                                                        configured.contains(option.name));
      const std::string_view name = by_older_name ? *option.older_name : option.name;
      MaybeText value = is_known(option, release) ? configured.find(name) : std::nullopt;
      if (value && !accepts(option, *value, release)) {
        diagnostics.error("invalid-option", source(name),
                          concat({"'", *value, "' is not a valid value of the cluster option ",
                                  name, ", so its default applies"}));
        value.reset();
      }
      values_[position] = value ? value : default_of(option, release);
    }
  }

  MaybeText find(OptionId id) const { return values_[id.position]; }
  std::string_view text(OptionId id) const { return find(id).value_or(""); }
  bool flag(OptionId id) const { return is_true(find(id)); }
  IntervalMs interval(OptionId id) const { return parse_interval(find(id)).value_or(0); }
  Score score(OptionId id) const { return parse_score(text(id)).value_or(0); }

  // Where the option is set, under that name.
  Source source(std::string_view name) const {
    for (const Element* set : sets_.sets) {
      for (const Element* pair : set->children()) {
        if (pair->attribute("name") == name) return pair->source();
      }
    }
    return {};
  }

 private:
  AttributeSets sets_;
  std::array<MaybeText, kOptions.size()> values_;
};

// Pacemaker searches the text, regardless of rules, references and whether fencing is enabled.
bool mentions_unfencing(const Element* element) {
  if (element == nullptr) return false;
  const bool is_meta = element->name() == "meta_attributes";
  return std::any_of(element->children().begin(), element->children().end(),
                     [&](const Element* child) {
                       if (!is_meta) return mentions_unfencing(child);
                       const MaybeText name = child->attribute("name");
                       return (name == "provides" || name == "requires") &&
                              child->attribute("value") == "unfencing";
                     });
}

void read_switches(const OptionValues& values, ClusterOptions& options) {
  options.symmetric = values.flag("symmetric-cluster");
  options.maintenance_mode = values.flag("maintenance-mode");
  options.stop_all_resources = values.flag("stop-all-resources");
  options.stop_orphan_resources = values.flag("stop-removed-resources");
  options.cancel_orphan_operations = values.flag("cancel-removed-actions");
  options.start_failure_is_fatal = values.flag("start-failure-is-fatal");
  options.startup_probes = values.flag("enable-startup-probes");
  options.remove_after_stop = values.flag("remove-after-stop");
  options.shutdown_lock = values.flag("shutdown-lock");
  if (options.shutdown_lock) options.shutdown_lock_limit = values.interval("shutdown-lock-limit");
  options.node_pending_timeout = values.interval("node-pending-timeout");
}

void read_fencing(const OptionValues& values, ClusterOptions& options) {
  options.fencing_enabled = values.flag("fencing-enabled");
  options.fencing_action = values.text("fencing-action");
  options.have_watchdog = values.flag("have-watchdog");
  options.startup_fencing = options.fencing_enabled && values.flag("startup-fencing");
  options.concurrent_fencing = values.flag("concurrent-fencing");
  options.fence_remote_without_quorum = values.flag("fence-remote-without-quorum");
  options.priority_fencing_delay = values.interval("priority-fencing-delay");
}

void read_placement(const OptionValues& values, ClusterOptions& options) {
  options.placement_strategy = static_cast<PlacementStrategy>(
      position_in(kPlacementStrategies, values.text("placement-strategy")));
  options.health_strategy = static_cast<HealthStrategy>(
      position_in(kHealthStrategies, values.text("node-health-strategy")));
  switch (options.health_strategy) {
    case HealthStrategy::kNone:
      break;
    case HealthStrategy::kMigrateOnRed:
      options.health_scores = {.red = -kInfinity};
      break;
    case HealthStrategy::kOnlyGreen:
      options.health_scores = {.red = -kInfinity, .yellow = -kInfinity};
      break;
    case HealthStrategy::kProgressive:
      options.health_base = values.score("node-health-base");
      [[fallthrough]];
    case HealthStrategy::kCustom:
      options.health_scores = {values.score("node-health-red"), values.score("node-health-yellow"),
                               values.score("node-health-green")};
  }
}

void read_graph_options(const OptionValues& values, ClusterOptions& options) {
  options.cluster_delay = values.text("cluster-delay");
  options.fencing_timeout = values.text("fencing-timeout");
  options.batch_limit = values.text("batch-limit");
  const MaybeText migration_limit = values.find("migration-limit");
  if (parse_integer(migration_limit) > 0) options.migration_limit = migration_limit;
}

QuorumPolicy quorum_policy(const OptionValues& values, const ClusterOptions& options,
                           const Element& cib, Diagnostics& diagnostics) {
  const std::size_t position = position_in(kQuorumPolicies, values.text("no-quorum-policy"));
  const QuorumPolicy policy = std::min(static_cast<QuorumPolicy>(position), QuorumPolicy::kFence);
  if (policy != QuorumPolicy::kFence) return policy;
  if (!options.fencing_enabled) {
    diagnostics.error("fencing-required", values.source("no-quorum-policy"),
                      "no-quorum-policy acts as stop because fencing is disabled");
    return QuorumPolicy::kStop;
  }
  // A partition fences itself only if it has had quorum, which the controller marks with a number.
  const bool had_quorum = parse_integer(cib.attribute("no-quorum-panic")).value_or(0) != 0;
  return options.has_quorum || had_quorum ? QuorumPolicy::kFence : QuorumPolicy::kStop;
}

void warn_of_risky_options(const OptionValues& values, const ClusterOptions& options,
                           Diagnostics& diagnostics) {
  if (options.fencing_enabled && !options.startup_fencing) {
    diagnostics.warning("startup-fencing-disabled", values.source("startup-fencing"),
                        "nodes that were never seen are assumed to be down, without fencing");
  }
  if (!options.has_quorum && options.quorum_policy != QuorumPolicy::kIgnore) {
    diagnostics.warning("no-quorum", {},
                        "the cluster has no quorum, so it neither fences nor starts resources");
  }
}

void warn_of_deprecated_options(const OptionValues& values, Diagnostics& diagnostics) {
  static constexpr std::array<OptionId, 4> kMustStayOn = {
      "stop-removed-resources", "cancel-removed-actions", "enable-startup-probes",
      "concurrent-fencing"};
  for (const OptionId id : kMustStayOn) {
    if (values.flag(id)) continue;
    const Option& option = kOptions[id.position];
    const std::string_view name = values.source(option.name).xml_id.empty()
                                      ? option.older_name.value_or(option.name)
                                      : option.name;
    diagnostics.warning("deprecated-value", values.source(name),
                        concat({"turning off ", name, " is deprecated"}));
  }
}

}  // namespace

ClusterOptions read_cluster_options(const Document& document, Evaluator& evaluator,
                                    Diagnostics& diagnostics) {
  const Element& cib = document.root();
  const auto section = [configuration = cib.child("configuration")](std::string_view name) {
    return configuration != nullptr ? configuration->child(name) : nullptr;
  };
  const OptionValues values(section("crm_config"), evaluator, diagnostics);

  ClusterOptions options;
  options.has_quorum = is_true(cib.attribute("have-quorum"));
  options.dc_id = cib.attribute("dc-uuid");
  options.feature_set = cib.attribute("crm_feature_set");
  options.cluster_name = values.find("cluster-name");
  options.unfencing_in_use =
      mentions_unfencing(section("resources")) || mentions_unfencing(section("rsc_defaults"));
  read_switches(values, options);
  read_fencing(values, options);
  read_placement(values, options);
  read_graph_options(values, options);
  options.quorum_policy = quorum_policy(values, options, cib, diagnostics);
  warn_of_risky_options(values, options, diagnostics);
  if (!document.release().has(Rule::kNoLastRewrite))
    warn_of_deprecated_options(values, diagnostics);
  return options;
}

std::vector<std::string_view> cluster_option_names(const Release& release) {
  std::vector<std::string_view> names;
  for (const Option& option : kOptions) {
    if (!is_known(option, release)) continue;
    if (!option.older_name || release.has(Rule::kFencingNames)) names.push_back(option.name);
    if (option.older_name) names.push_back(*option.older_name);
  }
  return names;
}

}  // namespace forebeat
