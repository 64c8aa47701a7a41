#include "engine/planning/operation_settings.h"

#include <algorithm>
#include <climits>
#include <string>
#include <utility>

#include "engine/base/rules.h"
#include "engine/model/parameters.h"

namespace forebeat {
namespace {

// Holds the effective on-fail where that is not the one shown. Names with # stay out of the graph.
constexpr std::string_view kEffectiveOnFail = "#on-fail";

std::string_view number_text(WorkingSet& cluster, std::int64_t number) {
  return cluster.text.keep(std::to_string(number));
}

std::string_view timeout_in_ms(WorkingSet& cluster, MaybeText configured) {
  const std::int64_t timeout = parse_time_span(configured).value_or(-1);
  const bool valid =
      cluster.release.has(Rule::kZeroTimeout)
          ? timeout >= 0 && configured.value_or("").find_first_of("+-") == std::string_view::npos
          : timeout > 0;
  if (!valid) return "20000";
  return number_text(cluster, std::min<std::int64_t>(timeout, INT_MAX));
}

bool is_promoted_monitor(const Operation& operation) {
  return operation.name == "monitor" && operation.interval > 0 &&
         parse_role(operation.element->attribute("role").value_or("")) == Role::kPromoted;
}

class SettingsBuilder {
 public:
  SettingsBuilder(WorkingSet& cluster, const Resource& resource, const Operation* operation,
                  std::string_view name, IntervalMs interval, const Node* node)
      : cluster_(cluster),
        resource_(resource),
        operation_(operation),
        name_(name),
        interval_(interval),
        node_(node) {}

  // Call it once.
  NameValues build() {
    const RuleInput input{.node_attributes = node_ != nullptr ? &node_->attributes : nullptr,
                          .agent = resource_.definition->agent,
                          .operation = name_,
                          .interval = interval_};
    const MaybeText probe_timeout =
        name_ == "monitor" && interval_ == 0 ? monitor_timeout() : std::nullopt;
    if (cluster_.release.has(Rule::kOverwritingSets)) {
      cluster_.evaluator.fill(values_, cluster_.operation_defaults, input);
      if (probe_timeout) values_.set("timeout", *probe_timeout);
      if (operation_ != nullptr) read_operation(input);
    } else {
      if (operation_ != nullptr) read_operation(input);
      if (probe_timeout) values_.add("timeout", *probe_timeout);
      cluster_.evaluator.fill(values_, cluster_.operation_defaults, input);
    }

    values_.erase("id");
    if (interval_ > 0) {
      values_.set("interval", number_text(cluster_, interval_));
    } else {
      values_.erase("interval");
    }
    values_.set("timeout", timeout_in_ms(cluster_, values_.find("timeout")));
    const MaybeText configured_on_fail = values_.find("on-fail");
    adjust_on_fail();
    if (cluster_.release.has(Rule::kOnFailText)) show_on_fail(configured_on_fail);
    adjust_start_delay();
    return std::move(values_);
  }

  // Whether `build` has made a diagnostic that names the resource.
  bool has_complained() const { return has_complained_; }

 private:
  Source source() const {
    return operation_ != nullptr ? operation_->element->source() : resource_.source();
  }

  void read_operation(const RuleInput& input) {
    const Element& element = *operation_->element;
    if (!element.children().empty()) {
      Evaluator& evaluator = cluster_.evaluator;
      const AttributeSets sets = evaluator.sets({&element}, "meta_attributes", operation_->scope);
      if (cluster_.release.has(Rule::kOverwritingSets)) {
        evaluator.overwrite(values_, sets, input);
      } else {
        evaluator.fill(values_, sets, input);
      }
    }
    for (const Attribute& attribute : element.attributes()) {
      if (attribute.name() != "id") values_.set(attribute.name(), attribute.value());
    }
  }

  // A probe takes the timeout of the most frequent monitor.
  MaybeText monitor_timeout() const {
    const Operation* most_frequent = nullptr;
    for (const Operation& other : resource_.definition->operations) {
      if (other.name != "monitor" || other.interval == 0 || !other.enabled) continue;
      if (most_frequent == nullptr || other.interval < most_frequent->interval) {
        most_frequent = &other;
      }
    }
    return most_frequent != nullptr ? most_frequent->element->attribute("timeout") : std::nullopt;
  }

