#pragma once

// The rows of pcs's table of commands, by subject.

#include <span>

#include "engine/shells/session.h"

namespace forebeat::shells::pcs {

std::span<const Verb> resource_verbs();
std::span<const Verb> container_verbs();
std::span<const Verb> steering_verbs();
std::span<const Verb> constraint_verbs();
std::span<const Verb> cluster_verbs();

// Adds the primitives to the group, which is made if need be. One neighbour at most may be given.
void put_in_group(Session& session, std::string_view id, std::span<Item* const> members,
                  MaybeText before, MaybeText after);
// Moves the resource's constraints to the clone.
Item& make_clone(Session& session, Item& resource, MaybeText id, bool promotable,
                 const Pairs& meta);
// Reads the rest of the words, which a shell may or may not have split.
void read_rule(Session& session, Item& rule, Words& words);

}  // namespace forebeat::shells::pcs
