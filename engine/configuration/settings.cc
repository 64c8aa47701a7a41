#include "engine/configuration/settings.h"

#include "engine/base/rules.h"
#include "engine/configuration/definitions.h"
#include "engine/model/assignment.h"
#include "engine/model/parameters.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

void evaluate_meta_attributes(WorkingSet& cluster, Resource& resource, MaybeText instance) {
  const Definition& definition = *resource.definition;
  const RuleInput input{.agent = definition.agent};
  NameValues& meta = resource.meta;
  meta.reserve(resource.parent != nullptr ? resource.parent->meta.size() + 6 : 6);
  meta.add("id", definition.element->id());
  const Element* described = definition.template_element;
  for (const Attribute& attribute : (described ? described : definition.element)->attributes()) {
    meta.add(attribute.name(), attribute.value());
  }
  if (instance) meta.add("clone", *instance);
  cluster.evaluator.fill(meta, definition.meta_sets, input);

  NameValues of_ancestors;
  for (const Resource* at = resource.parent; at != nullptr; at = at->parent) {
    cluster.evaluator.fill(of_ancestors, at->definition->meta_sets, input);
  }
  for (const auto& [name, value] : of_ancestors) meta.add(name, value);
  const auto take_from_parent = [&] {
    if (resource.parent == nullptr) return;
    for (const auto& [name, value] : resource.parent->meta) meta.add(name, value);
  };
  if (cluster.release.has(Rule::kParentBeforeDefaults)) take_from_parent();
  cluster.evaluator.fill(meta, cluster.resource_defaults, input);
  take_from_parent();
  cluster.budget.charge_memory(meta.size() * sizeof(NameValue));
}

class SettingsReader {
 public:
  SettingsReader(WorkingSet& cluster, Resource& resource)
      : cluster_(cluster), resource_(resource) {}

  void read() {
    read_identity();
    read_scores();
    read_management();
    read_connection_settings();
    read_multiple_active();
    read_requirement();
    read_target_role();
    resource_.critical = !meta("critical") || is_true(meta("critical"));
    resource_.notify = is_true(meta("notify"));
    resource_.interleave = is_true(meta("interleave"));
    resource_.attributes_from_host =
        equals_ignoring_case(meta("container-attribute-target"), "host");
  }

 private:
  MaybeText meta(std::string_view name) const { return resource_.meta.find(name); }

  // For the settings in which the word "default" counts as absent.
  MaybeText meta_unless_default(std::string_view name) const {
    const MaybeText value = meta(name);
    return equals_ignoring_case(value, "default") ? std::nullopt : value;
  }

  void report(Severity severity, std::string_view name, std::string_view problem) {
    const auto [id, line] = resource_.source();
    cluster_.diagnostics.add(
        {severity, "invalid-meta-attribute",
         concat({name, "=\"", meta(name).value_or(""), "\" of ", id, " ", problem}),
         std::string(id), line});
  }

  void read_identity() {
    const Agent& agent = resource_.definition->agent;
    resource_.fence_device = equals_ignoring_case(agent.standard, "stonith");
    resource_.connection = is_connection(agent);
    if (!top(resource_).is<Clone>()) return;
    const MaybeText unique = meta("globally-unique");
    resource_.unique = unique || cluster_.release.has(Rule::kAnonymousByDefault)
                           ? is_true(unique)
                           : parse_integer(meta("clone-node-max")) > 1;
    resource_.promotable = is_true(meta("promotable"));
  }

  Score score_setting(std::string_view name, Score fallback) {
    const MaybeText text = meta_unless_default(name);
    const Score score = cluster_.parse_score(text).value_or(fallback);
    if (text && !parse_score(*text)) {
      report(Severity::kWarning, name,
             score == fallback ? "is not a score, so the default applies"
                               : concat({"is not a score, and counts as ", score_text(score)}));
    }
    return score;
  }

  void read_scores() {
    resource_.priority = score_setting("priority", 0);
    resource_.stickiness = score_setting("resource-stickiness", 0);
    resource_.migration_threshold = score_setting("migration-threshold", kInfinity);
    if (resource_.migration_threshold < 0) {
      resource_.migration_threshold = cluster_.release.has(Rule::kLenientScores) ? 1 : kInfinity;
      report(Severity::kWarning, "migration-threshold",
             concat({"is negative, so ", score_text(resource_.migration_threshold), " applies"}));
    }
    const std::optional<IntervalMs> timeout = parse_interval(meta("failure-timeout"));
    if (!timeout)
      report(Severity::kWarning, "failure-timeout", "is not a duration, and is ignored");
    resource_.failure_timeout = timeout.value_or(0);
  }

