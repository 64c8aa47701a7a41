// Groups, clones and bundles.

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/shells/pcs/verbs.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::pcs {
namespace {

void add_to_group(Session& session, const Command& command, Words& words) {
  const std::string id = words.take_name("a group");
  std::vector<Item*> members;
  for (const std::string& member : words.take_names("a resource")) {
    members.push_back(&resource_named(session, member, {"primitive"}));
  }
  put_in_group(session, id, members, command.option("--before"), command.option("--after"));
}

void ungroup(Session& session, const Command& /*command*/, Words& words) {
  Draft& draft = session.draft;
  Item& group = resource_named(session, words.take_name("a group"), {"group"});
  std::vector<Item*> leaving = words.done() ? members_of(group) : std::vector<Item*>();
  while (!words.done()) leaving.push_back(&resource_named(session, words.take_name("a resource")));
  const bool dissolves = leaving.size() == members_of(group).size();
  if (dissolves && is_clone(*group.parent) && leaving.size() > 1) {
    session.refuse("a cloned group cannot lose all its resources at once; unclone it first");
  }
  // The last member of a cloned group takes its place in the clone.
  Item& destination =
      dissolves && is_clone(*group.parent) ? *group.parent : draft.section("resources");
  for (Item* member : leaving) {
    if (member->parent != &group) {
      session.refuse(concat({abridged(member->id()), " is not in ", abridged(group.id())}));
    }
    draft.move(*member, destination);
  }
  if (dissolves) delete_resource(draft, group);
}

void clone(Session& session, const Command& command, Words& words) {
  Item& resource = resource_named(session, words.take_name("a resource"), {"primitive", "group"});
  std::optional<std::string> id;
  if (!words.done() && !words.at_pair() && !words.at({"meta"})) id = words.take("");
  words.skip("meta");
  Item& parent = *resource.parent;
  if (outermost(resource).name != "group" && is_resource(parent)) {
    session.refuse(concat({abridged(resource.id()), " is already in a clone or bundle"}));
  }
  make_clone(session, resource, id, command.words[1].text == "promotable", words.take_pairs());
  if (parent.name == "group" && members_of(parent).empty()) delete_resource(session.draft, parent);
}

void unclone(Session& session, const Command& /*command*/, Words& words) {
  Item& resource = resource_named(session, words.take_name("a resource"));
  Item& clone = outermost(resource);
  if (!is_clone(clone)) session.refuse(concat({abridged(resource.id()), " is not cloned"}));
  if (resource.parent->name == "group" && members_of(*resource.parent).size() > 1) {
    return session.draft.move(resource, session.draft.section("resources"));
  }
  remove_references(session.draft, clone.id());
  unwrap(session.draft, clone);
}

// An empty value deletes.
void put_attributes(Draft& draft, Item& item, const Pairs& options) {
  for (const Pair& option : options) {
    if (option.value.empty()) {
      draft.unset(item, option.name);
    } else {
      draft.set(item, option.name, option.value, option.line);
    }
  }
}

Item& container_of(Session& session, const Item& bundle) {
  for (Item* child : bundle.children) {
    if (is_one_of(child->name, {"docker", "podman", "rkt"})) return *child;
  }
  session.refuse("the bundle has no container");
}

void edit_mappings(Session& session, Item& bundle, Words& words) {
  Draft& draft = session.draft;
  const std::string keyword = words.take("");
  const bool is_port = keyword == "port-map";
  Item& list = draft.child_of(bundle, is_port ? "network" : "storage");
  if (words.skip("remove") || words.skip("delete")) {
    for (const std::string& id :
         words.take_names("an id", {"container", "network", "port-map", "storage-map", "meta"})) {
      Item* const mapping = draft.find(id);
      if (mapping == nullptr || mapping->parent != &list) {
        session.refuse(concat({"the bundle has no ", keyword, " '", abridged(id), "'"}));
      }
      draft.remove(*mapping);
    }
    return;
  }
  words.skip("add");
  const Pairs options = words.take_pairs();
  const std::string_view ports =
      value_of(options, "port").value_or(value_of(options, "range").value_or(""));
  put_attributes(
      draft,
      draft.add_named(list, is_port ? "port-mapping" : "storage-mapping", value_of(options, "id"),
                      concat({bundle.id(), "-", keyword, is_port ? "-" : "", ports})),
      options);
}

void edit_bundle(Session& session, const Command& command, Item& bundle, Words& words) {
  Draft& draft = session.draft;
  while (!words.done()) {
    if (words.skip("container")) {
      put_attributes(draft, container_of(session, bundle), words.take_pairs());
    } else if (words.skip("network")) {
      put_attributes(draft, draft.child_of(bundle, "network"), words.take_pairs());
    } else if (words.at({"port-map", "storage-map"})) {
      edit_mappings(session, bundle, words);
    } else {
      words.expect("meta");
      put_in_first_set(draft, bundle, kMeta, words.take_pairs());
    }
  }
  if (command.has("--disabled"))
    put_in_first_set(draft, bundle, kMeta, {{"target-role", "Stopped"}});
}

void create_bundle(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  Item& bundle =
      draft.add_named(draft.section("resources"), "bundle", words.take_name("an id"), "");
  words.expect("container");
  if (!words.at({"docker", "podman", "rkt"})) words.refuse_expected("docker or podman");
  Item& container = draft.add(bundle, words.take(""));
  put_attributes(draft, container, words.take_pairs());
  edit_bundle(session, command, bundle, words);
}

void update_bundle(Session& session, const Command& command, Words& words) {
  Item& bundle = resource_named(session, words.take_name("a bundle"), {"bundle"});
  if (command.words[2].text == "reset") {
    const std::string engine = container_of(session, bundle).name;
    for (Item* part : bundle.each()) {
      if (!is_resource(*part)) session.draft.remove(*part);
    }
    session.draft.add(bundle, engine);
  }
  edit_bundle(session, command, bundle, words);
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"resource group add", add_to_group},
    {"resource group remove|delete", ungroup},
    {"resource ungroup", ungroup},
    {"resource clone|promotable", clone},
    {"resource unclone", unclone},
    {"resource bundle create", create_bundle},
    {"resource bundle update|reset", update_bundle},
});

