// Primitives, templates, groups, clones and bundles.

#include "engine/shells/resources.h"

#include <array>

#include "engine/shells/crm/verbs.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::crm {
namespace {

void read_description(Session& session, Item& owner, Words& words) {
  session.draft.set_all(owner, words.take_pairs_named({"description"}));
}

// Says whether there was one.
bool read_some_set(Session& session, Item& owner, Words& words) {
  read_description(session, owner, words);
  if (!words.at({"params", "meta", "utilization"})) return false;
  const std::string keyword = words.take("");
  read_set(session, owner,
           keyword == "params" ? kParameters
           : keyword == "meta" ? kMeta
                               : kUtilization,
           words);
  return true;
}

void read_operation(Session& session, Item& primitive, Words& words) {
  const int line = words.line();
  const Word action{words.take_name("an operation"), line};
  const Pairs options = words.take_pairs();
  if (action.text == "monitor" && !value_of(options, "interval")) {
    session.assume("default-operations",
                   "A monitor of % has no interval. It is taken to be 60 seconds.", primitive.id());
  }
  Item& operation = add_operation(session, Language::kCrm, primitive, action, options);
  while (words.at({"op_params", "op_meta"})) {
    read_set(session, operation, words.take("") == "op_meta" ? kMeta : kParameters, words);
  }
}

void read_operations_id(Session& session, Item& primitive, Words& words) {
  for (const Pair& option : words.take_pairs_named({"$id", "$id-ref"})) {
    const Item* const other = session.draft.find(option.value);
    const Item* const list = other != nullptr ? other->child("operations") : nullptr;
    session.draft.set(session.draft.child_of(primitive, "operations"), option.name.substr(1),
                      list != nullptr ? list->id() : option.value);
  }
}

void declare_primitive(Session& session, const Command& command, Words& words) {
  const bool is_template = command.words[1].text == "rsc_template";
  Declaration declaration(session, command, "resources", is_template ? "template" : "primitive",
                          words.take_name("an id"));
  Item& primitive = declaration.item();
  const std::string agent = words.take_name("an agent");
  if (agent.starts_with('@')) {
    session.draft.set(primitive, "template", agent.substr(1));
  } else {
    set_agent(session, Language::kCrm, primitive, agent);
  }
  read_description(session, primitive, words);
  if (words.at_pair() || words.peek().starts_with('@'))
    read_set(session, primitive, kParameters, words);
  while (!words.done()) {
    if (words.skip("op")) {
      read_operation(session, primitive, words);
    } else if (words.skip("operations")) {
      read_operations_id(session, primitive, words);
    } else if (!read_some_set(session, primitive, words) && !words.done()) {
      words.refuse_expected("params, meta, utilization or op");
    }
  }
  declaration.finish();
  if (!command.loaded) {
    session.assume("default-operations",
                   "Some releases of crm give % the operations that the agent's metadata advises. "
                   "Only those in the command are taken.",
                   primitive.id());
  }
}

// A new container takes over the constraints of its only member.
void take_in(Session& session, Declaration& container, const std::vector<std::string>& ids) {
  for (const std::string& id : ids) {
    Item& member = container.item().name == "clone" || container.item().name == "master"
                       ? resource_named(session, id, {"primitive", "group"})
                       : resource_named(session, id, {"primitive"});
    if (is_resource(*member.parent) && member.parent->batch == session.draft.batch()) {
      session.refuse(concat({abridged(id), " is already in ", abridged(member.parent->id())}));
    }
    session.draft.move(member, container.item());
    if (container.is_new()) redirect_constraints(session.draft, id, container.item().id());
  }
}

void declare_group(Session& session, const Command& command, Words& words) {
  Declaration group(session, command, "resources", "group", words.take_name("an id"));
  take_in(session, group, words.take_names("a resource", {"meta", "params"}));
  while (read_some_set(session, group.item(), words)) {
  }
  group.finish();
}

void declare_clone(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  const bool is_master = command.words[1].text != "clone";
  Declaration clone(session, command, "resources", "clone", words.take_name("an id"));
  take_in(session, clone, {words.take_name("a resource")});
  while (read_some_set(session, clone.item(), words)) {
  }
  if (is_master) put_in_first_set(draft, clone.item(), kMeta, {{"promotable", "true"}});
  if (!command.loaded && !has_setting(draft, clone.item(), kMeta, "interleave")) {
    put_in_first_set(draft, clone.item(), kMeta, {{"interleave", "true"}});
    session.assume(
        "clone-defaults",
        "crm is taken to give % interleave=true, as it does from 4.5 on, and not to find "
        "in the agent's metadata that it is promotable.",
        clone.item().id());
  }
  clone.finish();
}

void read_mapping(Draft& draft, Item& bundle, Words& words) {
  const int line = words.line();
  const std::string kind = words.take("");
  const Pairs options = words.take_pairs();
  Item& list = draft.child_of(bundle, kind == "port-mapping" ? "network" : "storage");
  draft.set_all(
      draft.add_named(list, kind, value_of(options, "id"), concat({bundle.id(), "-", kind}), line),
      options);
}

void declare_bundle(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  Declaration declaration(session, command, "resources", "bundle", words.take_name("an id"));
  Item& bundle = declaration.item();
  while (!words.done()) {
    if (words.at({"docker", "podman", "rkt", "network", "storage"})) {
      Item& part = draft.child_of(bundle, words.take(""));
      draft.set_all(part, words.take_pairs());
    } else if (words.at({"port-mapping", "storage-mapping"})) {
      read_mapping(draft, bundle, words);
    } else if (words.skip("primitive")) {
      take_in(session, declaration, {words.take_name("a resource")});
    } else if (!read_some_set(session, bundle, words) && !words.done()) {
      words.refuse_expected("docker, podman, network, storage, meta or primitive");
    }
  }
  declaration.finish();
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"configure primitive|rsc_template", declare_primitive},
    {"configure group", declare_group},
    {"configure clone|ms|master", declare_clone},
    {"configure bundle", declare_bundle},
});

}  // namespace

std::span<const Verb> resource_verbs() { return kVerbs; }

}  // namespace forebeat::shells::crm
