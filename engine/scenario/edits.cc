#include "engine/scenario/edits.h"

#include <algorithm>
#include <vector>

#include "engine/base/suggestion.h"
#include "engine/cib/cluster_options.h"
#include "engine/cib/meta_names.h"
#include "engine/cib/release_of.h"
#include "engine/scenario/configuration_editor.h"
#include "engine/scenario/elements.h"

namespace forebeat::scenario {
namespace {

constexpr std::string_view kParameters = "instance_attributes";
constexpr std::string_view kMetaAttributes = "meta_attributes";
constexpr std::string_view kOptions = "cluster_property_set";

// Each method says whether it changed anything.
class Edit {
 public:
  Edit(Document& cib, const Arguments& arguments)
      : editor_(cib), arguments_(arguments), change_(arguments.change()) {}

  // The name of a node's setting that lasts until its reboot, if `apply` has changed one.
  std::string_view changed_transient() const { return changed_transient_; }

  bool apply() {
    using enum Change::Kind;
    switch (change_.kind) {
      case kRemove:
        remove_element(editor_, arguments_);
        return true;
      case kAdd:
        add_element(editor_, arguments_);
        return true;
      case kOption:
        return set_option(change_.name, change_.value);
      case kMeta:
        return set_meta(change_.resource, change_.name, change_.value);
      case kParam:
        return set(resource(change_.resource), kParameters, change_.name, change_.value);
      case kNodeAttribute:
        return set_node_attribute(arguments_.node(), change_.name, change_.value);
      case kStandby:
        return standby(arguments_.node());
      case kUnstandby:
        return set_node_attribute(arguments_.node(), "standby", "");
      case kMaintenance:
        return set_maintenance("true");
      case kUnmaintenance:
        return set_maintenance("");
      case kMove:
        return move();
      case kBan:
        return ban();
      case kClear:
        return clear();
      case kEnable:
        return enable();
      case kDisable:
        return set_meta(change_.resource, "target-role", "Stopped");
      default:
        return false;
    }
  }

 private:
  Element& resource(std::string_view id) {
    if (Element* found = editor_.resource(id)) return *found;
    arguments_.refuse_unknown("resource", id, editor_.resource_ids());
  }

  // An empty value deletes.
  bool set(Element& owner, std::string_view kind, std::string_view name, std::string_view value) {
    return value.empty() ? editor_.remove_pair(owner, kind, name)
                         : editor_.set_pair(owner, kind, name, value);
  }

  bool has_meta(const Element& owner, std::string_view name) const {
    for (const Element* set : owner.children(kMetaAttributes)) {
      for (const Element* pair : set->children("nvpair")) {
        if (pair->attribute("name") == name) return true;
      }
    }
    return editor_.borrows(owner, kMetaAttributes, name);
  }

  // What is cloned leaves a meta-attribute to its clone, unless it has a value of its own.
  Element& holder_of(std::string_view id, std::string_view name) {
    Element& named = resource(id);
    for (const Element* clone : editor_.section("resources").children("clone")) {
      if (clone->child(named.name(), id) != nullptr && !has_meta(named, name))
        return resource(clone->id());
    }
    return named;
  }

  bool set_meta(std::string_view id, std::string_view name, std::string_view value) {
    Element& owner = holder_of(id, name);
    const bool changed = set(owner, kMetaAttributes, name, value);
    return update_members(owner, name, value) || changed;
  }

  // Whether deleting it from the resource and its members would leave a value in force. What it
  // merely inherits from its group, clone or bundle is for that to give up.
  bool outlasts_deletion(const Element& owner, std::string_view name) const {
    const auto has_it = [&](const Element* source) {
      return has_meta(*source, name) && (!is_resource_element(*source) || has_meta(owner, name));
    };
    return std::ranges::any_of(editor_.sources_above(owner.id()), has_it) ||
           borrows_within(owner, name);
  }

  bool borrows_within(const Element& owner, std::string_view name) const {
    return editor_.borrows(owner, kMetaAttributes, name) ||
           std::ranges::any_of(owner.children(), [&](const Element* child) {
             return is_resource_element(*child) && borrows_within(*child, name);
           });
  }

  // Their own values would beat the one that they inherit.
  bool update_members(Element& owner, std::string_view name, std::string_view value) {
    bool changed = false;
    for (std::size_t index = 0; index < owner.children().size(); ++index) {
      if (!is_resource_element(*owner.children()[index])) continue;
      Element& member = editor_.document().edit_child(owner, *owner.children()[index]);
      if (has_meta(member, name)) changed |= set(member, kMetaAttributes, name, value);
      changed |= update_members(member, name, value);
    }
    return changed;
  }

  // A standby that a failure caused ends with a cleanup, so it is no reason to leave this out.
  bool standby(const NodeStatus& node) {
    return (!node.standby || node.standby_by_failure) && set_node_attribute(node, "standby", "on");
  }

