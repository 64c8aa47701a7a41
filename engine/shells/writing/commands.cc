#include "engine/shells/writing/commands.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/cib/cluster_options.h"
#include "engine/cib/secrets.h"
#include "engine/cib/writer.h"
#include "engine/cib/xml_parser.h"
#include "engine/scenario/edits.h"
#include "engine/shells/dialect.h"
#include "engine/shells/lexer.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"
#include "engine/shells/steering.h"
#include "engine/shells/writing/additions.h"
#include "engine/shells/writing/command_line.h"
#include "engine/shells/writing/pair_edits.h"

namespace forebeat::shells {
namespace {

void collect_references(const Element& element, std::set<std::string_view>& targets) {
  if (const MaybeText target = element.attribute("id-ref")) targets.insert(*target);
  for (const Element* child : element.children()) collect_references(*child, targets);
}

using Kind = scenario::Change::Kind;

class Writer {
 public:
  Writer(const scenario::Change& change, Language language, const Document& cib,
         const ClusterStatus& status)
      : change_(change),
        language_(language),
        is_pcs_(language == Language::kPcs),
        cib_(cib),
        edited_(cib),
        status_(status),
        dialect_(dialect_of(cib)),
        secrets_(cib),
        draft_(cib.root().child("configuration"), {}) {}

  std::vector<std::string> write() && {
    if (change_.edits_configuration()) {
      write_edit();
    } else {
      write_event();
    }
    return std::move(commands_);
  }

 private:
  void write_edit() {
    switch (change_.kind) {
      case Kind::kRemove:
        return remove();
      case Kind::kAdd:
        return add();
      case Kind::kOption:
        return set_option(change_.name, change_.value);
      case Kind::kMeta:
      case Kind::kParam:
      case Kind::kEnable:
      case Kind::kDisable:
        return edit_resource(change_.resource);
      case Kind::kNodeAttribute:
        return set_node_attribute();
      case Kind::kStandby:
      case Kind::kUnstandby:
        return switch_node(change_.node, "standby", change_.kind == Kind::kStandby);
      case Kind::kMaintenance:
      case Kind::kUnmaintenance:
        return switch_maintenance(change_.kind == Kind::kMaintenance);
      case Kind::kMove:
        return move();
      case Kind::kBan:
        return put(start("resource ban").add({constrained().id(), change_.node}));
      case Kind::kClear:
        return clear();
      default:
        return;
    }
  }

  void write_event() {
    const NodeStatus* const node = find_node(change_.node);
    const bool is_member = node != nullptr && node->kind == NodeStatus::Kind::kCluster;
    if (change_.kind == Kind::kRepair)
      commands_.emplace_back("# First do what the agent needs a person for.");
    if (change_.kind == Kind::kCleanup || change_.kind == Kind::kRefresh ||
        change_.kind == Kind::kRepair)
      return clean_up();
    if (change_.kind == Kind::kNodeUp && is_member)
      return put(start("cluster start").add({change_.node}));
    if (change_.kind == Kind::kNodeShutdown && is_member)
      return put(start("cluster stop").add({change_.node}));
    for (const auto& [kind, option] :
         {std::pair(Kind::kTicketGrant, "--grant"), std::pair(Kind::kTicketRevoke, "--revoke"),
          std::pair(Kind::kTicketStandby, "--standby"),
          std::pair(Kind::kTicketActivate, "--activate")}) {
      if (change_.kind == kind)
        put(CommandLine("crm_ticket --force --ticket").add({change_.name, option}));
    }
  }

  void put(const CommandLine& line) { commands_.push_back(line.text()); }
  CommandLine start(std::string_view verb) const {
    return CommandLine(concat({program_of(language_), " ", verb}));
  }

  // pcs keeps fence devices apart.
  CommandLine start_for(const Item& subject, std::string_view verb) const {
    const bool is_device = is_pcs_ && subject.attribute("class") == "stonith" &&
                           (verb != "meta" || dialect_.has_new_pcs);
    return start(concat({is_device ? "stonith " : "resource ", verb})).add({subject.id()});
  }

  Item& resource(std::string_view id) {
    Item* const found = draft_.find(id);
    if (found == nullptr || !is_resource(*found)) {
      refuse_input("unknown-resource", {.line = change_.line},
                   concat({"there is no resource '", abridged(id), "'"}));
    }
    return *found;
  }

  const NodeStatus* find_node(std::string_view name) const {
    const auto found = std::ranges::find_if(status_.nodes, [&](const NodeStatus& each) {
      return equals_ignoring_case(each.name, name);
    });
    return found == status_.nodes.end() ? nullptr : &*found;
  }

