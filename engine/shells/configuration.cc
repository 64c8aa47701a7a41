#include "engine/shells/configuration.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "engine/cib/unpack.h"
#include "engine/cib/xml_text.h"
#include "engine/scenario/configuration_editor.h"
#include "engine/shells/identity.h"
#include "engine/shells/resources.h"
#include "engine/shells/session.h"
#include "engine/shells/settings.h"

namespace forebeat::shells {
namespace {

constexpr auto kWrittenByCluster = std::to_array<std::string_view>(
    {"dc-version", "cluster-infrastructure", "cluster-name", "have-watchdog", "last-lrm-refresh"});

void collect_remote_names(const Item& item, std::set<std::string>& names) {
  if (item.attribute("type") == "remote" && item.name == "primitive") names.emplace(item.id());
  if (item.attribute("name") == "remote-node") names.emplace(item.attribute("value").value_or(""));
  for (const Item* child : item.children) collect_remote_names(*child, names);
}

// pcs sets a remote node's attributes as it does any other's.
void mark_remote_nodes(Draft& draft) {
  std::set<std::string> names;
  collect_remote_names(draft.section("resources"), names);
  for (const std::string& name : names) {
    Item* const node = draft.find_node(name);
    if (node != nullptr && node->id_is_made) draft.set(*node, "type", "remote", node->line);
  }
}

bool is_from_pacemaker_1(Draft& draft) {
  return std::ranges::any_of(draft.section("crm_config").children, [&](const Item* set) {
    const Item* const version = find_pair(draft, *set, "dc-version");
    return version != nullptr && version->attribute("value").value_or("").starts_with("1.");
  });
}

// There "requires" belongs to the operation, and is no parameter for its agent.
void lift_requirements(Draft& draft, Item& item) {
  for (Item* child : item.each()) lift_requirements(draft, *child);
  Item* const set = item.name == "op" ? item.child(kParameters) : nullptr;
  Item* const pair = set != nullptr ? find_pair(draft, *set, "requires") : nullptr;
  if (pair == nullptr) return;
  draft.set(item, "requires", pair->attribute("value").value_or(""), item.line);
  draft.remove(set->children.size() == 1 ? *set : *pair);
}

Cib inspect_text(std::string_view text, const ReleaseChoice& release) {
  Session session(nullptr, nullptr, {});
  const std::vector<Command> commands = read_commands(text, std::nullopt, session.diagnostics);
  if (commands.empty()) {
    refuse_input("not-xml", {},
                 "the input is not XML, and none of its commands configures anything; save the "
                 "CIB with `cibadmin --query`");
  }
  for (const Command& command : commands) run_command(session, command);
  mark_remote_nodes(session.draft);
  const bool is_old = is_from_pacemaker_1(session.draft);
  if (is_old) lift_requirements(session.draft, session.draft.section("resources"));
  // The last schema that has all that the tools can print of such a cluster.
  const Pairs root{{"validate-with", is_old ? "pacemaker-2.10" : "pacemaker-3.10"},
                   {"admin_epoch", "0"},
                   {"epoch", "0"},
                   {"num_updates", "0"}};
  Cib cib = inspect_document(session.draft.to_document(root, Draft::Lines::kOfText),
                             session.diagnostics, release);
  cib.assumptions = session.assumptions();
  cib.is_text = true;
  cib.lists_nodes = session.lists_nodes;
  return cib;
}

void keep_cluster_options(Draft& draft, const Item& old_options) {
  Item& options = draft.section("crm_config");
  for (const Item* set : old_options.children) {
    for (const Item* pair : set->children) {
      const std::string name(pair->attribute("name").value_or(""));
      if (std::ranges::count(kWrittenByCluster, name) > 0 &&
          !has_setting(draft, options, kProperties, name)) {
        put_everywhere(draft, options, kProperties,
                       {name, std::string(pair->attribute("value").value_or(""))});
      }
    }
  }
}

// A node for which the text has no attributes keeps those that it has.
void keep_nodes(Draft& draft, const Element& old_nodes) {
  for (const Element* node : old_nodes.children()) {
    if (draft.find_node(node->attribute("uname").value_or("")) == nullptr) {
      draft.add_copy(draft.section("nodes"), *node);
    }
  }
}

void collect_references(const Item& item, std::set<std::string_view>& ids) {
  if (const MaybeText id = item.attribute("id-ref")) ids.insert(*id);
  for (const Item* child : item.children) collect_references(*child, ids);
}

void free_ids(Item& item, const std::set<std::string_view>& referenced) {
  item.id_is_made = !item.id().empty() && !is_known_by_id(item) && !referenced.contains(item.id());
  for (Item* child : item.children) free_ids(*child, referenced);
}

// Both tools print in an order of their own, and order breaks the scheduler's ties.
void keep_order(Draft& draft, Item& section, const Item& old_section) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const Item* item : old_section.children) places.emplace(item->id(), places.size());
  std::vector<Item*> items = section.each();
  std::ranges::stable_sort(items, {}, [&](const Item* item) {
    const auto found = places.find(item->id());
    return found != places.end() ? found->second : places.size();
  });
  for (Item* item : items) draft.move(*item, section);
}

}  // namespace

