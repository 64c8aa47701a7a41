#pragma once

#include <span>
#include <string_view>

#include "clients/cli/command.h"

namespace forebeat::cli {

// In the order in which to present them.
inline constexpr std::string_view kProgramSummary = "Predict what a Pacemaker cluster will do";
inline constexpr std::string_view kProgramDescription =
    "Each command reads a CIB, as from cibadmin --query or a pe-input file, and needs no cluster. "
    "A file named - is standard input. The work is done here unless --server names a forebeatd.";
inline constexpr std::string_view kProgramExitCodes =
    "0 for fine, 1 if the answer is no, 2 if there is no answer. simulate keeps crm_simulate's.";

std::span<const Command> commands();

}  // namespace forebeat::cli