  void remove() {
    Item* const element = draft_.find(change_.name);
    if (element == nullptr || !is_resource(*element)) {
      return put(start(is_pcs_ ? "constraint delete" : "configure delete").add({change_.name}));
    }
    // Without --force pcs first stops it, along with its dependents.
    if (is_pcs_) return put(start_for(*element, "delete").add({"--force"}));
    // crm stops it first in any case.
    const bool is_named = !draft_.referrers(element->id()).empty();
    if (!is_named && element->parent->name == "group" && members_of(*element->parent).size() > 1) {
      return put(CommandLine("cibadmin --delete --scope resources --xml-text")
                     .add({concat({"<primitive id=\"", element->id(), "\"/>"})}));
    }
    if (is_named && !nodes_running(status_, element->id(), /*promoted=*/false).empty())
      commands_.emplace_back("# crm first stops it, and with it whatever depends on it.");
    CommandLine line("crm --force configure delete");
    if (element->name == "bundle") line.add({element->id()});
    for (const Item* primitive : primitives_of(*element)) line.add({primitive->id()});
    put(line);
  }

  // pcs replaces a location for the same resource and node, whatever its score, and refuses a
  // second colocation or order of the same two.
  bool has_a_twin(const Element& added) {
    for (const auto& [one, other] :
         {std::pair("rsc", "node"), {"rsc", "with-rsc"}, {"first", "then"}}) {
      const MaybeText second = added.attribute(other);
      if (!second) continue;
      for (const Item* old : draft_.referrers(added.attribute(one).value_or(""))) {
        if (old->attribute(other) == second && old->attribute(one) == added.attribute(one))
          return true;
      }
    }
    return false;
  }

  void add() {
    Diagnostics ignored;
    const Document added = parse_xml(change_.value, ignored).document;
    commands_.push_back(is_pcs_ && has_a_twin(added.root())
                            ? cibadmin_to_add(added.root(), secrets_)
                            : command_to_add(added.root(), language_, dialect_, secrets_));
  }

  // crm joins its arguments and splits them again, which a quote does not survive.
  bool tool_takes(std::string_view value) const {
    return is_pcs_ || value.find_first_of("'\"") == std::string_view::npos;
  }

  void set_option(std::string_view name, std::string_view value) {
    if (!is_plain(draft_, draft_.section("crm_config"), kProperties, name)) return edit_exactly();
    const bool is_known = std::ranges::count(cluster_option_names(), name) > 0;
    if (!is_pcs_ && value.empty())
      return put(CommandLine("crm_attribute --type crm_config --delete --name").add({name}));
    if (!tool_takes(value)) {
      return put(CommandLine("crm_attribute --type crm_config --name")
                     .add({name})
                     .value("--update=", name, value, SecretFilter::setting(name, value)));
    }
    put(start(is_pcs_ ? (is_known ? "property set" : "property set --force") : "configure property")
            .value(concat({name, "="}), name, value, SecretFilter::setting(name, value)));
  }

  // They last as long as this writer.
  std::vector<PairEdit> edits() {
    Diagnostics ignored;
    scenario::edit_configuration(edited_, scenario::Arguments(change_, status_), ignored);
    return pair_edits(*cib_.root().child("configuration"), *edited_.root().child("configuration"));
  }

  // For where neither tool can be told which set is meant.
  void edit_exactly() {
    for (const PairEdit& edit : edits()) commands_.push_back(cibadmin_command(edit, secrets_));
  }

  bool is_plain_within(Item& owner, const PairEdit& edit) {
    // pcs looks for the agent, and fails if a template has it.
    if (is_pcs_ && owner.attribute("template")) return false;
    return is_plain(draft_, owner, edit.set->name(), edit.name()) &&
           std::ranges::all_of(members_of(owner),
                               [&](Item* member) { return is_plain_within(*member, edit); });
  }

  void edit_resource(std::string_view id) {
    Item& named = resource(id);
    const bool switches = change_.kind == Kind::kEnable || change_.kind == Kind::kDisable;
    // The tools may delete what they are to change, and others would lose it too.
    std::set<std::string_view> shared;
    collect_references(*cib_.root().child("configuration"), shared);
    std::map<std::pair<std::string_view, std::string_view>, bool> plain;  // By set and name.
    for (const PairEdit& edit : edits()) {
      Item& owner = resource(edit.owner->id());
      const auto [known, is_new] = plain.try_emplace({edit.set->name(), edit.name()});
      if (is_new) known->second = is_plain_within(outermost(named), edit);
      if (!known->second || shared.contains(edit.set->id()) || shared.contains(edit.pair->id())) {
        commands_.push_back(cibadmin_command(edit, secrets_));
      } else if (switches && (&owner == &named || &owner == named.parent)) {
        set_role(owner, change_.kind == Kind::kEnable);
      } else {
        set_on_resource(owner, edit.set->name(), edit.name(), edit.value());
      }
    }
  }