Cib inspect_cib_or_text(std::string_view bytes, const ReadLimits& limits,
                        const ReleaseChoice& release) {
  if (bytes.size() > limits.bytes) return inspect_cib(bytes, limits, release);
  std::string unpacked;
  if (is_compressed(bytes)) bytes = unpacked = unpack(bytes, limits.bytes);
  const std::optional<RecodedText> recoded =
      bytes.starts_with('<') ? std::nullopt : recode_to_utf8(bytes);
  const std::string_view text = recoded && recoded->complete ? recoded->text : bytes;
  const bool is_text =
      !bytes.starts_with('<') && text.find('\0') == std::string_view::npos && is_shell_text(text);
  return is_text ? inspect_text(text, release) : inspect_cib(bytes, limits, release);
}

Cib read_cib_or_text(std::string_view bytes, const ReadLimits& limits,
                     const ReleaseChoice& release) {
  return require_valid(inspect_cib_or_text(bytes, limits, release));
}

void supply_nodes(Cib& cib, std::span<const std::string> names) {
  if (cib.lists_nodes || names.empty()) return;
  Document& document = cib.document;
  Element& configuration =
      document.edit_child(document.edit_root(), *document.root().child("configuration"));
  Element& nodes = document.edit_child(configuration, *configuration.child("nodes"));
  std::set<std::string> taken;
  for (const Element* node : nodes.children())
    taken.insert(lower_case(node->attribute("uname").value_or("")));
  for (const std::string& name : names) {
    if (!taken.insert(lower_case(name)).second) continue;
    Element& node = document.append_child(nodes, "node");
    document.set_attribute(node, "id", name);
    document.set_attribute(node, "uname", name);
  }
  cib.lists_nodes = true;
}

Document lay_over(const Cib& proposal, const Document& current) {
  if (!proposal.is_text) return proposal.document;
  const Element& configuration = *current.root().child("configuration");
  Draft old(&configuration, {});
  Draft draft(proposal.document.root().child("configuration"), {});
  keep_cluster_options(draft, old.section("crm_config"));
  std::set<std::string_view> referenced;
  collect_references(draft.root(), referenced);
  free_ids(draft.root(), referenced);
  adopt_ids(draft, draft.root(), old.root());
  if (!proposal.lists_nodes) keep_nodes(draft, *configuration.child("nodes"));
  for (const char* name : {"acls", "alerts"}) {
    if (const Element* section = configuration.child(name)) draft.add_copy(draft.root(), *section);
  }
  for (const char* name : {"nodes", "resources", "constraints"}) {
    keep_order(draft, draft.section(name), old.section(name));
  }
  Document laid = draft.to_document({}, Draft::Lines::kOfText);
  laid.set_release(current.release());
  return laid;
}

Document with_notes_of_cold_start(Document proposal, const Cib& saved, const Document& started) {
  if (saved.document.root().child("status")->child("node_state") != nullptr) return proposal;
  Draft before(saved.document.root().child("configuration"), {});
  Draft after(started.root().child("configuration"), {});
  scenario::ConfigurationEditor editor(proposal);
  Draft proposed(proposal.root().child("configuration"), {});
  const auto keep = [&](const Item& owner, std::string_view kind, const Item& wanted,
                        const auto& edited) {
    for (const Item* set : owner.each(kind)) {
      for (const Item* pair : set->each("nvpair")) {
        const std::string_view name = pair->attribute("name").value_or("");
        if (before.find(pair->id()) == nullptr && !has_setting(proposed, wanted, kind, name))
          editor.set_pair(edited(), kind, name, pair->attribute("value").value_or(""));
      }
    }
  };
  keep(after.section("crm_config"), kProperties, proposed.section("crm_config"),
       [&]() -> Element& { return editor.section("crm_config"); });
  for (const Item* node : after.section("nodes").children) {
    const std::string_view name = node->attribute("uname").value_or("");
    if (const Item* wanted = proposed.find_node(name))
      keep(*node, kParameters, *wanted, [&]() -> Element& { return editor.node(name); });
  }
  return proposal;
}

}  // namespace forebeat::shells
