#include "clients/cli/simulate/simulate.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "clients/cli/reports/reports.h"
#include "clients/cli/simulate/files.h"
#include "clients/cli/simulate/profile.h"
#include "clients/cli/simulate/sinks.h"
#include "engine/base/version.h"
#include "service/reports/taken_cib.h"

namespace forebeat::cli {
namespace {

int local_utc_offset(EpochSeconds time) {
  const std::time_t seconds = time;
  std::tm fields{};
  return localtime_r(&seconds, &fields) != nullptr ? static_cast<int>(fields.tm_gmtoff) : 0;
}

Environment local_environment() {
  const EpochSeconds now = std::time(nullptr);
  return {.wall_clock = {now, local_utc_offset(now)}};
}

// Fills in the paths that the flags leave open.
std::optional<simulate::JobFailure> choose_input(SimulateArguments& arguments,
                                                 const char* cib_file) {
  const bool interactive = !arguments.input && isatty(STDIN_FILENO) != 0;
  if (cib_file != nullptr &&
      (arguments.live || interactive || (!arguments.input && arguments.in_place))) {
    arguments.input = cib_file;
  } else if (arguments.live) {
    return simulate::JobFailure{
        simulate::exit_code::kNotConnected,
        "Forebeat does not connect to a cluster. Instead of --live-check, pipe the "
        "CIB in: cibadmin --query | forebeat simulate --xml-pipe ..."};
  } else if (interactive) {
    return simulate::JobFailure{simulate::exit_code::kUsage,
                                "No CIB was given; use --xml-file FILE or --xml-pipe"};
  }
  if (!arguments.in_place) return std::nullopt;
  arguments.output = arguments.input.value_or("-");
  if (arguments.output != "-") return std::nullopt;
  return simulate::JobFailure{simulate::exit_code::kUsage,
                              "--in-place needs a file; use --xml-file FILE"};
}

// As in crm_simulate, standard input comes before $CIB_file.
std::string read_input(SimulateArguments& arguments, const char* cib_file) {
  const std::size_t limit = ReadLimits().bytes;
  if (arguments.input) return read_file(*arguments.input, limit);
  std::string piped = read_file("-", limit);
  if (!piped.empty() || cib_file == nullptr) return piped;
  arguments.input = cib_file;
  return read_file(cib_file, limit);
}

// Of a report, the CIB that --input picks. Throws a Refusal or a std::system_error.
std::string read_cib_bytes(SimulateArguments& arguments, const char* cib_file,
                           const simulate::JobSinks& sinks) {
  const bool is_on_disk = arguments.input && is_report_path(*arguments.input);
  std::string bytes = is_on_disk ? "" : read_input(arguments, cib_file);
  if (!is_on_disk && !reports::is_archive(bytes)) {
    if (!arguments.report_input.empty()) service::refuse_input_without_report();
    return bytes;
  }
  if (arguments.in_place) refuse_input("usage", {}, "--in-place would overwrite the report");
  reports::Report report = is_on_disk ? read_report({&*arguments.input, 1}) : reports::Report();
  if (!is_on_disk) report.add_bytes("the archive", "", bytes);
  service::TakenCib taken =
      service::take_cib(report, {.input = arguments.report_input, .wants_corosync = false});
  for (const Diagnostic& note : taken.notes) sinks.complain(simulate::complaint_text(note));
  return std::move(taken.bytes);
}

int run_here(std::string cib, const simulate::SimulateJob& job, const Environment& environment,
             simulate::JobSinks sinks) {
  sinks.finished = [](int code) { std::exit(code); };
  return simulate::run_simulate_job(std::move(cib), job, environment, sinks);
}

}  // namespace

int simulate_main(int argc, char** argv, const SimulateBackend& remote) {
  SimulateArguments arguments = parse_simulate_arguments(argc, argv);
  arguments.job.report.utc_offset = local_utc_offset;
  const simulate::JobSinks sinks = file_sinks(arguments);
  const auto fail = [&](const simulate::JobFailure& failure) {
    return simulate::fail_simulate_job(failure, arguments.job, sinks);
  };
  if (arguments.failure) return fail(*arguments.failure);
  if (arguments.help || arguments.version) {
    const std::string version = concat({"Forebeat ", kVersion, ", answering as Pacemaker 3.0.1\n"});
    std::fputs((arguments.help ? simulate_usage() : version).c_str(), stdout);
    return simulate::exit_code::kOk;
  }
  for (const std::string& word : arguments.ignored_words) {
    sinks.complain(
        simulate::complaint_text({.severity = Severity::kWarning,
                                  .message = "ignoring '" + word + "'; name a CIB with -x FILE"}));
  }
  if (arguments.profile_folder) return run_profile(arguments, local_environment(), sinks);

  const char* const cib_file = std::getenv("CIB_file");
  if (const auto failure = choose_input(arguments, cib_file)) return fail(*failure);
  std::string cib;
  try {
    cib = read_cib_bytes(arguments, cib_file, sinks);
  } catch (const Refusal& refusal) {
    return fail({simulate::exit_code::kBadInput, refusal.what()});
  } catch (const std::system_error& error) {
    return fail({simulate::exit_code::kBadInput,
                 concat({"cannot read the CIB: ", arguments.input.value_or("-"), ": ",
                         error.code().message()})});
  }
  if (remote) return remote(std::move(cib), arguments.job, local_environment(), sinks);
  return run_here(std::move(cib), arguments.job, local_environment(), sinks);
}

}  // namespace forebeat::cli