  void read_management() {
    const MaybeText managed = meta_unless_default("is-managed");
    if (managed && !parse_boolean(managed)) {
      report(Severity::kWarning, "is-managed", "is not a boolean, and counts as false");
    }
    resource_.maintenance = cluster_.options.maintenance_mode || is_true(meta("maintenance"));
    if (cluster_.options.maintenance_mode)
      unmanage(resource_, {StateCause::Kind::kMaintenanceMode});
    if (resource_.maintenance) unmanage(resource_, {StateCause::Kind::kMaintenance});
    if (managed && !is_true(managed)) unmanage(resource_, {StateCause::Kind::kNotManaged});
  }

  void read_connection_settings() {
    const bool reaches_remote_node = resource_.connection && !meta("container");
    const MaybeText migrate = meta("allow-migrate");
    resource_.migration_enabled = migrate ? is_true(migrate) : reaches_remote_node;
    if (!reaches_remote_node) return;
    const NameValues& parameters = parameters_of(cluster_, resource_, nullptr);
    if (const MaybeText interval = parameters.find("reconnect_interval")) {
      resource_.reconnect_interval = parse_interval(interval).value_or(0);
      resource_.failure_timeout = resource_.reconnect_interval;
    }
  }

  void read_multiple_active() {
    const MaybeText value = meta("multiple-active");
    if (!value || equals_ignoring_case(value, "stop_start")) return;
    if (equals_ignoring_case(value, "stop_only")) {
      resource_.multiple_active = MultipleActive::kStopOnly;
    } else if (equals_ignoring_case(value, "block")) {
      resource_.multiple_active = MultipleActive::kBlock;
    } else if (equals_ignoring_case(value, "stop_unexpected") &&
               !cluster_.release.has(Rule::kNoStopUnexpected)) {
      resource_.multiple_active = MultipleActive::kStopUnexpected;
    } else {
      report(Severity::kWarning, "multiple-active", "is unknown, so stop_start applies");
    }
  }

  std::string_view default_requirement() const {
    const ClusterOptions& options = cluster_.options;
    if (resource_.fence_device || resource_.connection) return "quorum";
    if (options.unfencing_in_use) return "unfencing";
    if (options.fencing_enabled) return "fencing";
    return options.quorum_policy == QuorumPolicy::kIgnore ? "nothing" : "quorum";
  }

  // Returns false if the word is none of the four.
  bool require(std::string_view word) {
    const auto is = [&](std::string_view other) { return equals_ignoring_case(word, other); };
    const bool can_unfence = cluster_.options.fencing_enabled && !resource_.fence_device;
    resource_.needs_unfencing = is("unfencing") && can_unfence;
    resource_.needs_fencing = is("fencing") || resource_.needs_unfencing;
    resource_.needs_quorum = is("quorum") || (is("unfencing") && !can_unfence);
    return resource_.needs_fencing || resource_.needs_quorum || is("nothing");
  }

  void read_requirement() {
    const MaybeText word = meta("requires");
    if (word && require(*word)) {
      if (equals_ignoring_case(word, "unfencing") && !resource_.needs_unfencing) {
        report(Severity::kWarning, "requires", "cannot be met, so quorum applies");
      }
      return;
    }
    if (word) report(Severity::kError, "requires", "is unknown, so the default applies");
    require(default_requirement());
  }

  void read_target_role() {
    const MaybeText text = meta_unless_default("target-role");
    const Role role = text ? parse_role(*text) : Role::kStarted;
    if (role == Role::kUnknown) {
      report(Severity::kError, "target-role", "is no role, and is ignored");
    } else if (role >= Role::kUnpromoted && !top(resource_).promotable) {
      report(Severity::kError, "target-role", "needs a promotable clone, and is ignored");
    } else if (role == Role::kStopped || role == Role::kUnpromoted) {
      resource_.target_role = role;
      aim_for_target_role(resource_);
    }
  }

  WorkingSet& cluster_;
  Resource& resource_;
};

}  // namespace

void read_settings(WorkingSet& cluster, Resource& resource, MaybeText instance) {
  evaluate_meta_attributes(cluster, resource, instance);
  SettingsReader(cluster, resource).read();
}

}  // namespace forebeat
