#pragma once

// The language and commands of crmsh 4 and 5.

#include <span>
#include <string_view>
#include <vector>

#include "engine/shells/session.h"

namespace forebeat::shells::crm {

// Whether a line that begins with the word is one that `crm configure show` prints.
bool is_declaration(std::string_view word);
// Whether it is that, or any other line that crm reads from a file.
bool is_command(std::string_view word);
// "node standby node1" does, and "node node1" does not.
bool begins_with_level(std::span<const Word> words);

// From the arguments of crm in a shell. Throws a Refusal for an option that it does not know.
Command command_of(std::span<const Word> arguments, int line);
bool only_shows(const Command& command);

// A file may name a resource before it declares it. This puts each run of declarations in an order
// in which none does.
void order_for_loading(std::vector<Command>& commands);

std::span<const Verb> verbs();

}  // namespace forebeat::shells::crm
