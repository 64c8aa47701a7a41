#pragma once

#include <string>
#include <vector>

namespace forebeat::cli {

// The text of the agent model in a file, or of each .yaml and .yml file in a folder, in byte order.
// Throws a Refusal that names the file and the line if one is faulty.
std::vector<std::string> read_agent_models(const std::string& path);

}  // namespace forebeat::cli
