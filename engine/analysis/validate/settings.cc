#include <algorithm>
#include <span>
#include <vector>

#include "engine/analysis/validate/checks.h"
#include "engine/base/values.h"
#include "engine/cib/cluster_options.h"
#include "engine/cib/meta_names.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string_view>;

// The names that Pacemaker reads, by where it reads them.
struct Vocabulary {
  Names options = cluster_option_names();
  Names resource_meta = {kResourceMetaNames.begin(), kResourceMetaNames.end()};
  Names operation_meta = {"enabled",        "interval", "interval-origin", "on-fail",
                          "record-pending", "role",     "start-delay",     "timeout"};
  Names operations = {"demote",  "meta-data", "migrate", "migrate_from", "migrate_to",
                      "monitor", "notify",    "promote", "reload",       "reload-agent",
                      "restart", "start",     "status",  "stop",         "validate-all"};
  Names node_attributes = {"maintenance", "resource-discovery-enabled", "site-name", "standby"};
  Names fence_parameters = {"pcmk_action_limit",  "pcmk_delay_base", "pcmk_delay_max",
                            "pcmk_host_argument", "pcmk_host_check", "pcmk_host_list",
                            "pcmk_host_map"};
};

bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

// No agent has a parameter of one of these names.
bool is_only_meta(std::string_view name) {
  return is_one_of(name, {"allow-migrate", "failure-timeout", "is-managed", "migration-threshold",
                          "multiple-active", "resource-stickiness", "target-role"});
}

// The scheduler itself reports a bad is-managed.
bool is_switch(std::string_view name) {
  return is_one_of(name, {"allow-migrate", "allow-unhealthy-nodes", "collocated", "critical",
                          "globally-unique", "interleave", "maintenance", "notify", "ordered",
                          "promotable", "remote-allow-migrate", "standby"});
}

class SettingsCheck {
 public:
  explicit SettingsCheck(Findings& findings) : findings_(findings) {}

  void visit(const Element& element) {
    if (element.name() == "op") check_operation(element);
    for (const Element* child : element.children()) {
      if (child->name() == "nvpair" || child->name() == "alerts") continue;
      for (const Element* pair : child->children("nvpair")) check_pair(element, *child, *pair);
      visit(*child);
    }
  }

 private:
  void check_operation(const Element& op) {
    check_spelling(op, op.attribute("name").value_or(""), known_.operations, "operation");
    for (const Attribute& each : op.attributes()) check_time(op, each.name(), each.value());
  }

  void check_pair(const Element& owner, const Element& set, const Element& pair) {
    const std::string_view name = pair.attribute("name").value_or("");
    const std::string_view value = pair.attribute("value").value_or("");
    const bool is_operation = owner.name() == "op" || owner.name() == "op_defaults";
    if (set.name() == "cluster_property_set") {
      check_spelling(pair, name, known_.options, "cluster option");
      if (is_only_meta(name)) report_misplaced(pair, name, "a cluster option", "<rsc_defaults>");
    } else if (set.name() == "meta_attributes" && is_operation) {
      check_spelling(pair, name, known_.operation_meta, "operation setting");
      check_time(pair, name, value);
    } else if (set.name() == "meta_attributes") {
      check_resource_meta(pair, name, value);
    } else if (set.name() == "instance_attributes" && owner.name() == "node") {
      check_spelling(pair, name, known_.node_attributes, "node attribute");
      if (contains(known_.node_attributes, name)) check_switch(pair, name, value);
    } else if (set.name() == "instance_attributes" && is_operation) {
      // An agent may well have a parameter called timeout or interval, but none of these.
      const Names settings = {"interval-origin", "on-fail", "record-pending", "start-delay"};
      if (const MaybeText meant = contains(settings, name) ? name : nearest_name(name, settings)) {
        report_misplaced(pair, name, "an operation's parameter",
                         concat({"the <op> itself, as ", *meant}));
      }
    } else if (set.name() == "instance_attributes") {
      if (is_one_of(name, {"on-fail", "on_fail"})) {
        report_misplaced(pair, name, "a parameter", "an <op>, as on-fail");
      }
      if (owner.attribute("class") == "stonith") {
        check_spelling(pair, name, known_.fence_parameters, "fencing parameter");
      }
      if (is_only_meta(name)) report_misplaced(pair, name, "a parameter", "<meta_attributes>");
    }
  }

  void check_resource_meta(const Element& pair, std::string_view name, std::string_view value) {
    if (nearest_name(name, Names{"on-fail"})) {
      report_misplaced(pair, name, "a resource's meta-attribute", "an <op>, as on-fail");
    }
    check_spelling(pair, name, known_.resource_meta, "meta-attribute");
    check_switch(pair, name, value);
    if (name == "failure-timeout") check_time(pair, name, value);
  }

  void check_spelling(const Element& element, std::string_view name, const Names& known,
                      std::string_view kind) {
    if (contains(known, name)) return;
    const MaybeText meant = nearest_name(name, known);
    if (!meant) return;
    findings_.risk(
        "misspelled-name", element.source(),
        concat({"Pacemaker knows no ", kind, " called ", name, "; did you mean ", *meant, "?"}),
        concat({"Rename it to ", *meant, "."}));
  }

  void report_misplaced(const Element& pair, std::string_view name, std::string_view as,
                        std::string_view place) {
    findings_.risk("misplaced-name", pair.source(), concat({name, " has no effect as ", as}),
                   concat({"Move it to ", place, "."}));
  }

  void check_switch(const Element& pair, std::string_view name, std::string_view value) {
    if (!is_switch(name) || parse_boolean(value) || is_default(value)) return;
    findings_.error("invalid-boolean", pair.source(),
                    concat({name, " is '", abridged(value), "', which is neither true nor false"}),
                    "Write true or false.");
  }

  void check_time(const Element& element, std::string_view name, std::string_view value) {
    const bool is_interval = name == "interval" || name == "failure-timeout";
    if (!is_interval && name != "timeout" && name != "start-delay") return;
    if (is_default(value)) return;
    if (is_interval ? parse_interval(value).has_value() : parse_time_span(value) >= 0) return;
    findings_.error("invalid-duration", element.source(),
                    concat({"the ", name, " '", abridged(value), "' cannot be read, and counts as ",
                            name == "timeout" ? "20s" : "0"}),
                    "Write a whole number with ms, s, min or h, as in 90s.");
  }

  static bool is_default(std::string_view value) {
    return equals_ignoring_case(value, "#default") || equals_ignoring_case(value, "default");
  }

  Findings& findings_;
  Vocabulary known_;
};

}  // namespace

void check_settings(const Element& configuration, Findings& findings) {
  SettingsCheck(findings).visit(configuration);
}

}  // namespace forebeat::analysis
