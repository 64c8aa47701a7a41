#pragma once

#include <system_error>

#include "clients/cli/simulate/flags.h"

namespace forebeat::cli {

// Sends a job's artifacts to the files named, and its complaints to standard error. The arguments
// must outlive the result.
simulate::JobSinks file_sinks(const SimulateArguments& arguments);

// What crm_simulate exits with when it cannot use a path.
int exit_code_for_path(const std::error_code& error);

}  // namespace forebeat::cli
