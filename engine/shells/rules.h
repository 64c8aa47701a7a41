#pragma once

#include "engine/shells/draft.h"
#include "engine/shells/language.h"

namespace forebeat::shells {

// Fills a <rule> with conditions joined by "and" and "or", and stops at the first word that can be
// no part of them. Parentheses must be words of their own.
void read_conditions(Draft& draft, Language language, Item& rule, Words& words);

}  // namespace forebeat::shells