  void adjust_on_fail() {
    const MaybeText on_fail = values_.find("on-fail");
    const auto is = [&](std::string_view word) { return equals_ignoring_case(on_fail, word); };
    if (name_ == "stop" && (is("standby") || is("demote") || is("stop"))) {
      drop_on_fail();
    } else if (name_ == "demote" && !on_fail) {
      borrow_promoted_monitor_on_fail();
    } else if (name_ == "lrm_delete") {
      if (!is("ignore")) values_.set("on-fail", "ignore");
    } else if (is("demote")) {
      const bool allowed = operation_ != nullptr &&
                           (operation_->name == "promote" || is_promoted_monitor(*operation_));
      if (!allowed) drop_on_fail();
    }
  }

  // The graph shows on-fail as it was configured, and not as it takes effect, unless that is block.
  void show_on_fail(MaybeText configured) {
    const MaybeText effective = values_.find("on-fail");
    if (effective != configured) values_.set(kEffectiveOnFail, effective.value_or(""));
    values_.erase("on-fail");
    const MaybeText shown = equals_ignoring_case(effective, "block") ? "block" : configured;
    if (shown) values_.set("on-fail", *shown);
  }

  void drop_on_fail() {
    has_complained_ = true;
    cluster_.diagnostics.error(
        "on-fail-not-allowed", source(),
        concat({"on-fail=", values_.find("on-fail").value_or(""), " is not allowed for the ", name_,
                " of ", resource_.configured_id(), ", so the default applies"}));
    values_.erase("on-fail");
  }

  void borrow_promoted_monitor_on_fail() {
    for (const Operation& other : resource_.definition->operations) {
      if (!other.enabled || !is_promoted_monitor(other)) continue;
      const MaybeText on_fail = other.element->attribute("on-fail");
      if (!on_fail || equals_ignoring_case(on_fail, "demote")) continue;
      values_.set("on-fail", *on_fail);
      if (cluster_.release.has(Rule::kOnFailText)) return;
    }
  }

  void adjust_start_delay() {
    if (const MaybeText delay = values_.find("start-delay")) {
      const auto ms = std::clamp<std::int64_t>(parse_time_span(delay).value_or(0), 0, INT_MAX);
      values_.set("start-delay", number_text(cluster_, ms));
      return;
    }
    const MaybeText origin_text = values_.find("interval-origin");
    if (!origin_text || interval_ == 0) return;
    const auto origin =
        parse_configured_date(*origin_text, cluster_.environment.wall_clock, cluster_.release);
    if (!origin) {
      cluster_.diagnostics.error(
          "invalid-interval-origin", source(),
          concat({"interval-origin \"", *origin_text, "\" is not a date or time, and is ignored"}));
      return;
    }
    const std::int64_t period = to_seconds(interval_);
    const std::int64_t delay = (((origin->epoch - cluster_.now()) % period) + period) % period;
    values_.set("start-delay", number_text(cluster_, delay * 1000));
  }

