#include "clients/cli/simulate/profile.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <filesystem>

#include "clients/cli/simulate/files.h"
#include "clients/cli/simulate/sinks.h"
#include "engine/cib/reader.h"
#include "engine/simulate/report/text_report.h"
#include "engine/simulate/report/xml_report.h"

namespace forebeat::cli {
namespace {

std::vector<std::string> cibs_in(const std::string& folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || !name.ends_with(".xml") || !entry.is_regular_file()) continue;
    paths.push_back(concat({folder, "/", name}));
  }
  std::ranges::sort(paths);
  return paths;
}

std::string decimal_text(double number, int places) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), number, std::chars_format::fixed, places).ptr};
}

class Profiler {
 public:
  Profiler(const SimulateArguments& arguments, const Environment& environment,
           const simulate::JobSinks& sinks, simulate::Output& out)
      : job_(arguments.job), repeats_(arguments.repeats), sinks_(sinks), out_(out), xml_(out) {
    request_ = {.environment = environment,
                .datetime = job_.datetime,
                .execute = false,
                .parts = {.status = std::nullopt, .placements = false, .decisions = false}};
    request_.environment.secrets_may_be_masked = false;
    request_.environment.list_scores = job_.report.scores;
    request_.environment.list_utilization = job_.report.utilization;
  }

  void run(const std::vector<std::string>& paths) {
    if (is_xml()) simulate::open_result(job_.command_line, xml_);
    if (!paths.empty() && is_xml()) xml_.open("timings");
    if (!paths.empty() && is_text()) out_ << "Timings:\n";
    for (const std::string& path : paths) {
      if (const auto refusal = refusal_of([&] { time(path); })) {
        sinks_.complain(
            concat({simulate::complaint_text(refusal->diagnostic()), " (in ", path, ")"}));
      }
    }
    if (!paths.empty() && is_xml()) xml_.close();
    if (is_xml()) simulate::close_result(simulate::exit_code::kOk, {}, xml_);
  }

 private:
  bool is_xml() const { return job_.format == simulate::ReportFormat::kXml; }
  bool is_text() const { return job_.format == simulate::ReportFormat::kText; }

  void time(const std::string& path) {
    std::string bytes;
    try {
      bytes = read_file(path, ReadLimits().bytes);
    } catch (const std::system_error& error) {
      refuse_input("unreadable-file", {}, error.code().message());
    }
    const std::clock_t start = std::clock();
    const Cib cib = read_cib(bytes, {}, job_.release);
    for (int repeat = 0; repeat < repeats_; ++repeat) {
      write_remarks(simulate::simulate(cib.document, request_));
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (is_text())
      out_ << "  * Testing " << path << " ... " << decimal_text(seconds, 2) << " secs\n";
    if (is_xml()) {
      xml_.open("timing").set("file", path).set("duration", decimal_text(seconds, 6)).close();
    }
  }

  void write_remarks(const simulate::Simulation& simulation) {
    if (is_xml()) simulate::write_listing(simulation.outcome->listing, xml_);
    if (!is_text()) return;
    if (job_.datetime && !job_.report.quiet) simulate::write_date_line(simulation.time, out_);
    simulate::write_listing(simulation.outcome->listing, job_.report, out_);
  }

  const simulate::SimulateJob& job_;
  int repeats_;
  const simulate::JobSinks& sinks_;
  simulate::Output& out_;
  simulate::XmlOutput xml_;
  simulate::SimulationRequest request_;
};

}  // namespace

int run_profile(const SimulateArguments& arguments, const Environment& environment,
                const simulate::JobSinks& sinks) {
  std::vector<std::string> paths;
  try {
    paths = cibs_in(*arguments.profile_folder);
  } catch (const std::system_error& error) {
    return simulate::fail_simulate_job(
        {exit_code_for_path(error.code()),
         concat({"Could not list '", *arguments.profile_folder, "': ", error.code().message()})},
        arguments.job, sinks);
  }
  const std::optional<simulate::JobFailure> failure = sinks.save(
      simulate::Artifact::kReport,
      [&](simulate::Output& out) { Profiler(arguments, environment, sinks, out).run(paths); });
  return failure ? simulate::fail_simulate_job(*failure, {}, sinks) : simulate::exit_code::kOk;
}

}  // namespace forebeat::cli
