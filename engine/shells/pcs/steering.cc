// Starting, stopping, moving and cleaning up resources, and taking nodes out of service.

#include "engine/shells/steering.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "engine/shells/dialect.h"
#include "engine/shells/pcs/verbs.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::pcs {
namespace {

std::vector<Item*> take_resources(Session& session, Words& words) {
  std::vector<Item*> resources;
  for (const std::string& id : words.take_names("a resource")) {
    std::ranges::copy(resources_named(session, id), std::back_inserter(resources));
  }
  return resources;
}

void put_meta(Session& session, Item& resource, std::string name, std::string value) {
  if (!is_plain(session.draft, resource, kMeta, name)) {
    session.warn("overruled",
                 concat({"pcs changes only the first set of ", abridged(resource.id()),
                         ", and a rule, a template or another set may decide its ", name}));
  }
  put_in_first_set(session.draft, resource, kMeta, {{std::move(name), std::move(value)}});
}

// A clone or bundle goes with what is directly in it. A group does not.
void enable(Session& session, const Command& /*command*/, Words& words) {
  for (Item* resource : take_resources(session, words)) {
    std::vector<Item*> parts =
        resource->name == "group" ? std::vector<Item*>() : members_of(*resource);
    parts.push_back(resource);
    if (is_resource(*resource->parent) && resource->parent->name != "group")
      parts.push_back(resource->parent);
    for (Item* part : parts) put_meta(session, *part, "target-role", "");
  }
}

// pcs leaves the members' own values alone, and they beat the one that is inherited.
void warn_of_wilful_members(Session& session, const Item& resource) {
  for (const Item* member : members_of(resource)) {
    for (const Item* set : member->each(kMeta)) {
      const Item* const role = find_pair(session.draft, *set, "target-role");
      if (role == nullptr || equals_ignoring_case(role->attribute("value"), "Stopped")) continue;
      session.warn("overruled",
                   concat({abridged(member->id()), " is not disabled with ",
                           abridged(resource.id()), ", since it has a target-role of its own"}));
    }
    warn_of_wilful_members(session, *member);
  }
}

void disable(Session& session, const Command& command, Words& words) {
  for (Item* resource : take_resources(session, words)) {
    warn_of_wilful_members(session, *resource);
    put_meta(session, *resource, "target-role", "Stopped");
    if (!command.has("--safe") && command.words[1].text != "safe-disable") continue;
    session.assume("pcs-proceeds",
                   "pcs is taken to disable %, though it refuses if others are affected.",
                   resource->id());
  }
}

void switch_monitors(Draft& draft, const Item& primitive, bool enabled) {
  const Item* const operations = primitive.child("operations");
  if (operations == nullptr) return;
  for (Item* operation : operations->children) {
    if (operation->attribute("name") != "monitor") continue;
    if (enabled) {
      draft.unset(*operation, "enabled");
    } else {
      draft.set(*operation, "enabled", "false");
    }
  }
}

void unmanage(Session& session, const Command& command, Words& words) {
  for (Item* resource : take_resources(session, words)) {
    if (resource->name == "bundle") put_meta(session, *resource, "is-managed", "false");
    for (Item* primitive : primitives_of(*resource)) {
      put_meta(session, *primitive, "is-managed", "false");
      if (command.has("--monitor")) switch_monitors(session.draft, *primitive, false);
    }
  }
}

// It takes in all that holds the resource, and all that the resource holds.
void manage(Session& session, const Command& command, Words& words) {
  for (Item* resource : take_resources(session, words)) {
    for (Item* primitive : primitives_of(*resource)) {
      for (Item* part = primitive; is_resource(*part); part = part->parent) {
        put_meta(session, *part, "is-managed", "");
      }
      if (command.has("--monitor")) switch_monitors(session.draft, *primitive, true);
    }
    put_meta(session, *resource, "is-managed", "");
  }
}

Relocation take_relocation(const Command& command, Words& words) {
  Relocation relocation{.resource = words.take_name("a resource"),
                        .promoted = command.has("--promoted") || command.has("--master")};
  while (!words.done()) {
    const Pairs lifetime = words.take_pairs_named({"lifetime"});
    if (!lifetime.empty()) {
      relocation.lifetime = lifetime.back().value;
    } else if (!relocation.node) {
      relocation.node = words.take_name("a node");
    } else {
      words.finish();
    }
  }
  return relocation;
}

void move_with_constraint(Session& session, const Command& command, Words& words) {
  move_resource(session, take_relocation(command, words));
}

// From 0.11 on, pcs waits for the move and removes the constraint. It then takes neither -f nor a
// lifetime, so those show that 0.10 is meant.
void move(Session& session, const Command& command, Words& words) {
  const Relocation relocation = take_relocation(command, words);
  const bool may_clear = session.cluster != nullptr && !command.has("-f") && !relocation.lifetime;
  const bool clears =
      may_clear && (command.has("--autodelete") || !dialect_of(session.cluster->cib).has_old_pcs);
  const std::string id = move_resource(session, relocation);
  if (may_clear && !command.has("--autodelete")) {
    session.assume("pcs-move",
                   clears
                       ? "Going by the cluster's release, pcs is 0.11 or later, which removes the "
                         "constraint once % has moved."
                       : "Going by the cluster's release, pcs is 0.10, which leaves the "
                         "constraint that moves %.",
                   relocation.resource);
  }
  if (!clears) return;
  session.afterwards = [id](Session& later) {
    if (Item* constraint = later.draft.find(id)) later.draft.remove(*constraint);
  };
}

void ban(Session& session, const Command& command, Words& words) {
  ban_resource(session, take_relocation(command, words));
}

void clear(Session& session, const Command& command, Words& words) {
  clear_resource(session, take_relocation(command, words), command.has("--expired"));
}

void cleanup(Session& session, const Command& command, Words& words) {
  const std::string resource = words.done() || words.at_pair() ? "" : words.take("");
  const Pairs filters = words.take_pairs_named({"node", "operation", "interval"});
  if (value_of(filters, "operation")) {
    session.assume("cleanup-of-all",
                   "Cleaning up % is taken to forget the failures of every operation.",
                   resource.empty() ? "a resource" : resource);
  }
  clean_up(session,
           command.words[1].text == "cleanup" ? scenario::Change::Kind::kCleanup
                                              : scenario::Change::Kind::kRefresh,
           resource, value_of(filters, "node").value_or(""), command.has("--strict"));
}

void restart(Session& session, const Command& /*command*/, Words& words) {
  const std::string id = words.take_name("a resource");
  restart_resource(session, id,
                   words.done() ? std::nullopt : std::optional(words.take_name("a node")));
}

void switch_mode(Session& session, const Command& command, Words& words) {
  const std::string& verb = command.words[1].text;
  const bool ends = verb.starts_with("un");
  for (const std::string& node : take_nodes(session, command, words)) {
    put_in_first_set(session.draft, node_named(session, node), kParameters,
                     {{verb.substr(ends ? 2 : 0), ends ? "" : "on"}});
  }
}

void start_nodes(Session& session, const Command& command, Words& words) {
  switch_nodes(session, command, words, scenario::Change::Kind::kNodeUp);
}

void stop_nodes(Session& session, const Command& command, Words& words) {
  switch_nodes(session, command, words, scenario::Change::Kind::kNodeShutdown);
}

void wait(Session& session, const Command& /*command*/, Words& words) {
  words.take_rest();
  session.waits = true;
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"resource|stonith enable", enable},
    {"resource|stonith disable|safe-disable", disable},
    {"resource manage", manage},
    {"resource unmanage", unmanage},
    {"resource move", move},
    {"resource move-with-constraint", move_with_constraint},
    {"resource ban", ban},
    {"resource clear", clear},
    {"resource|stonith cleanup|refresh", cleanup},
    {"resource restart", restart},
    {"node|cluster standby|unstandby", switch_mode},
    {"node maintenance|unmaintenance", switch_mode},
    {"cluster start", start_nodes},
    {"cluster stop", stop_nodes},
    {"status wait", wait},
});

}  // namespace

std::span<const Verb> steering_verbs() { return kVerbs; }

}  // namespace forebeat::shells::pcs
