#pragma once

// A report where a CIB is expected. The command line takes the CIB out before it asks, so that it
// sends no more than that; the service does the same for a client that sends the whole archive.

#include <string>
#include <string_view>
#include <vector>

#include "engine/archive/report.h"
#include "engine/base/diagnostics.h"
#include "engine/base/parallel_for.h"

namespace forebeat::service {

// As a request or the flags give them. What is empty was not given.
struct InputChoice {
  std::string input;  // A file's name or a time.
  std::string time_zone;
  bool wants_corosync = true;
};

struct TakenCib {
  std::string name;
  std::string bytes;     // As the file holds them.
  std::string corosync;  // Empty if the report has none that can be read.
  // A note that says which files were taken, and then any warnings.
  std::vector<Diagnostic> notes;
};

// Throws a Refusal.
TakenCib take_cib(const reports::Report& report, const InputChoice& choice,
                  const Executor& executor = run_serially);

// For a caller who has an `input`, and a CIB that is no report.
[[noreturn]] void refuse_input_without_report();

}  // namespace forebeat::service
