#pragma once

#include <functional>
#include <string>

#include "engine/simulate/job/job.h"

namespace forebeat::cli {

// Carries a job out, as run_simulate_job does, and returns the exit code.
using SimulateBackend = std::function<int(std::string cib, const simulate::SimulateJob&,
                                          const Environment&, const simulate::JobSinks&)>;

// `forebeat simulate`. The first word is the program's name. Without a backend the job runs here,
// and the process exits as soon as it has answered, since freeing a large run takes a while.
int simulate_main(int argc, char** argv, const SimulateBackend& remote = {});

}  // namespace forebeat::cli