  // crm passes a meta-attribute between a clone and what is in it.
  bool is_passed_on(const Item& owner, std::string_view name) {
    const auto has_it = [&](const Item* member) {
      return has_setting(draft_, *member, kMeta, name);
    };
    return is_clone(*owner.parent) ||
           (is_clone(owner) && std::ranges::any_of(members_of(owner), has_it));
  }

  // pcs reaches only the parameters of primitives.
  void set_on_resource(const Item& owner, std::string_view kind, std::string_view name,
                       std::string_view value) {
    const bool is_meta = kind == kMeta;
    const std::string_view shown =
        is_meta ? SecretFilter::setting(name, value) : secrets_.parameter(name, value);
    const bool tool_can = is_pcs_ ? is_meta || owner.name == "primitive"
                                  : tool_takes(value) && (!is_meta || !is_passed_on(owner, name));
    if (tool_can && is_pcs_) {
      return put(start_for(owner, is_meta ? "meta" : "update")
                     .value(concat({name, "="}), name, value, shown));
    }
    CommandLine line = tool_can ? start_for(owner, is_meta ? "meta" : "param")
                                : CommandLine(is_meta ? "crm_resource --force --meta --resource"
                                                      : "crm_resource --resource")
                                      .add({owner.id()});
    if (value.empty()) return put(line.add({tool_can ? "delete" : "--delete-parameter", name}));
    put(tool_can
            ? line.add({"set", name}).value("", name, value, shown)
            : line.add({"--set-parameter", name}).value("--parameter-value=", name, value, shown));
  }

  bool is_transient(std::string_view node, std::string_view name) const {
    for (const Element* state : cib_.root().child("status")->children("node_state")) {
      const Element* const sets = state->child("transient_attributes");
      if (sets == nullptr || !equals_ignoring_case(state->attribute("uname"), node)) continue;
      for (const Element* set : sets->children()) {
        if (std::ranges::any_of(set->children(), [&](const Element* pair) {
              return pair->attribute("name") == name;
            }))
          return true;
      }
    }
    return false;
  }

  void set_transient(std::string_view node, std::string_view name, std::string_view value) {
    CommandLine line =
        CommandLine("crm_attribute --lifetime reboot --node").add({node, "--name", name});
    put(value.empty() ? line.add({"--delete"})
                      : line.value("--update=", name, value, SecretFilter::setting(name, value)));
  }

  bool is_plain_on(std::string_view node, std::string_view name) {
    Item* const found = draft_.find_node(node);
    return found == nullptr || is_plain(draft_, *found, kParameters, name);
  }

  void set_node_attribute() {
    const std::string& name = change_.name;
    const std::string& value = change_.value;
    if (is_transient(change_.node, name)) {
      set_transient(change_.node, name, value);
      if (!value.empty()) return;
    }
    if (!is_plain_on(change_.node, name)) return edit_exactly();
    // pcs refuses to delete what is not there.
    const Item* const node = draft_.find_node(change_.node);
    if (value.empty() && (node == nullptr || !has_setting(draft_, *node, kParameters, name)))
      return;
    const std::string_view shown = SecretFilter::setting(name, value);
    if (!tool_takes(value)) {
      return put(CommandLine("crm_attribute --node")
                     .add({change_.node, "--name", name})
                     .value("--update=", name, value, shown));
    }
    CommandLine line = start("node attribute").add({change_.node});
    if (is_pcs_) return put(line.value(name + "=", name, value, shown));
    put(value.empty() ? line.add({"delete", name})
                      : line.add({"set", name}).value("", name, value, shown));
  }

  void switch_node(std::string_view node, std::string_view mode, bool on) {
    if (!is_plain_on(node, mode)) {
      if (is_transient(node, mode)) set_transient(node, mode, on ? "on" : "");
      return edit_exactly();
    }
    if (is_transient(node, mode)) set_transient(node, mode, "");
    std::string verb(mode);
    if (!on) verb = is_pcs_ ? "un" + verb : mode == "standby" ? "online" : "ready";
    put(start("node " + verb).add({node}));
  }

