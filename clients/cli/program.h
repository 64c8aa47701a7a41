#pragma once

#include <string>
#include <vector>

namespace forebeat::cli {

// Carries out a command line, whose first word is the program's name, and returns the exit code.
int run_program(std::vector<std::string> words);

}  // namespace forebeat::cli