  WorkingSet& cluster_;
  const Resource& resource_;
  const Operation* operation_;
  std::string_view name_;
  IntervalMs interval_;
  const Node* node_;
  NameValues values_;
  bool has_complained_ = false;
};

const Operation* find_operation(const Definition& definition, std::string_view name,
                                IntervalMs interval) {
  const Operation* operation = definition.find_operation(name, interval);
  if (operation != nullptr || (name != "migrate_to" && name != "migrate_from")) return operation;
  return definition.find_operation("migrate", 0);
}

bool settings_vary_by_node(WorkingSet& cluster, const Operation* operation) {
  if (!cluster.release.has(Rule::kOperationRulesSeeNodes)) return false;
  if (cluster.operation_defaults.depends_on_node) return true;
  return operation != nullptr && !operation->element->children().empty() &&
         cluster.evaluator.sets({operation->element}, "meta_attributes", operation->scope)
             .depends_on_node;
}

// Whether an operation that is not defined gets settings that owe nothing to its resource. A probe
// and a demote borrow from monitors, if there are any.
bool has_default_settings(const WorkingSet& cluster, const Resource& resource,
                          std::string_view name, IntervalMs interval) {
  const bool borrows =
      (name == "monitor" || name == "demote") && !resource.definition->operations.empty();
  return interval == 0 && !borrows && !cluster.operation_defaults.depends_on_agent &&
         !cluster.operation_defaults.depends_on_node;
}

const NameValues* find_in_definition(WorkingSet& cluster, const Definition& definition,
                                     const Definition::CachedSettings& wanted) {
  cluster.budget.charge(definition.cached_settings.size() + definition.operations.size());
  for (const Definition::CachedSettings& cached : definition.cached_settings) {
    if (cached.operation == wanted.operation && cached.interval == wanted.interval &&
        same_name(cached.name, wanted.name) && cached.node == wanted.node) {
      return cached.settings;
    }
  }
  return nullptr;
}

OperationSettings cached_settings(WorkingSet& cluster, const Resource& resource,
                                  const Operation* operation, std::string_view name,
                                  IntervalMs interval, const Node* node) {
  const bool is_default =
      operation == nullptr && has_default_settings(cluster, resource, name, interval);
  if (is_default) {
    const auto found = cluster.default_settings.find(name);
    if (found != cluster.default_settings.end()) return {nullptr, found->second};
  }
  if (!settings_vary_by_node(cluster, operation)) node = nullptr;
  Definition::CachedSettings entry{name, interval, operation, nullptr, node};
  if (const NameValues* known = find_in_definition(cluster, *resource.definition, entry))
    return {operation, known};

  // The name may be from an edited copy of the CIB, which a run that trials share outlives.
  entry.name = cluster.text.keep(name);
  SettingsBuilder builder(cluster, resource, operation, entry.name, interval, node);
  entry.settings = &cluster.keep(builder.build());
  if (is_default && !builder.has_complained()) {
    cluster.default_settings.emplace(entry.name, entry.settings);
  } else {
    resource.definition->cached_settings.push_back(entry);
  }
  return {operation, entry.settings};
}

// Pacemaker searches the whole key for this, the resource's id included.
bool key_mentions_notify(const Action& action) {
  const std::string_view id = action.resource->id;
  return action.key.phase != NotifyPhase::kNone || id.ends_with("_notify") ||
         id.find("_notify_") != std::string_view::npos;
}

const NameValues* with_device_timeout(WorkingSet& cluster, const Action& action,
                                      const NameValues* settings) {
  const MaybeText timeout =
      parameters_of(cluster, *action.resource, action.node).find("pcmk_monitor_timeout");
  if (!timeout) return settings;
  NameValues changed = *settings;
  changed.set("timeout", timeout_in_ms(cluster, timeout));
  return &cluster.keep(std::move(changed));
}

}  // namespace

MaybeText effective_on_fail(const NameValues& settings) {
  const MaybeText hidden = settings.find(kEffectiveOnFail);
  if (!hidden) return settings.find("on-fail");
  return hidden->empty() ? std::nullopt : hidden;
}

OperationSettings operation_settings(WorkingSet& cluster, const Resource& resource,
                                     std::string_view name, IntervalMs interval, const Node* node) {
  const Operation* operation = find_operation(*resource.definition, name, interval);
  return cached_settings(cluster, resource, operation, name, interval, node);
}

OperationSettings action_settings(WorkingSet& cluster, const Action& action) {
  const Resource& resource = *action.resource;
  const std::string_view name = task_name(action);
  const bool by_key = action.task == Task::kCancel && cluster.release.has(Rule::kCancelByKey);
  const Operation* operation =
      find_operation(*resource.definition, by_key ? action.name : name, action.key.interval);
  if (operation == nullptr && key_mentions_notify(action)) {
    operation = resource.definition->find_operation("notify", 0);
  }
  OperationSettings settings =
      cached_settings(cluster, resource, operation, name, action.key.interval, action.node);
  const bool starts_or_probes =
      action.task == Task::kStart || (action.task == Task::kMonitor && !action.recurring());
  if (resource.fence_device && starts_or_probes) {
    settings.values = with_device_timeout(cluster, action, settings.values);
  }
  return settings;
}

}  // namespace forebeat
