// Properties, defaults, nodes, fencing levels and tags.

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/base/words.h"
#include "engine/shells/pcs/verbs.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"
#include "engine/shells/steering.h"

namespace forebeat::shells::pcs {
namespace {

Pairs take_some_pairs(Words& words) {
  if (!words.at_pair()) words.refuse_expected("NAME=VALUE");
  return words.take_pairs();
}

void set_properties(Session& session, const Command& /*command*/, Words& words) {
  put_in_first_set(session.draft, session.draft.section("crm_config"), kProperties,
                   take_some_pairs(words));
}

void unset_properties(Session& session, const Command& /*command*/, Words& words) {
  for (const std::string& name : words.take_names("a property")) {
    put_in_first_set(session.draft, session.draft.section("crm_config"), kProperties, {{name, ""}});
  }
}

Item& defaults_of(Session& session, const Command& command) {
  return session.draft.section(command.words[1].text == "op" ? "op_defaults" : "rsc_defaults");
}

void update_defaults(Session& session, const Command& command, Words& words) {
  Item& defaults = defaults_of(session, command);
  if (defaults.children.size() > 1)
    session.refuse("there are several sets of defaults; use 'set update ID'");
  put_in_first_set(session.draft, defaults, kMeta, take_some_pairs(words));
}

void create_defaults(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  const Pairs options = words.take_pairs_named({"id", "score"});
  Item& set = add_set(draft, defaults_of(session, command), kMeta, value_of(options, "id"));
  draft.set_all(set, options);
  const Pairs pairs = words.skip("meta") ? words.take_pairs() : Pairs();
  if (words.skip("rule")) {
    Item& rule = draft.add_named(set, "rule", {}, concat({set.id(), "-rule"}));
    draft.set(rule, "score", "INFINITY");
    read_rule(session, rule, words);
  }
  for (const Pair& pair : pairs) put_pair(draft, set, pair);
}

Item& take_defaults_set(Session& session, const Command& command, Words& words) {
  const std::string id = words.take_name("the id of a set");
  Item* const set = session.draft.find(id);
  if (set == nullptr || set->parent != &defaults_of(session, command)) {
    session.refuse(concat({"there is no set of defaults '", abridged(id), "'"}), "unknown-element");
  }
  return *set;
}

void update_defaults_set(Session& session, const Command& command, Words& words) {
  Item& set = take_defaults_set(session, command, words);
  words.skip("meta");
  for (const Pair& pair : words.take_pairs()) put_pair(session.draft, set, pair);
}

void remove_defaults_sets(Session& session, const Command& command, Words& words) {
  while (!words.done()) session.draft.remove(take_defaults_set(session, command, words));
}

void set_on_node(Session& session, const Command& command, Words& words) {
  Item& node = node_named(session, words.take_name("a node"));
  put_in_first_set(session.draft, node,
                   command.words[1].text == "attribute" ? kParameters : kUtilization,
                   take_some_pairs(words));
}

void require_whole_configuration(const Session& session) {
  if (session.cluster != nullptr)
    session.refuse("this sets up a new cluster, and is no change to one");
}

// All that follows the nodes is for corosync.
void set_up(Session& session, const Command& command, Words& words) {
  require_whole_configuration(session);
  const std::string name =
      command.has("--name") ? std::string(*command.option("--name")) : words.take_name("a name");
  put_in_first_set(session.draft, session.draft.section("crm_config"), kProperties,
                   {{"cluster-name", name}});
  do {
    Item& node = node_named(session, words.take_name("a node"));
    session.draft.set(node, "id", std::to_string(node.parent->children.size()));
    words.take_pairs();
  } while (!words.done() &&
           !words.at({"transport", "totem", "quorum", "link", "compression", "crypto"}));
  words.take_rest();
  session.lists_nodes = true;
}

// Guides begin with these, and they leave the CIB as it is.
void prepare_hosts(Session& /*session*/, const Command& /*command*/, Words& words) {
  words.take_rest();
}

void add_remote(Session& session, const Command& command, Words& words) {
  const std::string name = words.take_name("a node");
  const bool has_address = !words.done() && !words.at_pair() && !words.at({"op", "meta"});
  Command creation = command;
  creation.words.clear();
  for (const std::string& word :
       std::vector<std::string>{"resource", "create", name, "ocf:pacemaker:remote",
                                "server=" + (has_address ? words.take("") : name)}) {
    creation.words.push_back({word, command.line});
  }
  std::ranges::copy(words.take_rest(), std::back_inserter(creation.words));
  run_verb(resource_verbs(), session, creation);
}

void add_guest(Session& session, const Command& /*command*/, Words& words) {
  const std::string name = words.take_name("a node");
  Item& launcher = resource_named(session, words.take_name("a resource"), {"primitive"});
  put_in_first_set(session.draft, launcher, kMeta, {{"remote-addr", name}, {"remote-node", name}});
  put_in_first_set(session.draft, launcher, kMeta, words.take_pairs());
}

Pairs take_target(Words& words) {
  const std::string typed = words.take("a node");
  const std::string rest = typed.substr(typed.find('%') + 1);
  if (typed.starts_with("regexp%")) return {{"target-pattern", rest}};
  if (!typed.starts_with("attrib%")) return {{"target", rest}};
  const std::size_t equals = rest.find('=');
  if (equals == std::string::npos)
    refuse_at(words.line(), "attrib% must be followed by NAME=VALUE");
  return {{"target-attribute", rest.substr(0, equals)}, {"target-value", rest.substr(equals + 1)}};
}

std::string take_devices(Words& words) {
  std::string devices;
  for (const std::string& id : words.take_names("a fence device", {"target"})) {
    devices += concat({devices.empty() ? "" : ",", id});
  }
  return devices;
}

void add_level(Session& session, const Command& /*command*/, Words& words) {
  const std::string index = words.take_name("a level");
  const Pairs target = take_target(words);
  const std::string devices = take_devices(words);
  const Pairs options = words.take_pairs_named({"id"});
  // Both `stonith config` and `stonith level config` print the levels.
  const Item* const twin = session.draft.find(value_of(options, "id").value_or(""));
  if (twin != nullptr && twin->attribute("index") == index &&
      twin->attribute("devices") == devices &&
      twin->attribute(target.front().name) == target.front().value) {
    return;
  }
  Item& level = session.draft.add_named(session.draft.section("fencing-topology"), "fencing-level",
                                        value_of(options, "id"),
                                        concat({"fl-", target.front().value, "-", index}));
  session.draft.set_all(level, {{"index", index}, {"devices", devices}});
  session.draft.set_all(level, target);
}

// Before 0.11 neither the target nor the devices had a keyword.
void remove_levels(Session& session, const Command& command, Words& words) {
  Pairs wanted;
  const bool clears = command.words[2].text == "clear";
  if (!clears) wanted.push_back({"index", words.take_name("a level")});
  while (!words.done()) {
    const Item* const named = session.draft.find(words.peek().substr(0, words.peek().find(',')));
    if (words.skip("stonith") || (named != nullptr && named->attribute("class") == "stonith")) {
      wanted.push_back({"devices", take_devices(words)});
    } else {
      words.skip("target");
      std::ranges::copy(take_target(words), std::back_inserter(wanted));
    }
  }
  bool found = clears;
  for (Item* level : session.draft.section("fencing-topology").each()) {
    session.draft.budget().charge();
    if (std::ranges::all_of(
            wanted, [&](const Pair& each) { return level->attribute(each.name) == each.value; })) {
      session.draft.remove(*level);
      found = true;
    }
  }
  if (!found) session.refuse("there is no such fencing level", "unknown-element");
}

Item& take_tag(Session& session, Words& words) {
  const std::string id = words.take_name("a tag");
  Item* const tag = session.draft.find(id);
  if (tag == nullptr || tag->name != "tag") {
    session.refuse(concat({"there is no tag '", abridged(id), "'"}), "unknown-element");
  }
  return *tag;
}

// Null if it has no such member.
Item* member_of(Session& session, const Item& tag, MaybeText id) {
  for (Item* referrer : session.draft.referrers(id.value_or(""))) {
    if (referrer->parent == &tag) return referrer;
  }
  return nullptr;
}

void create_tag(Session& session, const Command& /*command*/, Words& words) {
  Item& tag =
      session.draft.add_named(session.draft.section("tags"), "tag", words.take_name("an id"), "");
  for (const std::string& id : words.take_names("a resource"))
    session.draft.add(tag, "obj_ref", {{"id", id}});
}

void update_tag(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  Item& tag = take_tag(session, words);
  Item* previous = member_of(session, tag, command.option("--after"));
  while (words.at({"add", "remove"})) {
    const bool adds = words.take("") == "add";
    for (const std::string& id : words.take_names("a resource", {"add", "remove"})) {
      if (Item* old = member_of(session, tag, id)) draft.remove(*old);
      if (!adds) continue;
      Item& added =
          draft.add(tag, "obj_ref", {{"id", std::string(resource_named(session, id).id())}});
      const bool follows = previous != nullptr && !previous->removed;
      draft.move(added, tag,
                 follows ? *std::next(previous->place)
                         : member_of(session, tag, command.option("--before")));
      if (follows) previous = &added;
    }
  }
}

void remove_tags(Session& session, const Command& /*command*/, Words& words) {
  do {
    session.draft.remove(take_tag(session, words));
  } while (!words.done());
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"property set", set_properties},
    {"property unset", unset_properties},
    {"resource|stonith defaults", update_defaults},
    {"resource|stonith defaults update", update_defaults},
    {"resource|stonith defaults set create", create_defaults},
    {"resource|stonith defaults set update", update_defaults_set},
    {"resource|stonith defaults set remove|delete", remove_defaults_sets},
    {"resource|stonith op defaults", update_defaults},
    {"resource|stonith op defaults update", update_defaults},
    {"resource|stonith op defaults set create", create_defaults},
    {"resource|stonith op defaults set update", update_defaults_set},
    {"resource|stonith op defaults set remove|delete", remove_defaults_sets},
    {"node attribute|utilization", set_on_node},
    {"cluster setup", set_up},
    {"host|cluster auth", prepare_hosts},
    {"cluster enable|disable", prepare_hosts},
    {"cluster node add-remote", add_remote},
    {"cluster node add-guest", add_guest},
    {"stonith level add", add_level},
    {"stonith level remove|delete|clear", remove_levels},
    {"tag create", create_tag},
    {"tag update", update_tag},
    {"tag remove|delete", remove_tags},
    {"alert|acl", pass_over},
});

}  // namespace

std::span<const Verb> cluster_verbs() { return kVerbs; }

}  // namespace forebeat::shells::pcs
