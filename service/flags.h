#pragma once

#include <variant>

#include "service/runtime/config.h"

namespace forebeat::service {

// Reads the command line, the environment and the files that they name. Returns an exit code
// instead if it has printed the help, the version or an error.
std::variant<ServerConfig, int> read_flags(int argc, const char* const* argv);

}  // namespace forebeat::service
