// The levels `resource`, `node`, `maintenance` and `cluster`.

#include "engine/shells/steering.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/shells/crm/verbs.h"
#include "engine/shells/dialect.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::crm {
namespace {

using Kind = scenario::Change::Kind;

void remove_below(Draft& draft, const Item& resource, const Pair& pair) {
  for (Item* member : members_of(resource)) {
    for (Item* set : member->each(kMeta)) {
      const Item* const own = find_pair(draft, *set, pair.name);
      if (own != nullptr && (is_clone(resource) || own->attribute("value") != pair.value))
        put_pair(draft, *set, {pair.name, ""});
    }
    remove_below(draft, *member, pair);
  }
}

// crm_resource prefers the clone to what is directly in it, unless only that has the name.
Item& holder_of(Draft& draft, Item& resource, std::string_view name) {
  if (is_clone(*resource.parent) && !has_setting(draft, resource, kMeta, name))
    return *resource.parent;
  if (!is_clone(resource)) return resource;
  for (Item* member : members_of(resource)) {
    if (has_setting(draft, *member, kMeta, name)) return *member;
  }
  return resource;
}

void put_meta(Session& session, Item& resource, const Pair& pair) {
  put_in_named_set(session.draft, holder_of(session.draft, resource, pair.name), kMeta, pair);
}

// What is said of a cloned resource is said of its clone. Members' own values go, or they would
// win.
void set_deeply(Session& session, std::string_view id, const Pair& pair) {
  for (Item* named : resources_named(session, id)) {
    Item& resource = is_clone(*named->parent) ? *named->parent : *named;
    const auto has_own = [&](const Item* member) {
      return has_setting(session.draft, *member, kMeta, pair.name);
    };
    if (resource.name == "group" && std::ranges::any_of(members_of(resource), has_own)) {
      session.assume("members-overridden",
                     "crm asks whether to override what the members of % say themselves. The "
                     "answer is taken to be yes, as with --force. Without a terminal it is no.",
                     resource.id());
    }
    remove_below(session.draft, resource, pair);
    put_in_every_set(session.draft, resource, kMeta, pair);
  }
}

void start_or_stop(Session& session, const Command& command, Words& words) {
  for (const std::string& id : words.take_names("a resource")) {
    set_deeply(session, id,
               {"target-role", command.words[1].text == "start" ? "Started" : "Stopped"});
  }
}

void change_role(Session& session, const Command& command, Words& words) {
  const bool is_old = session.cluster != nullptr && dialect_of(session.cluster->cib).has_old_roles;
  const char* role = is_old ? "Slave" : "Unpromoted";
  if (command.words[1].text == "promote") role = is_old ? "Master" : "Promoted";
  put_meta(session, resource_named(session, words.take_name("a resource")), {"target-role", role});
}

void manage(Session& session, const Command& command, Words& words) {
  set_deeply(session, words.take_name("a resource"),
             {"is-managed", command.words[1].text == "manage" ? "true" : "false"});
}

void maintain_resource(Session& session, const Command& /*command*/, Words& words) {
  const std::string id = words.take_name("a resource");
  const bool ends = words.skip("off") || words.skip("false");
  if (!ends && !words.skip("on")) words.skip("true");
  set_deeply(session, id, {"maintenance", ends ? "false" : "true"});
}

// "maintenance on", of the cluster or of a resource.
void maintain(Session& session, const Command& command, Words& words) {
  const std::string value = command.words[1].text == "on" ? "true" : "false";
  if (words.done()) {
    put_everywhere(session.draft, session.draft.section("crm_config"), kProperties,
                   {"maintenance-mode", value});
  } else {
    put_meta(session, resource_named(session, words.take_name("a resource")),
             {"maintenance", value});
  }
}

// "set NAME VALUE" or "delete NAME".
Pair take_assignment(Words& words) {
  if (words.skip("delete")) return {words.take_name("a name"), ""};
  words.expect("set");
  std::string name = words.take_name("a name");
  return {std::move(name), words.take("a value")};
}

void set_on_resource(Session& session, const Command& command, Words& words) {
  Item& resource = resource_named(session, words.take_name("a resource"));
  const Pair pair = take_assignment(words);
  const std::string& what = command.words[1].text;
  if (what == "meta") return put_meta(session, resource, pair);
  put_in_named_set(session.draft, resource, what == "param" ? kParameters : kUtilization, pair);
}

void set_on_node(Session& session, const Command& command, Words& words) {
  Item& node = node_named(session, words.take_name("a node"));
  put_everywhere(session.draft, node,
                 command.words[1].text == "attribute" ? kParameters : kUtilization,
                 take_assignment(words));
}

bool is_lifetime(std::string_view word) {
  return word.size() > 2 && word.front() == 'P' && parse_interval(word).has_value();
}

// With force, a move also bans the resource from where it runs.
void relocate(Session& session, const Command& command, Words& words) {
  Relocation relocation{.resource = words.take_name("a resource")};
  if (!words.done() && !words.at({"force"}) && !is_lifetime(words.peek()))
    relocation.node = words.take_name("a node");
  if (!words.done() && !words.at({"force"})) relocation.lifetime = words.take_name("a lifetime");
  const bool forced = words.skip("force") || command.has("--force");
  if (command.words[1].text == "ban") {
    ban_resource(session, relocation);
    return;
  }
  if (!relocation.node && !forced) session.refuse("a move needs a node, or the word force");
  if (!move_resource(session, relocation).empty() && relocation.node && forced) {
    ban_if_running(session, {.resource = relocation.resource, .lifetime = relocation.lifetime});
  }
}

void clear(Session& session, const Command& /*command*/, Words& words) {
  clear_resource(session, {.resource = words.take_name("a resource")}, /*only_expired=*/false);
}

void cleanup(Session& session, const Command& command, Words& words) {
  const std::string resource =
      words.done() || words.at({"force"}) ? "" : words.take_name("a resource");
  const std::string node = words.done() || words.at({"force"}) ? "" : words.take_name("a node");
  clean_up(session,
           command.words[1].text == "cleanup" ? scenario::Change::Kind::kCleanup
                                              : scenario::Change::Kind::kRefresh,
           resource, node, words.skip("force") || command.has("--force"));
}

void restart(Session& session, const Command& /*command*/, Words& words) {
  restart_resource(session, words.take_name("a resource"), std::nullopt);
}

std::vector<std::string> take_crm_nodes(Session& session, Command command, Words& words) {
  if (words.skip("--all")) command.options["--all"];
  return take_nodes(session, command, words);
}

void switch_standby(Session& session, const Command& command, Words& words) {
  const bool begins = command.words[1].text == "standby";
  const std::vector<std::string> nodes = take_crm_nodes(session, command, words);
  const bool until_reboot = words.skip("reboot");
  words.skip("forever");
  for (const std::string& node : nodes) {
    const Pair standby{"standby", begins ? "on" : "off"};
    put_everywhere(session.draft, node_named(session, node), kParameters, standby);
    if (until_reboot)
      session.assume("standby-lasts", "The standby of % is taken to outlast a reboot.", node);
  }
}

void switch_maintenance(Session& session, const Command& command, Words& words) {
  for (const std::string& node : take_crm_nodes(session, command, words)) {
    put_everywhere(session.draft, node_named(session, node), kParameters,
                   {"maintenance", command.words[1].text == "ready" ? "off" : "true"});
  }
}

void start_or_stop_nodes(Session& session, const Command& command, Words& words) {
  Command with_options = command;
  if (words.skip("--all")) with_options.options["--all"];
  switch_nodes(session, with_options, words,
               command.words[1].text == "start" ? Kind::kNodeUp : Kind::kNodeShutdown);
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"resource start|stop", start_or_stop},
    {"resource promote|demote", change_role},
    {"resource manage|unmanage", manage},
    {"resource maintenance", maintain_resource},
    {"resource meta|param|utilization", set_on_resource},
    {"resource move|migrate|ban", relocate},
    {"resource clear|unmove|unmigrate|unban", clear},
    {"resource cleanup|refresh|reprobe", cleanup},
    {"resource restart", restart},
    {"node standby|online", switch_standby},
    {"node maintenance|ready", switch_maintenance},
    {"node attribute|utilization", set_on_node},
    {"maintenance on|off", maintain},
    {"cluster start|stop", start_or_stop_nodes},
});

}  // namespace

std::span<const Verb> steering_verbs() { return kVerbs; }

}  // namespace forebeat::shells::crm