  // The options about fencing have two names each, and the one that is not set must not win.
  bool set_option(std::string_view name, std::string_view value) {
    Element& options = editor_.section("crm_config");
    bool changed = set(options, kOptions, name, value);
    for (const auto& [own, other] :
         {std::pair<std::string_view, std::string_view>("stonith-", "fencing-"),
          {"fencing-", "stonith-"}}) {
      if (!name.starts_with(own)) continue;
      changed |= editor_.remove_pair(options, kOptions, concat({other, name.substr(own.size())}));
    }
    return changed;
  }

  // A transient attribute would hide the permanent one, so where there is one, it is what changes.
  bool set_node_attribute(const NodeStatus& node, std::string_view name, std::string_view value) {
    Element* transient = transient_attributes(node);
    const bool was_transient = transient && editor_.remove_pair(*transient, kParameters, name);
    if (was_transient && change_.kind != Change::Kind::kNodeAttribute) changed_transient_ = name;
    if (was_transient && !value.empty()) return set(*transient, kParameters, name, value);
    return set(editor_.node(node.name), kParameters, name, value) || was_transient;
  }

  Element* transient_attributes(const NodeStatus& node) {
    Document& cib = editor_.document();
    Element& status = cib.edit_child(cib.edit_root(), *cib.root().child("status"));
    for (const Element* state : status.children("node_state")) {
      const Element* attributes = state->child("transient_attributes");
      if (attributes != nullptr && equals_ignoring_case(state->attribute("uname"), node.name)) {
        return &cib.edit_child(cib.edit_child(status, *state), *attributes);
      }
    }
    return nullptr;
  }

  bool set_maintenance(std::string_view value) {
    const std::string_view name = change_.name;
    if (const NodeStatus* node = arguments_.find_node(name)) {
      return set_node_attribute(*node, "maintenance", value);
    }
    if (editor_.resource(name) != nullptr) {
      const bool must_deny =
          value.empty() && outlasts_deletion(holder_of(name, "maintenance"), "maintenance");
      return set_meta(name, "maintenance", must_deny ? "false" : value);
    }
    if (name == "cluster") return set_option("maintenance-mode", value);
    std::vector<std::string_view> known = editor_.resource_ids();
    known.emplace_back("cluster");
    for (const Element* node : editor_.section("nodes").children()) {
      known.push_back(node->attribute("uname").value_or(""));
    }
    arguments_.refuse_unknown("name", name, known);
  }

  bool enable() {
    const std::string_view id = change_.resource;
    resource(id);
    bool disabled = false;
    for_each_status(arguments_.resource(id),
                    [&](const ResourceStatus& part, const auto* /*parent*/) {
                      disabled = disabled || part.disabled;
                    });
    return disabled && set_meta(id, "target-role", "Started");
  }

  // A constraint cannot name what is inside a clone or bundle.
  const ResourceStatus& constrained(std::string_view id) {
    const ResourceStatus& outermost = arguments_.outermost(id);
    // The status also knows orphans and the connections to guests.
    resource(outermost.configured_id);
    return outermost.kind == ResourceStatus::Kind::kGroup ? arguments_.resource(id) : outermost;
  }

  bool remove_constraints(const std::function<bool(const Element&)>& test) {
    const auto is_it = [&](const Element& each) {
      return each.name() == "rsc_location" && test(each);
    };
    return editor_.remove_if(editor_.section("constraints"), is_it) > 0;
  }

  void put_location(std::string_view id, std::string_view resource, std::string_view role,
                    std::string_view node, std::string_view score) {
    remove_constraints([&](const Element& old) { return old.id() == id; });
    const std::string valid_id = editor_.fresh_id(id);
    Document& cib = editor_.document();
    Element& location = cib.append_child(editor_.section("constraints"), "rsc_location");
    cib.set_attribute(location, "id", valid_id);
    cib.set_attribute(location, "rsc", resource);
    cib.set_attribute(location, "role", role);
    cib.set_attribute(location, "node", node);
    cib.set_attribute(location, "score", score);
  }

  static std::string ban_id(const ResourceStatus& resource, const NodeStatus& node) {
    return concat({"cli-ban-", resource.configured_id, "-on-", node.name});
  }

  // Whether it is on the node and nowhere else, in its promoted role if it has one.
  bool is_only_on(const ResourceStatus& subject, const NodeStatus& node, bool promotable) const {
    bool here = false;
    bool elsewhere = false;
    for_each_status(subject, [&](const ResourceStatus& part, const auto* /*parent*/) {
      if (!part.children.empty() || (promotable && part.role != Role::kPromoted)) return;
      for (const NodeIndex index : part.active_nodes)
        (&arguments_.status().nodes[index] == &node ? here : elsewhere) = true;
    });
    return here && !elsewhere;
  }

