#pragma once

// One call of crm_simulate, apart from its flags and files, so that it can run anywhere.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/release.h"
#include "engine/cib/read_limits.h"
#include "engine/model/environment.h"
#include "engine/simulate/events.h"
#include "engine/simulate/report/output.h"
#include "engine/simulate/report/report_options.h"

namespace forebeat::simulate {

// crm_simulate's exit codes.
namespace exit_code {
inline constexpr int kOk = 0;
inline constexpr int kInvalidTransition = 1;
inline constexpr int kNoPermission = 4;
inline constexpr int kUsage = 64;
inline constexpr int kBadInput = 65;
inline constexpr int kDuplicateState = 70;
inline constexpr int kCannotWrite = 74;
inline constexpr int kBadConfiguration = 78;
inline constexpr int kNotConnected = 102;
inline constexpr int kNoSuchObject = 105;
inline constexpr int kTimeout = 124;
}  // namespace exit_code

enum class ReportFormat : std::uint8_t { kText, kXml, kNone };

struct SimulateJob {
  Events events;
  std::vector<std::string> op_fail;
  std::optional<std::string> datetime;
  ReleaseChoice release = Release();
  bool run = false;
  bool execute = false;  // Implies `run`.

  ReportFormat format = ReportFormat::kText;
  ReportOptions report;
  bool node_attributes = false;
  bool failures = false;
  std::string command_line;  // Echoed in the XML report.

  bool save_input = false;
  bool save_output = false;
  bool save_graph = false;  // This and the next imply `run`.
  bool save_dot = false;
  bool all_actions = false;  // In the dot file.
  bool action_ids = false;   // Likewise.
};

enum class Artifact : std::uint8_t { kInput, kGraph, kDot, kOutput, kReport };

struct JobFailure {
  int exit_code = exit_code::kBadInput;
  std::string message;
};

struct JobSinks {
  // Stores what `write` produces. It is called at most once for each artifact, in their order.
  std::function<std::optional<JobFailure>(Artifact, const std::function<void(Output&)>& write)>
      save;
  // Takes a line for standard error, without its end.
  std::function<void(std::string_view)> complain;
  // Optional: told the exit code before the run's memory is freed, which a program can skip.
  std::function<void(int)> finished;
};

// Returns the exit code. `cib` is freed as soon as it has been read. The job overrides the
// environment's effective time and what it lists.
int run_simulate_job(std::string cib, const SimulateJob& job, const Environment& environment,
                     const JobSinks& sinks, const ReadLimits& limits = {});

// Reports a job that could not start, as run_simulate_job would, and returns the exit code.
int fail_simulate_job(const JobFailure& failure, const SimulateJob& job, const JobSinks& sinks);

// "crm_simulate: warning: line 12: ..."
std::string complaint_text(const Diagnostic& diagnostic);

}  // namespace forebeat::simulate
