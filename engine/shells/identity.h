#pragma once

// Text seldom gives the ids of sets, pairs, operations and rules, and each tool has its own way to
// spell a default. A new version of an element takes both from the old, so that what is the same is
// not taken for a change.

#include "engine/shells/draft.h"

namespace forebeat::shells {

// Whether its id is how people and other elements refer to it.
bool is_known_by_id(const Item& item);

// `old` may be of another draft, or removed. Ids that the text gave, or that are in use, stay.
void adopt_ids(Draft& draft, Item& fresh, const Item& old);

}  // namespace forebeat::shells