  bool move() {
    const ResourceStatus& subject = constrained(change_.resource);
    const NodeStatus& node = arguments_.node();
    const bool promotable =
        subject.promotable || std::ranges::any_of(subject.children, &ResourceStatus::promotable);
    if (is_only_on(subject, node, promotable)) return false;
    remove_constraints([&](const Element& old) { return old.id() == ban_id(subject, node); });
    put_location(concat({"cli-prefer-", subject.configured_id}), subject.configured_id,
                 promotable ? promoted_role_name(editor_.document().release()) : "Started",
                 node.name, "INFINITY");
    return true;
  }

  bool ban() {
    const ResourceStatus& subject = constrained(change_.resource);
    const NodeStatus& node = arguments_.node();
    put_location(ban_id(subject, node), subject.configured_id, "Started", node.name, "-INFINITY");
    return true;
  }

  // A move or ban with a lifetime names its node in a rule.
  static bool names_node(const Element& element, const NodeStatus& node) {
    return equals_ignoring_case(element.attribute("node"), node.name) ||
           equals_ignoring_case(element.attribute("value"), node.name) ||
           std::ranges::any_of(element.children(),
                               [&](const Element* child) { return names_node(*child, node); });
  }

  bool clear() {
    const ResourceStatus& subject = constrained(change_.resource);
    const NodeStatus* node = arguments_.optional_node();
    return remove_constraints([&](const Element& location) {
      const MaybeText id = location.attribute("rsc");
      return location.id().starts_with("cli-") &&
             (id == change_.resource || id == subject.configured_id) &&
             (node == nullptr || names_node(location, *node));
    });
  }

  ConfigurationEditor editor_;
  const Arguments& arguments_;
  const Change& change_;
  std::string_view changed_transient_;
};

// Users may keep settings of their own, so a name that Pacemaker does not read is no error.
void check_spelling(const Change& change, const Document& cib, Diagnostics& diagnostics) {
  const std::string_view name = change.name;
  std::vector<std::string_view> known;
  if (change.kind == Change::Kind::kOption) {
    known = cluster_option_names(cib.release());
  } else if (change.kind == Change::Kind::kMeta) {
    known.assign(kResourceMetaNames.begin(), kResourceMetaNames.end());
  }
  if (known.empty() || std::ranges::find(known, name) != known.end()) return;
  diagnostics.warning("unknown-setting", {},
                      concat({change_text(change), ": Pacemaker reads no such setting",
                              did_you_mean(name, known)}));
}

}  // namespace

bool edit_configuration(Document& cib, const Arguments& arguments, Diagnostics& diagnostics) {
  check_spelling(arguments.change(), cib, diagnostics);
  Edit edit(cib, arguments);
  const bool changed = edit.apply();
  if (!edit.changed_transient().empty()) {
    diagnostics.warning(
        "lasts-until-reboot", {},
        concat({change_text(arguments.change()), ": the node's ", edit.changed_transient(),
                " is set until its reboot, which `pcs node` does not overrule and `crm_attribute "
                "--lifetime reboot` does"}));
  }
  if (changed) return true;
  std::string_view reason = "it is so already";
  if (arguments.change().kind == Change::Kind::kClear) reason = "no move or ban left a constraint";
  if (arguments.change().kind == Change::Kind::kMove) reason = "it is there already";
  arguments.warn_idle(diagnostics, reason);
  return false;
}

void replace_configuration(Document& cib, const Document& proposal) {
  const Element& old = *cib.root().child("configuration");
  Element& root = cib.edit_root();
  cib.remove_child(root, old);
  Element& configuration = cib.append_copy(root, *proposal.root().child("configuration"));
  std::vector<const Element*> sections(root.children().begin(), root.children().end());
  std::rotate(sections.begin(), sections.end() - 1, sections.end());
  cib.set_children(root, sections);
  if (const MaybeText schema = proposal.root().attribute("validate-with")) {
    cib.set_attribute(root, "validate-with", *schema);
  }

  Element& nodes = cib.edit_child(configuration, *configuration.child("nodes"));
  for (const Element* node : old.child("nodes")->children("node")) {
    const std::string_view name = node->attribute("uname").value_or("");
    const bool listed = std::ranges::any_of(nodes.children(), [&](const Element* other) {
      return other->id() == node->id() || equals_ignoring_case(other->attribute("uname"), name);
    });
    const bool has_state = root.child("status")->child("node_state", node->id()) != nullptr;
    if (listed || !has_state || node->attribute("type") == "remote") continue;
    Element& bare = cib.append_child(nodes, "node");
    cib.set_attribute(bare, "id", node->id());
    cib.set_attribute(bare, "uname", name);
  }
}

}  // namespace forebeat::scenario
