#pragma once

#include "clients/cli/simulate/flags.h"

namespace forebeat::cli {

// Times the scheduling of each CIB in the --profile folder, and returns the exit code.
int run_profile(const SimulateArguments& arguments, const Environment& environment,
                const simulate::JobSinks& sinks);

}  // namespace forebeat::cli
