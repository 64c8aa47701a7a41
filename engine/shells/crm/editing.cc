// The commands of `crm configure` that change what is already declared.

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/base/words.h"
#include "engine/shells/crm/verbs.h"
#include "engine/shells/resources.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::crm {
namespace {

Item& element_named(Session& session, std::string_view id) {
  Item* found = session.draft.find(id);
  if (found == nullptr) found = session.draft.find_node(id);
  return found != nullptr ? *found : resource_named(session, id);
}

// The members of a group or clone stay, and its constraints pass to the first of them.
void delete_element(Session& session, Item& element) {
  Draft& draft = session.draft;
  if (element.name == "primitive" || element.name == "bundle")
    return delete_resource(draft, element);
  const std::vector<Item*> members = members_of(element);
  Item& parent = *element.parent;
  if (!members.empty()) redirect_constraints(draft, element.id(), members.front()->id());
  if (element.name != "node") remove_references(draft, element.id());
  unwrap(draft, element);
  if (!is_clone(parent) || members.empty()) return;
  redirect_constraints(draft, parent.id(), members.front()->id());
  delete_resource(draft, parent);
}

void delete_elements(Session& session, const Command& /*command*/, Words& words) {
  words.skip("--force");
  std::vector<Item*> doomed;
  for (const std::string& id : words.take_names("an id")) {
    Item& element = element_named(session, id);
    doomed.push_back(&element);
  }
  for (Item* element : doomed) {
    if (!element->removed) delete_element(session, *element);
  }
}

void rename(Session& session, const Command& /*command*/, Words& words) {
  Draft& draft = session.draft;
  const std::string from = words.take_name("an id");
  const std::string to = words.take_name("an id");
  Item& element = element_named(session, from);
  draft.remove(draft.add_named(*element.parent, element.name, to, ""));  // Checks the id.
  draft.set(element, "id", to);
  redirect_constraints(draft, from, to);  // crm leaves tags with the old id.
}

void modify_group(Session& session, const Command& /*command*/, Words& words) {
  Item& group = resource_named(session, words.take_name("a group"), {"group"});
  const bool adds = words.skip("add");
  if (!adds) words.expect("remove");
  Item& member = resource_named(session, words.take_name("a resource"), {"primitive"});
  Item& top = session.draft.section("resources");
  if (member.parent != (adds ? &top : &group)) {
    session.refuse(concat({abridged(member.id()),
                           adds ? " is already in a group or clone" : " is not in the group"}));
  }
  session.draft.move(member, adds ? group : top);
  if (!adds || !words.at({"before", "after"})) return;
  const bool follows = words.take("") == "after";
  Item& neighbour = resource_named(session, words.take_name("a resource"));
  if (neighbour.parent != &group || &neighbour == &member) {
    session.refuse(concat({abridged(neighbour.id()), " is not in the group"}));
  }
  session.draft.move(member, group, follows ? *std::next(neighbour.place) : &neighbour);
}

// "monitor db:Promoted 10s:20s".
void add_monitor(Session& session, const Command& command, Words& words) {
  const std::string subject = words.take_name("a resource");
  const std::string times = words.take_name("an interval");
  const auto [id, role] = split_once(subject, ':');
  const auto [interval, timeout] = split_once(times, ':');
  Pairs options{{"interval", std::string(interval)},
                {"timeout", std::string(timeout.value_or(""))}};
  if (role) options.push_back({"role", std::string(*role)});
  add_operation(session, Language::kCrm, resource_named(session, id, {"primitive"}),
                {"monitor", command.line}, options);
}

// "db.monitor.timeout" or "db.monitor.10s.timeout".
void set_in_operation(Session& session, const Item& owner, std::span<const std::string_view> path,
                      const std::string& value) {
  const Item* const list = owner.child("operations");
  std::vector<Item*> found = list != nullptr ? list->each("op") : std::vector<Item*>();
  std::erase_if(found, [&](const Item* each) {
    return each->attribute("name") != path[1] ||
           (path.size() > 3 &&
            parse_interval(each->attribute("interval")) != parse_interval(path[2]));
  });
  if (found.size() != 1) session.refuse("the path must lead to exactly one operation");
  session.draft.set(*found.front(), path.back(), value);
}

void set_by_path(Session& session, const Command& /*command*/, Words& words) {
  const std::string text = words.take_name("a path such as vip.ip");
  const std::string value = words.take("a value");
  const std::vector<std::string_view> path = split_text(text, ".");
  if (path.size() < 2) session.refuse("expected a path such as vip.ip");
  Item& owner = element_named(session, path.front());
  if (path.size() > 2) return set_in_operation(session, owner, path, value);
  const Pair pair{std::string(path.back()), value};
  if (find_pair(session.draft, owner, pair.name) != nullptr)
    return put_pair(session.draft, owner, pair);
  for (const std::string_view kind : {kParameters, kMeta, kUtilization}) {
    if (has_setting(session.draft, owner, kind, pair.name))
      return put_everywhere(session.draft, owner, kind, pair);
  }
  session.refuse(concat({abridged(owner.id()), " has no ", abridged(pair.name), " to set"}));
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"configure delete", delete_elements},
    {"configure rename", rename},
    {"configure modgroup", modify_group},
    {"configure monitor", add_monitor},
    {"configure set", set_by_path},
});

}  // namespace

std::span<const Verb> editing_verbs() { return kVerbs; }

}  // namespace forebeat::shells::crm
