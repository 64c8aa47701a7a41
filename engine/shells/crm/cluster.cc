// Nodes, properties, defaults, fencing levels, tags, and what crm can only print as XML.

#include <algorithm>
#include <array>

#include "engine/cib/xml_parser.h"
#include "engine/shells/crm/verbs.h"
#include "engine/shells/identity.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"
#include "engine/shells/steering.h"

namespace forebeat::shells::crm {
namespace {

void keep_settings(Draft& draft, Item& node, const Item& old) {
  for (const Item* set : old.children) {
    for (const Item* pair : set->each("nvpair")) {
      const std::string name(pair->attribute("name").value_or(""));
      if (name.empty() || has_setting(draft, node, set->name, name)) continue;
      put_everywhere(draft, node, set->name,
                     {name, std::string(pair->attribute("value").value_or(""))});
    }
  }
}

// A node that is declared again under its id loses its attributes. Under its name alone, crm
// merges.
void declare_node(Session& session, const Command& /*command*/, Words& words) {
  Draft& draft = session.draft;
  std::optional<std::string> id = take_label(words);
  for (const Pair& option : words.take_pairs_named({"$id"})) id = option.value;
  std::string name = words.take_name("a node");
  const std::size_t colon = name.rfind(':');
  std::string type = colon == std::string::npos ? "" : name.substr(colon + 1);
  if (!is_one_of(type, {"member", "remote", "normal", "ping"})) type.clear();
  if (!type.empty()) name.resize(colon);

  Item* const old = draft.find_node(name);
  if (old != nullptr && old->attribute("type") && type.empty()) type = *old->attribute("type");
  Item& node =
      draft.add(draft.section("nodes"), "node", {{"id", id.value_or(name)}, {"uname", name}});
  node.id_is_made = !id;
  if (!type.empty() && type != "normal") draft.set(node, "type", type);
  if (old != nullptr) {
    draft.move(node, *node.parent, old);
    draft.remove(*old);
  }
  draft.set_all(node, words.take_pairs_named({"description"}));
  while (words.at({"attributes", "utilization"})) {
    read_set(session, node, words.take("") == "attributes" ? kParameters : kUtilization, words);
  }
  if (old != nullptr && id.value_or(name) != old->id()) keep_settings(draft, node, *old);
  if (old != nullptr) adopt_ids(draft, node, *old);
  session.lists_nodes = session.lists_nodes || type != "remote";
}

// Unlike all else, these are merged with what is there.
void declare_options(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  const std::string& keyword = command.words[1].text;
  Item& section = draft.section(keyword == "property" ? "crm_config" : keyword);
  const std::string_view kind = keyword == "property" ? kProperties : kMeta;
  std::optional<std::string> id = take_label(words);
  for (const Pair& option : words.take_pairs_named({"$id"})) id = option.value;
  if (!id && !words.at({"rule"})) {
    if (!words.at_pair()) words.refuse_expected("NAME=VALUE");
    for (const Pair& pair : words.take_pairs()) put_everywhere(draft, section, kind, pair);
    return;
  }
  Item* set = id ? draft.find(*id) : nullptr;
  if (set == nullptr || set->parent != &section) set = &add_set(draft, section, kind, id);
  if (const std::optional<std::string> score = take_label(words))
    draft.set(*set, "score", score_word(*score));
  if (words.at({"rule"})) {
    for (Item* rule : set->each("rule")) draft.remove(*rule);
    read_rules(session, *set, words);
  }
  const bool is_new = set->batch == draft.batch() && set->child("nvpair") == nullptr;
  while (!words.done()) {
    if (!is_new && words.at_pair() && !words.peek().starts_with('$')) {
      put_pair(draft, *set, words.take_pair());
    } else {
      read_pair(session, *set, words);
    }
  }
}

std::optional<Pairs> take_target(Words& words) {
  if (words.peek().starts_with("pattern:")) {
    return Pairs{{"target-pattern", words.take("").substr(std::string_view("pattern:").size())}};
  }
  if (words.peek().starts_with("attr:")) {
    const Pair pair = words.take_pair();
    return Pairs{{"target-attribute", pair.name.substr(pair.name.find(':') + 1)},
                 {"target-value", pair.value}};
  }
  const std::optional<std::string> node = take_label(words);
  return node ? std::optional(Pairs{{"target", *node}}) : std::nullopt;
}

// It replaces all levels. Devices before any target are for every node.
void declare_topology(Session& session, const Command& /*command*/, Words& words) {
  Draft& draft = session.draft;
  Item& old = draft.section("fencing-topology");
  draft.remove(old);
  Item& topology = draft.section("fencing-topology");
  std::vector<Pairs> targets;
  for (const Item* node : draft.section("nodes").children) {
    targets.push_back({{"target", std::string(node->attribute("uname").value_or(""))}});
  }
  if (targets.empty()) targets.push_back({{"target-pattern", ".*"}});
  int index = 0;
  while (!words.done()) {
    if (const std::optional<Pairs> target = take_target(words)) {
      targets = {*target};
      index = 0;
      continue;
    }
    const int line = words.line();
    const Pairs level{{"index", std::to_string(++index)},
                      {"devices", words.take_name("fence devices")}};
    for (const Pairs& target : targets) {
      Item& added = draft.add_named(topology, "fencing-level", {}, "fencing", line);
      draft.set_all(added, target);
      draft.set_all(added, level);
    }
  }
  adopt_ids(draft, topology, old);
}

void declare_tag(Session& session, const Command& command, Words& words) {
  const std::optional<std::string> label = take_label(words);
  Declaration tag(session, command, "tags", "tag", label ? *label : words.take_name("an id"));
  for (const std::string& id : words.take_names("a resource"))
    session.draft.add(tag.item(), "obj_ref", {{"id", id}});
}

bool is_about_operations(const Element& element) {
  return element.name() == "op_expression" ||
         is_one_of(element.attribute("name").value_or(""),
                   {"timeout", "on-fail", "record-pending", "interval"}) ||
         std::ranges::any_of(element.children(),
                             [](const Element* child) { return is_about_operations(*child); });
}

// Empty for the configuration itself.
std::string_view section_for(const Element& element) {
  const std::string_view name = element.name();
  if (name == "node") return "nodes";
  if (name == "tag") return "tags";
  if (name == kProperties) return "crm_config";
  // crm prints a set of defaults without saying of what.
  if (name == kMeta) {
    return element.id() == "op-options" || is_about_operations(element) ? "op_defaults"
                                                                        : "rsc_defaults";
  }
  if (is_one_of(name, {"fencing-topology", "rsc_defaults", "op_defaults"})) return "";
  return name.starts_with("rsc_") ? "constraints" : "resources";
}

// crm prints the members of a group or clone by themselves, and refers to them.
void take_members(Session& session, Item& container) {
  for (Item* reference : container.each("crmsh-ref")) {
    Item& member = resource_named(session, reference->id(), {"primitive", "group"});
    if (&member == &container) session.refuse("a group cannot hold itself");
    session.draft.move(member, container, reference);
    session.draft.remove(*reference);
  }
}

// What the XML holds may also have been declared by itself.
void remove_namesakes(Draft& draft, const Element& element) {
  Item* const old = element.name() == "crmsh-ref" ? nullptr : draft.find(element.id());
  if (old != nullptr && old->name == element.name()) {
    for (Item* member : members_of(*old)) draft.move(*member, draft.section("resources"));
    draft.remove(*old);
  }
  for (const char* kind : {"primitive", "group"}) {
    for (const Element* member : element.children(kind)) remove_namesakes(draft, *member);
  }
}

void declare_xml(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  std::string text;
  for (const Word& word : words.take_rest()) text += word.text + " ";
  const Document xml = parse_xml(text, session.diagnostics, {}, command.line).document;
  const Element& element = xml.root();
  if (element.name() == "alert" || element.name().starts_with("acl_"))
    return pass_over(session, command, words);
  const std::string_view section = section_for(element);
  Item* parent = section.empty() ? &draft.root() : &draft.section(section);
  Item* old = section.empty() ? parent->child(element.name()) : draft.find(element.id());
  if (element.name() == "node") old = draft.find_node(element.attribute("uname").value_or(""));
  if (old != nullptr && old->name != element.name()) old = nullptr;
  if (old != nullptr) parent = old->parent;
  Item& place = draft.add(*parent, "place");
  draft.move(place, *parent, old);
  remove_namesakes(draft, element);
  if (old != nullptr) draft.remove(*old);
  Item& added = draft.add_copy(*parent, element);
  draft.move(added, *parent, &place);
  draft.remove(place);
  take_members(session, added);
  if (element.name() != "node") return;
  if (added.attribute("type") == "normal") draft.unset(added, "type");
  session.lists_nodes = session.lists_nodes || added.attribute("type") != "remote";
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"configure node", declare_node},
    {"configure property|rsc_defaults|op_defaults", declare_options},
    {"configure fencing_topology", declare_topology},
    {"configure tag", declare_tag},
    {"configure xml", declare_xml},
    {"configure alert|role|user|acl_target|acl_group", pass_over},
});

}  // namespace

std::span<const Verb> cluster_verbs() { return kVerbs; }

}  // namespace forebeat::shells::crm
