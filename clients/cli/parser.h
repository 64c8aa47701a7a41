#pragma once

// Declares the table of commands to CLI11, which parses the command line and writes the help. What
// is wrong throws a Refusal, with the nearest name for an unknown one.

#include <span>
#include <string>
#include <vector>

#include "clients/cli/command.h"

namespace forebeat::cli {

struct CommandLine {
  const Command* command = nullptr;
  Invocation invocation;
  // If not empty, the help or the version that was asked for, and all that there is to do.
  std::string reply;
};

// The words follow the program's name. `line.command` is set as soon as it is known.
void parse_command_line(std::vector<std::string> words, CommandLine& line);

// Words that are all flags.
Invocation parse_flags(std::span<const Flag> flags, std::vector<std::string> words);

}  // namespace forebeat::cli