  void switch_maintenance(bool on) {
    if (find_node(change_.name) != nullptr) return switch_node(change_.name, "maintenance", on);
    if (change_.name == "cluster" && draft_.find("cluster") == nullptr) {
      return set_option("maintenance-mode", on ? "true" : "false");
    }
    edit_resource(change_.name);
  }

  bool inherits_role(const Item& subject) {
    Item& above = is_resource(*subject.parent) ? *subject.parent : draft_.section("rsc_defaults");
    return has_setting(draft_, above, kMeta, "target-role") ||
           !is_plain(draft_, above, kMeta, "target-role") ||
           (is_resource(above) && inherits_role(above));
  }

  void set_role(const Item& subject, bool on) {
    const bool needs_meta = is_pcs_ ? on && inherits_role(subject) : is_clone(*subject.parent);
    if (needs_meta)
      return set_on_resource(subject, kMeta, "target-role", on ? "Started" : "Stopped");
    put(start_for(subject, is_pcs_ ? (on ? "enable" : "disable") : (on ? "start" : "stop")));
  }

  // A constraint cannot name what is inside a clone or bundle.
  Item& constrained() {
    Item& named = resource(change_.resource);
    return outermost(named).name == "group" ? named : outermost(named);
  }

  bool is_promotable(std::string_view id) const {
    return std::ranges::any_of(status_.resources, [&](const ResourceStatus& top) {
      return top.configured_id == id &&
             (top.promotable || std::ranges::any_of(top.children, &ResourceStatus::promotable));
    });
  }

  // The tools take such a group to be active twice, and refuse to move it.
  bool is_group_with_unmanaged_member(std::string_view id) const {
    return std::ranges::any_of(status_.resources, [&](const ResourceStatus& top) {
      return top.id == id && top.kind == ResourceStatus::Kind::kGroup &&
             std::ranges::any_of(top.children, [](const ResourceStatus& member) {
               return member.active && !member.managed;
             });
    });
  }

  // What a move comes to.
  void prefer(std::string_view id) {
    put(CommandLine("crm_resource --clear --resource").add({id, "--node", change_.node}));
    Document move("rsc_location");
    Element& location = move.edit_root();
    move.set_attribute(location, "id", concat({"cli-prefer-", id}));
    move.set_attribute(location, "rsc", id);
    move.set_attribute(location, "role", "Started");
    move.set_attribute(location, "node", change_.node);
    move.set_attribute(location, "score", "INFINITY");
    put(CommandLine("cibadmin --modify --allow-create --scope constraints --xml-text")
            .add({trimmed(to_xml(move))}));
  }

  void move() {
    const std::string_view id = constrained().id();
    const bool promoted = is_promotable(id);
    // The tools refuse to move a resource to where it is.
    if (nodes_running(status_, id, promoted) == std::set{change_.node}) return;
    if (is_group_with_unmanaged_member(id)) return prefer(id);
    const bool says_master = is_pcs_ ? dialect_.has_old_pcs : dialect_.has_old_roles;
    CommandLine line =
        start(is_pcs_ && !dialect_.has_old_pcs ? "resource move-with-constraint" : "resource move");
    line.add({id, change_.node});
    if (promoted && !is_pcs_)
      line = CommandLine("crm_resource --move --resource").add({id, "--node", change_.node});
    put(promoted ? line.add({says_master ? "--master" : "--promoted"}) : line);
  }

  void clear() {
    const std::string_view outer = constrained().id();
    for (const std::string_view id : {outer, std::string_view(change_.resource)}) {
      if (id.data() != outer.data() && (id == outer || draft_.referrers(id).empty())) continue;
      if (change_.node.empty()) {
        put(start("resource clear").add({id}));
      } else {
        put(is_pcs_
                ? start("resource clear").add({id, change_.node})
                : CommandLine("crm_resource --clear --resource").add({id, "--node", change_.node}));
      }
    }
  }

  void clean_up() {
    CommandLine line =
        start(change_.kind == Kind::kRefresh ? "resource refresh" : "resource cleanup")
            .add({change_.resource});
    if (!change_.node.empty()) line.add({is_pcs_ ? "node=" + change_.node : change_.node});
    put(line);
  }

  const scenario::Change& change_;
  Language language_;
  bool is_pcs_;
  const Document& cib_;
  Document edited_;
  const ClusterStatus& status_;
  Dialect dialect_;
  SecretFilter secrets_;
  Draft draft_;
  std::vector<std::string> commands_;
};

}  // namespace

std::vector<std::string> commands_for(const scenario::Change& change, Language language,
                                      const Document& cib, const ClusterStatus& status) {
  return Writer(change, language, cib, status).write();
}

}  // namespace forebeat::shells
