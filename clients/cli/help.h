#pragma once

#include <string>
#include <string_view>

#include "clients/cli/command.h"

namespace forebeat::cli {

inline constexpr std::string_view kProgramSummary = "Predict what a Pacemaker cluster will do";
inline constexpr std::string_view kProgramDescription =
    "Each command reads a CIB, as from cibadmin --query or a pe-input file, and needs no cluster. "
    "A file named - is standard input. The work is done here unless --server names a forebeatd.";
inline constexpr std::string_view kProgramExitCodes =
    "0 for fine, 1 if the answer is no, 2 if there is no answer. simulate keeps crm_simulate's.";

std::string program_help();
std::string command_help(const Command& command);

// "forebeat explain CIB RESOURCE [FLAGS]".
std::string usage_of(const Command& command);
// "-h, --help", "--node NODE".
std::string spelling_of(const Flag& flag);

}  // namespace forebeat::cli
