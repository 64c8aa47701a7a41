#pragma once

#include <string>
#include <string_view>

#include "engine/analysis/check/suite.h"

namespace forebeat::service {

// Reads YAML or JSON. Whatever is unknown, missing or malformed is an error that has the line.
analysis::Suite read_suite_file(std::string_view bytes);

// YAML that reads back as the same suite.
std::string write_suite_file(const analysis::Suite& suite);

}  // namespace forebeat::service
