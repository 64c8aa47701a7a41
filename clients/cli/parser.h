#pragma once

// Both throw a Refusal that says what is wrong, with the nearest flag for an unknown one.

#include <span>
#include <string>
#include <vector>

#include "clients/cli/command.h"

namespace forebeat::cli {

Invocation parse_flags(std::span<const Flag> flags, std::vector<std::string> words);

// Also holds the operands to the command's, unless help is asked for.
Invocation parse_command(const Command& command, const std::vector<std::string>& words);

}  // namespace forebeat::cli
