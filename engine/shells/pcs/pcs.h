#pragma once

// The commands of pcs 0.10 to 0.12.

#include <span>

#include "engine/shells/session.h"

namespace forebeat::shells::pcs {

// Takes the options out of the arguments. Throws a Refusal for one that it does not know.
Command command_of(std::span<const Word> arguments, int line);
bool only_shows(const Command& command);
std::span<const Verb> verbs();

}  // namespace forebeat::shells::pcs
