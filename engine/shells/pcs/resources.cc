// Primitives and their operations.

#include "engine/shells/resources.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/shells/pcs/verbs.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::pcs {
namespace {

struct Operation {
  Word action;
  Pairs options;
};

// What follows the agent in `create`, or the id in `update`.
struct Parts {
  Pairs parameters;
  std::vector<Operation> operations;
  Pairs meta;
  std::optional<std::string> clone;  // "clone" or "promotable".
  std::optional<std::string> clone_id;
  Pairs clone_meta;
  std::optional<std::string> group;
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::optional<std::string> bundle;
};

bool at_keyword(const Words& words) {
  return words.at({"op", "meta", "clone", "promotable", "group", "bundle"});
}

void append(Pairs& pairs, const Pairs& more) {
  pairs.insert(pairs.end(), more.begin(), more.end());
}

Operation take_operation(Words& words) {
  const int line = words.line();
  Word action{words.take_name("an operation"), line};
  return {std::move(action), words.take_pairs()};
}

// Without --future, "meta" is the primitive's even after "clone".
bool take_placing(const Command& command, Words& words, Parts& parts) {
  if (words.at({"clone", "promotable"})) {
    parts.clone = words.take("");
    if (!words.done() && !words.at_pair() && !at_keyword(words)) parts.clone_id = words.take("");
    if (command.has("--future")) words.skip("meta");
    parts.clone_meta = words.take_pairs();
  } else if (words.skip("group")) {
    parts.group = words.take_name("a group");
    if (words.skip("before")) parts.before = words.take_name("a resource");
    if (words.skip("after")) parts.after = words.take_name("a resource");
  } else if (words.skip("bundle")) {
    parts.bundle = words.take_name("a bundle");
  } else {
    return false;
  }
  return true;
}

Parts take_parts(const Command& command, Words& words, bool may_place) {
  Parts parts{.parameters = words.take_pairs()};
  while (!words.done()) {
    if (words.skip("op")) {
      while (!words.done() && !at_keyword(words)) parts.operations.push_back(take_operation(words));
    } else if (words.skip("meta")) {
      append(parts.meta, words.take_pairs());
    } else if (!may_place || !take_placing(command, words, parts)) {
      words.refuse_expected("NAME=VALUE, op or meta");
    }
  }
  if (command.has("--group")) parts.group = command.option("--group");
  if (command.has("--before")) parts.before = command.option("--before");
  if (command.has("--after")) parts.after = command.option("--after");
  return parts;
}

void add_default_operations(Session& session, const Command& command, Item& primitive,
                            const Parts& parts) {
  const bool has_monitor = std::ranges::any_of(
      parts.operations, [](const Operation& each) { return each.action.text == "monitor"; });
  if (!command.has("--no-default-ops") && primitive.attribute("class") != "stonith") {
    session.assume("default-operations",
                   "pcs gives % the timeouts that the agent's metadata advises. Operations that "
                   "the commands do not list are taken to have the cluster's default.",
                   primitive.id());
  }
  if (has_monitor) return;
  session.assume("default-operations",
                 "pcs gives % the monitors that the agent's metadata advises. They are taken to "
                 "run about every 60 seconds.",
                 primitive.id());
  const Word monitor{"monitor", command.line};
  add_operation(session, Language::kPcs, primitive, monitor, {});
  if (parts.clone == "promotable") {
    add_operation(session, Language::kPcs, primitive, monitor,
                  {{"interval", "59s"}, {"role", "Promoted"}});
  }
}

// Returns the resource that --disabled stops.
Item& place(Session& session, Item& primitive, const Parts& parts) {
  if (parts.clone.has_value() + parts.group.has_value() + parts.bundle.has_value() > 1) {
    session.refuse("a resource can be made in only one of a clone, a group and a bundle");
  }
  if (parts.clone) {
    return make_clone(session, primitive, parts.clone_id, parts.clone == "promotable",
                      parts.clone_meta);
  }
  if (parts.group)
    put_in_group(session, *parts.group, std::array{&primitive}, parts.before, parts.after);
  if (parts.bundle)
    session.draft.move(primitive, resource_named(session, *parts.bundle, {"bundle"}));
  return primitive;
}

void create(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  Item& primitive =
      draft.add_named(draft.section("resources"), "primitive", words.take_name("an id"), "");
  const std::string agent = words.take_name("an agent");
  const bool lacks_class =
      command.words.front().text == "stonith" && !agent.starts_with("stonith:");
  set_agent(session, Language::kPcs, primitive, lacks_class ? "stonith:" + agent : agent);
  const Parts parts = take_parts(command, words, /*may_place=*/true);
  put_in_first_set(draft, primitive, kParameters, parts.parameters);
  put_in_first_set(draft, primitive, kMeta, parts.meta);
  for (const auto& [action, options] : parts.operations) {
    add_operation(session, Language::kPcs, primitive, action, options);
  }
  add_default_operations(session, command, primitive, parts);
  Item& whole = place(session, primitive, parts);
  if (command.has("--disabled"))
    put_in_first_set(draft, whole, kMeta, {{"target-role", "Stopped"}});
}

std::vector<Item*> operations_named(const Item& primitive, std::string_view action) {
  const Item* const list = primitive.child("operations");
  std::vector<Item*> found = list != nullptr ? list->each("op") : std::vector<Item*>();
  std::erase_if(found, [&](const Item* each) { return each->attribute("name") != action; });
  return found;
}

// The first of that name and role loses all its options, even the interval.
void replace_operation(Session& session, Item& primitive, const Operation& operation) {
  const MaybeText role = value_of(operation.options, "role");
  const std::vector<Item*> candidates = operations_named(primitive, operation.action.text);
  const auto old = std::ranges::find_if(candidates, [&](const Item* each) {
    const MaybeText own = each->attribute("role");
    return own && role ? is_promoted_role(own) == is_promoted_role(role) &&
                             (own == "Stopped") == (role == "Stopped") &&
                             (own == "Started") == (role == "Started")
                       : own == role;
  });
  Item* successor = nullptr;
  if (old != candidates.end()) {
    const auto next = std::next((*old)->place);
    if (next != (*old)->parent->children.end()) successor = *next;
    session.draft.remove(**old);
  }
  Item& added =
      add_operation(session, Language::kPcs, primitive, operation.action, operation.options);
  session.draft.move(added, *added.parent, successor);
}

void update(Session& session, const Command& command, Words& words) {
  Item& resource =
      resource_named(session, words.take_name("a resource"), {"primitive", "clone", "master"});
  const Parts parts = take_parts(command, words, /*may_place=*/false);
  if (is_clone(resource) && !parts.operations.empty()) session.refuse("a clone has no operations");
  put_in_first_set(session.draft, resource, is_clone(resource) ? kMeta : kParameters,
                   parts.parameters);
  put_in_first_set(session.draft, resource, kMeta, parts.meta);
  for (const Operation& operation : parts.operations)
    replace_operation(session, resource, operation);
}

void set_meta(Session& session, const Command& /*command*/, Words& words) {
  Item& resource = resource_named(session, words.take_name("a resource"));
  put_in_first_set(session.draft, resource, kMeta, words.take_pairs());
}

void set_utilization(Session& session, const Command& /*command*/, Words& words) {
  Item& resource = resource_named(session, words.take_name("a resource"), {"primitive"});
  put_in_first_set(session.draft, resource, kUtilization, words.take_pairs());
}

void describe(Session& session, const Command& /*command*/, Words& words) {
  const std::string id = words.take_name("an id");
  Item* const found = session.draft.find(id);
  Item& element = found != nullptr ? *found : resource_named(session, id);
  if (!words.done()) session.draft.set(element, "description", words.take(""));
}

void add_op(Session& session, const Command& /*command*/, Words& words) {
  Item& primitive = resource_named(session, words.take_name("a resource"), {"primitive"});
  const Operation operation = take_operation(words);
  add_operation(session, Language::kPcs, primitive, operation.action, operation.options);
}

// With options, they must be all that the operation has.
void remove_op(Session& session, const Command& /*command*/, Words& words) {
  const std::string id = words.take_name("a resource or an operation's id");
  std::vector<Item*> found;
  if (!words.done()) {
    const Item& primitive = resource_named(session, id, {"primitive"});
    const Operation wanted = take_operation(words);
    found = operations_named(primitive, wanted.action.text);
    std::erase_if(found, [&](const Item* each) {
      return !wanted.options.empty() && std::ranges::any_of(each->attributes, [&](const Pair& own) {
        return own.name != "id" && own.name != "name" &&
               value_of(wanted.options, own.name) != own.value;
      });
    });
  } else if (Item* named = session.draft.find(id); named != nullptr && named->name == "op") {
    found = {named};
  }
  if (found.empty()) session.refuse("no operation has that id, or exactly those options");
  for (Item* operation : found) session.draft.remove(*operation);
}

void delete_all(Session& session, const std::vector<std::string>& ids) {
  std::vector<Item*> doomed;
  for (const std::string& id : ids) {
    Item& resource = resource_named(session, id);
    doomed.push_back(&resource);
  }
  for (Item* resource : doomed) delete_resource(session.draft, *resource);
}

// On a running cluster pcs first stops it, and with it all that its constraints still tie to it.
void remove(Session& session, const Command& command, Words& words) {
  const std::vector<std::string> ids = words.take_names("a resource");
  if (session.cluster == nullptr || command.has("-f") || command.has("--no-stop") ||
      (command.has("--force") && !command.has("--future"))) {
    return delete_all(session, ids);
  }
  for (const std::string& id : ids) {
    put_in_first_set(session.draft, resource_named(session, id), kMeta,
                     {{"target-role", "Stopped"}});
  }
  session.afterwards = [ids](Session& later) { delete_all(later, ids); };
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"resource|stonith create", create},
    {"resource|stonith update", update},
    {"resource|stonith meta", set_meta},
    {"resource utilization", set_utilization},
    {"resource|stonith description", describe},
    {"cib element description", describe},
    {"resource|stonith op add", add_op},
    {"resource|stonith op remove|delete", remove_op},
    {"resource|stonith remove|delete", remove},
});

}  // namespace

std::span<const Verb> resource_verbs() { return kVerbs; }

}  // namespace forebeat::shells::pcs
