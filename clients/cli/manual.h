#pragma once

#include <string>

namespace forebeat::cli {

// Writes forebeat.1 and forebeat-COMMAND.1 into the folder. Throws a Refusal.
void write_manual(const std::string& folder);

}  // namespace forebeat::cli
