#pragma once

#include <span>

#include "clients/cli/command.h"

namespace forebeat::cli {

// In the order in which to present them.
std::span<const Command> commands();

}  // namespace forebeat::cli
