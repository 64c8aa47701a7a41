// Schema 3.0 renamed options, and moved settings to where they belong.

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "engine/cib/id_index.h"
#include "engine/cib/release_of.h"
#include "engine/cib/schema/rewriter.h"
#include "engine/cib/schema/upgrades.h"

namespace forebeat {
namespace {

constexpr std::string_view kRelease = "2.0";

using Names = std::unordered_set<std::string_view>;

struct OptionChange {
  std::string name;          // Empty if the option is dropped.
  std::string_view section;  // Where it moves to, if it does.
  MaybeText value;           // If that changes.
};

std::string with_hyphens(std::string_view name) {
  std::string result(name);
  std::ranges::replace(result, '_', '-');
  return result;
}

bool is_spelling_of(std::string_view name, std::string_view hyphenated) {
  return name == hyphenated ||
         (name.size() == hyphenated.size() && name.find('-') == std::string_view::npos &&
          with_hyphens(name) == hyphenated);
}

std::optional<OptionChange> option_change(const Element& pair) {
  const std::string_view name = pair_name(pair);
  const std::string_view value = pair.attribute("value").value_or("");
  if (is_spelling_of(name, "default-action-timeout")) return {{"timeout", "op_defaults"}};
  if (is_spelling_of(name, "is-managed-default")) return {{"is-managed", "rsc_defaults"}};
  if (is_spelling_of(name, "default-resource-stickiness")) {
    return {{"resource-stickiness", "rsc_defaults"}};
  }
  if (is_spelling_of(name, "default-resource-failure-stickiness")) {
    if (value != "-INFINITY") return OptionChange{};
    return {{"migration-threshold", "rsc_defaults", "1"}};
  }
  if (name == "transition_idle_timeout") return {{"cluster-delay"}};
  if (is_one_of(name, {"no_quorum_policy", "stonith_enabled", "stonith_action", "startup_fencing",
                       "symmetric_cluster", "stop_orphan_resources", "stop_orphan_actions",
                       "remove_after_stop", "cluster_recheck_interval", "dc_deadtime",
                       "election_timeout", "shutdown_escalation"})) {
    return {{with_hyphens(name)}};
  }
  const bool names_old_stack = name == "cluster-infrastructure" &&
                               is_one_of(value, {"heartbeat", "openais", "classic openais",
                                                 "classic openais (with plugin)", "cman"});
  if (names_old_stack || is_spelling_of(name, "default-migration-threshold") ||
      is_one_of(name, {"expected-quorum-votes", "notification-agent", "notification-recipient"})) {
    return OptionChange{};
  }
  return std::nullopt;
}

bool is_fence_command(std::string_view name) {
  return is_one_of(name, {"pcmk_list_cmd", "pcmk_monitor_cmd", "pcmk_off_cmd", "pcmk_on_cmd",
                          "pcmk_reboot_cmd", "pcmk_status_cmd"});
}

bool is_isolation(std::string_view name) {
  return is_one_of(name,
                   {"isolation", "isolation-host", "isolation-instance", "isolation-wrapper"});
}

bool is_failure_stickiness(std::string_view name) {
  return is_spelling_of(name, "resource-failure-stickiness");
}

bool is_operation_setting(std::string_view name) {
  return is_one_of(name, {"timeout", "on-fail", "role", "enabled", "record-pending", "start-delay",
                          "interval-origin"});
}

bool may_change(const Element* pair) {
  const std::string_view name = pair_name(*pair);
  return option_change(*pair) || is_fence_command(name) || is_isolation(name) ||
         is_failure_stickiness(name) || is_operation_setting(name) || name == "pcmk_arg_map" ||
         name == "requires";
}

// The names in the owner's meta_attributes that have no rule.
Names unconditional_names(const Element* owner) {
  Names names;
  if (owner == nullptr) return names;
  for (const Element* set : owner->children("meta_attributes")) {
    if (set->child("rule") != nullptr) continue;
    for (const Element* pair : set->children("nvpair")) names.insert(pair_name(*pair));
  }
  return names;
}

Element* first_unconditional_set(Rewriter& rewriter, Element* owner) {
  for (Element* set : rewriter.children(owner, "meta_attributes")) {
    if (set->child("rule") == nullptr && !set->attribute("id-ref")) return set;
  }
  return nullptr;
}

Element& add_meta_set(Rewriter& rewriter, Element& owner, std::string_view id,
                      const Element* rule = nullptr) {
  Element& set = rewriter.add(owner, "meta_attributes", {{"id", concat({"_2TO3_", id})}});
  if (rule != nullptr) rewriter.add_reference(set, *rule);
  return set;
}

// Moves the options that belong in one of the two sections of defaults.
void move_options_to(Rewriter& rewriter, std::string_view section_name) {
  Element* const section = rewriter.section(section_name);
  const Names taken = unconditional_names(section);
  Element* target = first_unconditional_set(rewriter, section);
  for (Element* set : rewriter.children(rewriter.section("crm_config"))) {
    const bool is_conditional = set->child("rule") != nullptr;
    rewriter.remove_if(set, [&](const Element& pair) {
      const std::optional<OptionChange> change = option_change(pair);
      if (!change || change->section != section_name) return false;
      if (is_conditional || taken.contains(change->name) ||
          (section != nullptr && target == nullptr)) {
        return rewriter.report_dropped(pair, concat({"the option ", pair_name(pair)}));
      }
      if (target == nullptr) {
        target = &add_meta_set(rewriter, rewriter.add(rewriter.configuration(), section_name, {}),
                               concat({"-", with_hyphens(section_name)}));
      }
      Element& moved = rewriter.add_copy(*target, pair);
      rewriter.set(moved, "name", change->name);
      if (change->value) rewriter.set(moved, "value", *change->value);
      return true;
    });
  }
}

// Beside an empty section of defaults, the options that belong there are lost in the upgrade. They
// are in force until then.
void remove_empty_defaults(Rewriter& rewriter) {
  rewriter.remove_if(&rewriter.configuration(), [](const Element& section) {
    return is_one_of(section.name(), {"rsc_defaults", "op_defaults"}) && section.children().empty();
  });
}

void upgrade_options(Rewriter& rewriter) {
  move_options_to(rewriter, "op_defaults");
  move_options_to(rewriter, "rsc_defaults");
  for (Element* set : rewriter.children(rewriter.section("crm_config"))) {
    rewriter.remove_if(set, [&](Element& pair) {
      const std::optional<OptionChange> change = option_change(pair);
      if (!change) return false;
      if (change->name.empty()) {
        return rewriter.report_dropped(pair, concat({"the option ", pair_name(pair)}));
      }
      rewriter.set(pair, "name", change->name);
      return false;
    });
  }
}

void replace_pair(Rewriter& rewriter, Element& pair, std::string_view name,
                  std::string_view value) {
  rewriter.set(pair, "name", name);
  rewriter.set(pair, "value", value);
}

void upgrade_parameters(Rewriter& rewriter, Element& set) {
  rewriter.remove_if(&set, [&](Element& pair) {
    const std::string_view name = pair_name(pair);
    if (is_fence_command(name)) {
      rewriter.set(pair, "name", concat({name.substr(0, name.rfind('_')), "_action"}));
    }
    if (name != "pcmk_arg_map") return false;
    const std::string_view map = pair.attribute("value").value_or("");
    if (!map.starts_with("port:") || map.find(',') != std::string_view::npos) {
      return rewriter.report_dropped(pair, "the parameter pcmk_arg_map");
    }
    replace_pair(rewriter, pair, "pcmk_host_argument", map.substr(map.find(':') + 1));
    return false;
  });
}

void stop_isolated(Rewriter& rewriter, Element& set) {
  for (Element* pair : rewriter.children(&set, "nvpair")) {
    if (!is_isolation(pair_name(*pair))) continue;
    rewriter.report_dropped(*pair, concat({pair_name(*pair), ", and stops the resource"}));
    replace_pair(rewriter, *pair, "target-role", "Stopped");
  }
}

void upgrade_failure_stickiness(Rewriter& rewriter, Element& set) {
  rewriter.remove_if(&set, [&](Element& pair) {
    if (!is_failure_stickiness(pair_name(pair))) return false;
    if (pair.attribute("value") != "-INFINITY") {
      return rewriter.report_dropped(pair, pair_name(pair));
    }
    replace_pair(rewriter, pair, "migration-threshold", "1");
    return false;
  });
}

// Moves `requires` from a resource's operations to the resource.
void move_requirement(Rewriter& rewriter, Element& resource, const std::vector<Element*>& ops,
                      const Names& resource_names) {
  MaybeText value;
  const Element* rule = nullptr;
  const auto offer = [&](const Element& op, MaybeText offered, const Element* condition) {
    if (!is_one_of(op.attribute("name").value_or(""), {"start", "promote"})) {
      return rewriter.report_dropped(op, "requires from an operation");
    }
    value = offered;
    rule = condition;
    return true;
  };
  // From the weakest source to the strongest.
  for (const std::string_view kind : {"instance_attributes", "meta_attributes"}) {
    for (Element* op : ops) {
      for (Element* set : rewriter.children(op, kind)) {
        const Element* const condition = set->child("rule");
        rewriter.remove_if(set, [&](const Element& pair) {
          return pair_name(pair) == "requires" && offer(*op, pair.attribute("value"), condition);
        });
      }
    }
  }
  for (Element* op : ops) {
    if (!op->attribute("requires")) continue;
    offer(*op, op->attribute("requires"), nullptr);
    rewriter.unset(*op, "requires");
  }
  if (!value || resource_names.contains("requires")) return;
  Element& set = add_meta_set(rewriter, resource, concat({resource.id(), "-meta"}), rule);
  rewriter.add(set, "nvpair",
               {{"id", concat({set.id(), "-requires"})}, {"name", "requires"}, {"value", *value}});
}

// Moves settings such as timeout from an operation's parameters to its meta-attributes.
void move_settings(Rewriter& rewriter, Element& op, const Names& resource_names) {
  std::vector<Element*> sets = rewriter.children(&op, "instance_attributes");
  if (sets.empty()) return;
  Element* unconditional = first_unconditional_set(rewriter, &op);
  // Sets without a rule share a target, in which the first pair wins, so the last set goes first.
  const auto with_rules = std::ranges::stable_partition(
      sets, [](const Element* set) { return set->child("rule") == nullptr; });
  std::reverse(sets.begin(), with_rules.begin());
  for (Element* set : sets) {
    const Element* const rule = set->child("rule");
    Element* conditional = nullptr;
    Element*& target = rule != nullptr ? conditional : unconditional;
    rewriter.remove_if(set, [&](const Element& pair) {
      const std::string_view name = pair_name(pair);
      if (!is_operation_setting(name)) return false;
      if (resource_names.contains(name)) {
        return rewriter.report_dropped(pair, concat({"the operation's parameter ", name}));
      }
      if (target == nullptr) target = &add_meta_set(rewriter, op, set->id(), rule);
      rewriter.add_copy(*target, pair);
      return true;
    });
  }
}

std::vector<Element*> primitives_and_templates(Rewriter& rewriter) {
  Element* const resources = rewriter.section("resources");
  std::vector<Element*> found = rewriter.descendants(resources, "primitive");
  for (Element* each : rewriter.children(resources, "template")) found.push_back(each);
  return found;
}

void upgrade_resource(Rewriter& rewriter, Element& resource) {
  for (Element* set : rewriter.children(&resource)) {
    if (set->name() == "instance_attributes") upgrade_parameters(rewriter, *set);
    if (set->name() == "meta_attributes") stop_isolated(rewriter, *set);
  }
  const Names names = unconditional_names(&resource);
  const std::vector<Element*> ops =
      rewriter.children(rewriter.child(&resource, "operations"), "op");
  move_requirement(rewriter, resource, ops, names);
  for (Element* op : ops) move_settings(rewriter, *op, names);
}

void rewrite_what_3_refuses(Rewriter& rewriter) {
  upgrade_options(rewriter);
  for (Element* node : rewriter.children(rewriter.section("nodes"))) {
    if (node->attribute("type") == "normal") rewriter.set(*node, "type", "member");
  }
  for (Element* resource : primitives_and_templates(rewriter))
    upgrade_resource(rewriter, *resource);
  for (Element* colocation : rewriter.children(rewriter.section("constraints"), "rsc_colocation")) {
    for (const std::string_view name : {"score-attribute", "score-attribute-mangle"}) {
      if (!colocation->attribute(name)) continue;
      rewriter.report_dropped(*colocation, name);
      rewriter.unset(*colocation, name);
    }
  }
}

// A set is rewritten by where it stands, so each reference to one that may change gets a copy.
void inline_changing_sets(Rewriter& rewriter) {
  const std::vector<Element*> elements = rewriter.descendants(&rewriter.configuration());
  const IdIndex index(rewriter.configuration());
  std::unordered_map<const Element*, bool> changes;
  int copies = 0;
  for (Element* set : elements) {
    const MaybeText id = set->attribute("id-ref");
    if (!id || !is_attribute_set(*set)) continue;
    const Element* const target = index.find_first(set->name(), *id);
    if (target == nullptr || target->attribute("id-ref")) continue;
    const auto [verdict, is_new] = changes.try_emplace(target);
    if (is_new) verdict->second = std::ranges::any_of(target->children(), may_change);
    if (!verdict->second) continue;
    const std::string prefix = concat({"_2TO3_", std::to_string(++copies), "_"});
    rewriter.unset(*set, "id-ref");
    rewriter.set(*set, "id", concat({prefix, *id}));
    if (const MaybeText score = target->attribute("score")) rewriter.set(*set, "score", *score);
    for (const Element* part : target->children()) {
      if (part->name() != "nvpair" || part->attribute("id-ref")) {
        rewriter.add_reference(*set, *part);
      } else {
        rewriter.set(rewriter.add_copy(*set, *part), "id", concat({prefix, part->id()}));
      }
    }
  }
}

bool is_refused_by_3(Document trial) {
  Diagnostics ignored;
  Rewriter rewriter(trial, ignored, kRelease);
  rewrite_what_3_refuses(rewriter);
  return rewriter.changed();
}

}  // namespace

void upgrade_to_3(Document& document, Diagnostics& diagnostics) {
  if (!is_refused_by_3(document) || uses_syntax_of_3(*document.root().child("configuration"))) {
    return;
  }
  Rewriter rewriter(document, diagnostics, kRelease);
  if (is_of_pacemaker_1(document)) remove_empty_defaults(rewriter);
  inline_changing_sets(rewriter);
  rewrite_what_3_refuses(rewriter);
  for (Element* resource : primitives_and_templates(rewriter)) {
    for (Element* set : rewriter.children(resource, "meta_attributes")) {
      upgrade_failure_stickiness(rewriter, *set);
    }
  }
  rewriter.restore_lost_targets();
}

bool warn_of_obsolete_options(const Document& document, Diagnostics& diagnostics) {
  const Element* const options = document.root().child("configuration")->child("crm_config");
  if (options == nullptr) return false;
  bool found = false;
  for (const Element* set : options->children()) {
    for (const Element* pair : set->children()) {
      if (!option_change(*pair)) continue;
      diagnostics.warning("obsolete-option", pair->source(),
                          concat({"the cluster option ", pair_name(*pair),
                                  " is from before schema 3.0, and has no effect in this CIB"}));
      found = true;
    }
  }
  return found;
}

}  // namespace forebeat
