#pragma once

// Making, nesting and deleting resources. All may throw a Refusal.

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "engine/shells/session.h"

namespace forebeat::shells {

// `kinds` are element names. If there are none, any resource will do.
Item& resource_named(Session& session, std::string_view id,
                     std::initializer_list<std::string_view> kinds = {});
// The resource, or those of a tag.
std::vector<Item*> resources_named(Session& session, std::string_view id);
// The resources directly inside it.
std::vector<Item*> members_of(const Item& resource);
// The resource itself, if it is a primitive.
std::vector<Item*> primitives_of(Item& resource);
Item& outermost(Item& resource);
bool is_clone(const Item& item);
// Null if it is in no clone, directly or through a group.
Item* clone_around(const Item& resource);

// From "ocf:heartbeat:IPaddr2", "systemd:nginx" or "IPaddr2".
void set_agent(Session& session, Language language, Item& primitive, std::string_view agent);

// Options that <op> has no attribute for are the operation's parameters.
Item& add_operation(Session& session, Language language, Item& primitive, const Word& action,
                    const Pairs& options);

// Adds a clone, or what `kind` names, at the end and puts the resource in it.
Item& wrap(Session& session, Item& resource, std::string_view kind, MaybeText id);
// Puts the members at the top, and removes the empty shell. What refers to that is left dangling.
void unwrap(Draft& draft, Item& container);

// Makes the constraints that name one id name another.
void redirect_constraints(Draft& draft, std::string_view from, std::string_view to);
// Removes what names the id, and whatever that leaves empty.
void remove_references(Draft& draft, std::string_view id);
// Takes a member out of its set or tag, which goes too if it was the last.
void remove_member(Draft& draft, Item& reference);
// Removes it with all that it holds, all that refers to those, and a container left empty.
void delete_resource(Draft& draft, Item& resource);

}  // namespace forebeat::shells