// The member that others are to go before, or null for the end.
Item* successor_in(Session& session, const Item& group, MaybeText before, MaybeText after) {
  if (!before && !after) return nullptr;
  Item& neighbour = resource_named(session, before ? *before : *after);
  if (neighbour.parent != &group) {
    session.refuse(concat({abridged(neighbour.id()), " is not in ", abridged(group.id())}));
  }
  if (before) return &neighbour;
  const auto next = std::next(neighbour.place);
  return next == group.children.end() ? nullptr : *next;
}

}  // namespace

void put_in_group(Session& session, std::string_view id, std::span<Item* const> members,
                  MaybeText before, MaybeText after) {
  Draft& draft = session.draft;
  Item& group = draft.find(id) != nullptr
                    ? resource_named(session, id, {"group"})
                    : draft.add_named(draft.section("resources"), "group", id, "");
  for (Item* member : members) {
    Item& origin = *member->parent;
    if (is_resource(origin) && origin.name != "group") {
      session.refuse(
          concat({abridged(member->id()), " is in a clone or bundle, so it cannot join a group"}));
    }
    draft.move(*member, group, successor_in(session, group, before, after));
    if (after) after = member->id();
    if (origin.name != "group" || origin.child("primitive") != nullptr) continue;
    if (!draft.referrers(outermost(origin).id()).empty()) {
      session.refuse(
          concat({"this would leave ", abridged(origin.id()), " empty; ungroup it first"}));
    }
    delete_resource(draft, origin);
  }
}

Item& make_clone(Session& session, Item& resource, MaybeText id, bool promotable,
                 const Pairs& meta) {
  Item& clone = wrap(session, resource, "clone", id);
  if (promotable) put_in_first_set(session.draft, clone, kMeta, {{"promotable", "true"}});
  put_in_first_set(session.draft, clone, kMeta, meta);
  redirect_constraints(session.draft, resource.id(), clone.id());
  return clone;
}

std::span<const Verb> container_verbs() { return kVerbs; }

}  // namespace forebeat::shells::pcs
