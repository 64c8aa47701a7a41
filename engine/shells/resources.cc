#include "engine/shells/resources.h"

#include <algorithm>

#include "engine/base/suggestion.h"
#include "engine/base/words.h"
#include "engine/shells/settings.h"

namespace forebeat::shells {
namespace {

void collect_ids(const Item& parent, std::vector<std::string_view>& ids) {
  for (const Item* member : members_of(parent)) {
    ids.push_back(member->id());
    collect_ids(*member, ids);
  }
}

// Each tool looks through the agents that are installed.
std::string_view likely_provider(Language language, std::string_view type) {
  // Old clusters have ocf:heartbeat:drbd, which crm prints so.
  if (type == "drbd" && language == Language::kPcs) return "linbit";
  const bool is_pacemakers =
      type.starts_with("Health") ||
      is_one_of(type, {"attribute", "controld", "ifspeed", "ping", "remote"});
  return is_pacemakers ? "pacemaker" : "heartbeat";
}

void set_bare_agent(Session& session, Language language, Item& primitive, std::string_view type) {
  const std::string_view provider = likely_provider(language, type);
  // crm leaves out ocf:heartbeat whenever it prints, so there it is no guess.
  if (language == Language::kPcs || provider != "heartbeat") {
    session.assume("agent-guessed", "An agent that is named by its type alone is taken to be %.",
                   concat({"ocf:", provider, ":", type}));
  }
  session.draft.set_all(
      primitive,
      {{"class", "ocf"}, {"provider", std::string(provider)}, {"type", std::string(type)}});
}

bool is_operation_attribute(std::string_view name) {
  return is_one_of(name, {"interval", "timeout", "role", "on-fail", "start-delay", "description",
                          "interval-origin", "enabled", "record-pending"});
}

void remove_device(Draft& draft, std::string_view id) {
  Item* const topology = draft.root().child("fencing-topology");
  if (topology == nullptr) return;
  draft.budget().charge(topology->children.size());
  for (Item* level : topology->each()) {
    std::string others;
    for (const std::string_view device :
         split_text(level->attribute("devices").value_or(""), ",")) {
      if (device != id) others += concat({others.empty() ? "" : ",", device});
    }
    if (others.empty()) {
      draft.remove(*level);
    } else {
      draft.set(*level, "devices", others);
    }
  }
}

void remove_references_within(Draft& draft, const Item& resource) {
  remove_references(draft, resource.id());
  if (resource.attribute("class") == "stonith") remove_device(draft, resource.id());
  for (const Item* member : members_of(resource)) remove_references_within(draft, *member);
}

}  // namespace

Item& resource_named(Session& session, std::string_view id,
                     std::initializer_list<std::string_view> kinds) {
  Item* const found = session.draft.find(id);
  if (found == nullptr || !is_resource(*found)) {
    std::vector<std::string_view> known;
    collect_ids(session.draft.section("resources"), known);
    session.refuse(concat({"there is no resource '", abridged(id), "'", did_you_mean(id, known)}),
                   "unknown-resource");
  }
  if (kinds.size() > 0 && !is_one_of(found->name, kinds)) {
    session.refuse(concat({abridged(id), " is a ", found->name, ", and not a ", *kinds.begin()}));
  }
  return *found;
}

std::vector<Item*> resources_named(Session& session, std::string_view id) {
  const Item* const tag = session.draft.find(id);
  if (tag == nullptr || tag->name != "tag") return {&resource_named(session, id)};
  std::vector<Item*> resources;
  for (const Item* member : tag->children)
    resources.push_back(&resource_named(session, member->id()));
  return resources;
}

std::vector<Item*> members_of(const Item& resource) {
  std::vector<Item*> members = resource.each();
  std::erase_if(members, [](const Item* child) { return !is_resource(*child); });
  return members;
}

std::vector<Item*> primitives_of(Item& resource) {
  if (resource.name == "primitive") return {&resource};
  std::vector<Item*> primitives;
  for (Item* member : members_of(resource)) {
    std::ranges::copy(primitives_of(*member), std::back_inserter(primitives));
  }
  return primitives;
}

Item& outermost(Item& resource) {
  return is_resource(*resource.parent) ? outermost(*resource.parent) : resource;
}

bool is_clone(const Item& item) { return item.name == "clone" || item.name == "master"; }

Item* clone_around(const Item& resource) {
  Item* const parent = resource.parent->name == "group" ? resource.parent->parent : resource.parent;
  return is_clone(*parent) ? parent : nullptr;
}

void set_agent(Session& session, Language language, Item& primitive, std::string_view agent) {
  const std::size_t colon = agent.find(':');
  if (colon == std::string_view::npos) return set_bare_agent(session, language, primitive, agent);
  const std::string standard(agent.substr(0, colon));
  // Pacemaker 2.0 prints "ocf::heartbeat:IPaddr2", and people copy it.
  std::string_view type = agent.substr(std::min(agent.find_first_not_of(':', colon), agent.size()));
  session.draft.set_all(primitive, {{"class", standard}});
  if (standard == "ocf") {
    const std::size_t second = type.find(':');
    if (second == std::string_view::npos) return set_bare_agent(session, language, primitive, type);
    session.draft.set_all(primitive, {{"provider", std::string(type.substr(0, second))}});
    type.remove_prefix(second + 1);
  }
  if (type.empty()) session.refuse("the agent has no type");
  session.draft.set_all(primitive, {{"type", std::string(type)}});
}

Item& add_operation(Session& session, Language language, Item& primitive, const Word& action,
                    const Pairs& options) {
  Draft& draft = session.draft;
  const std::string_view interval =
      value_of(options, "interval").value_or(action.text == "monitor" ? "60s" : "0s");
  const std::string stem = concat({primitive.id(), "-", action.text,
                                   language == Language::kPcs ? "-interval-" : "-", interval});
  MaybeText id = value_of(options, "id");
  if (!id) id = value_of(options, "$id");
  Item& operation =
      draft.add_named(draft.child_of(primitive, "operations"), "op", id, stem, action.line);
  draft.set_all(operation, {{"name", action.text}, {"interval", std::string(interval)}});
  for (const Pair& option : options) {
    if (is_one_of(option.name, {"id", "$id", "name"})) continue;
    if (option.name == "role") {
      draft.set_all(operation, {{"role", role_text(option.value)}});
    } else if (is_operation_attribute(option.name)) {
      if (!option.value.empty()) draft.set_all(operation, {option});
    } else {
      put_in_first_set(draft, operation, kParameters, {option});
    }
  }
  return operation;
}

Item& wrap(Session& session, Item& resource, std::string_view kind, MaybeText id) {
  Draft& draft = session.draft;
  Item& clone =
      draft.add_named(draft.section("resources"), kind, id, concat({resource.id(), "-clone"}));
  // History and constraints know it by this id.
  clone.id_is_made = false;
  draft.move(resource, clone);
  return clone;
}

void unwrap(Draft& draft, Item& container) {
  for (Item* member : members_of(container)) draft.move(*member, draft.section("resources"));
  draft.remove(container);
}

void redirect_constraints(Draft& draft, std::string_view from, std::string_view to) {
  for (Item* referrer : draft.referrers(from)) {
    if (referrer->name == "obj_ref") continue;
    for (const Pair& attribute : Pairs(referrer->attributes)) {
      if (attribute.value == from && attribute.name != "rsc-pattern" &&
          is_reference(*referrer, attribute.name)) {
        draft.set(*referrer, attribute.name, to);
      }
    }
  }
}

void remove_references(Draft& draft, std::string_view id) {
  draft.budget().check_stack();
  for (Item* referrer : draft.referrers(id)) {
    if (!is_constraint(*referrer)) {
      remove_member(draft, *referrer);
    } else if (!referrer->attribute("rsc-pattern")) {
      draft.remove(*referrer);
    }
  }
}

void remove_member(Draft& draft, Item& reference) {
  Item& list = *reference.parent;
  draft.remove(reference);
  if (list.removed || !list.children.empty()) return;
  draft.remove(list);
  if (list.name == "tag") return remove_references(draft, list.id());
  if (is_constraint(*list.parent) && list.parent->child("resource_set") == nullptr) {
    draft.remove(*list.parent);
  }
}

void delete_resource(Draft& draft, Item& resource) {
  if (resource.removed) return;
  Item& parent = *resource.parent;
  remove_references_within(draft, resource);
  draft.remove(resource);
  if (is_resource(parent) && parent.name != "bundle" && members_of(parent).empty()) {
    delete_resource(draft, parent);
  }
}

}  // namespace forebeat::shells
