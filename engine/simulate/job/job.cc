#include "engine/simulate/job/job.h"

#include <array>
#include <utility>

#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/shells/configuration.h"
#include "engine/simulate/report/dot.h"
#include "engine/simulate/report/graph_xml.h"
#include "engine/simulate/report/text_report.h"
#include "engine/simulate/report/xml_report.h"

namespace forebeat::simulate {
namespace {

constexpr std::string_view kProgram = "crm_simulate: ";

// A message gets the line in front unless it names one itself.
std::string located_message(const Diagnostic& diagnostic) {
  const std::string line = "line " + std::to_string(diagnostic.line);
  if (diagnostic.line == 0 || diagnostic.message.find(line) != std::string::npos) {
    return diagnostic.message;
  }
  return concat({line, ": ", diagnostic.message});
}

JobFailure unreadable(const Refusal& refusal) {
  const Diagnostic& diagnostic = refusal.diagnostic();
  if (is_schema_code(diagnostic.code)) {
    return {exit_code::kBadConfiguration, located_message(diagnostic)};
  }
  return {exit_code::kBadInput, "cannot read the CIB: " + located_message(diagnostic)};
}

JobFailure refused(const Refusal& refusal) {
  const Diagnostic& diagnostic = refusal.diagnostic();
  int code = exit_code::kBadConfiguration;
  if (diagnostic.code == "unknown-node") code = exit_code::kNoSuchObject;
  if (diagnostic.code == "invalid-event") code = exit_code::kUsage;
  if (diagnostic.code == "duplicate-node-state") code = exit_code::kDuplicateState;
  if (refusal.is_interruption()) code = exit_code::kTimeout;
  return {code, located_message(diagnostic)};
}

// Whether crm_simulate reports this problem too, so that it belongs in the XML report.
bool is_simulator_error(const Diagnostic& diagnostic) {
  return diagnostic.code == "invalid-operation" || diagnostic.code == "unknown-event-resource" ||
         diagnostic.code == "unusable-agent";
}

SimulationRequest request_for(const SimulateJob& job, const Environment& environment) {
  const bool prints_all =
      job.format == ReportFormat::kXml || (job.format == ReportFormat::kText && !job.report.quiet);
  SimulationRequest request{.environment = environment,
                            .datetime = job.datetime,
                            .events = job.events,
                            .op_fail = job.op_fail,
                            .schedule = job.run || job.save_graph || job.save_dot,
                            .execute = job.execute,
                            .parts = {.status = std::nullopt,
                                      .placements = false,
                                      .decisions = prints_all,
                                      .graph = job.save_graph,
                                      .parameters = job.save_graph},
                            .keep_scheduled_cib = job.save_input,
                            .keep_resulting_cib = job.save_output};
  request.environment.list_scores = job.report.scores;
  request.environment.list_utilization = job.report.utilization;
  if (prints_all) request.parts.status = StatusOptions{job.node_attributes, job.failures};
  if (job.save_dot) {
    using Drawing = OutcomeOptions::Drawing;
    request.parts.diagram = job.all_actions ? Drawing::kAllActions : Drawing::kRelevantActions;
  }
  return request;
}

class JobRunner {
 public:
  JobRunner(const SimulateJob& job, const JobSinks& sinks) : job_(job), sinks_(sinks) {}

  int run(std::string bytes, const Environment& environment, const ReadLimits& limits) {
    std::optional<Cib> cib;
    std::optional<Simulation> simulation;
    try {
      cib = shells::read_cib_or_text(std::exchange(bytes, {}), limits, job_.release);
      complain(cib->diagnostics);
      complain(cib->assumptions);
      simulation = simulate(cib->document, request_for(job_, environment));
    } catch (const Refusal& refusal) {
      return give_up(cib ? refused(refusal) : unreadable(refusal));
    }
    complain(simulation->diagnostics);

    if (!save_files(*simulation)) {
      simulation->outcome.reset();
      simulation->execution.reset();
    } else if (simulation->execution &&
               simulation->execution->end == execution::TransitionEnd::kStuck) {
      report_error(
          "the transition cannot complete: actions wait for each other, or for one that is not in "
          "the graph");
      exit_code_ = exit_code::kInvalidTransition;
    }
    return finish(&*simulation);
  }

  int give_up(const JobFailure& failure) {
    fail(failure);
    return finish(nullptr);
  }

 private:
  void fail(const JobFailure& failure) {
    sinks_.complain(concat({kProgram, failure.message}));
    exit_code_ = failure.exit_code;
  }

  void report_error(const std::string& message) {
    if (job_.format == ReportFormat::kXml) {
      errors_.push_back(message);
    } else {
      sinks_.complain(message);
    }
  }

  void complain(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
      if (is_simulator_error(diagnostic)) {
        report_error(diagnostic.message);
      } else {
        sinks_.complain(complaint_text(diagnostic));
      }
    }
  }

  bool save(Artifact artifact, const std::function<void(Output&)>& write) {
    const std::optional<JobFailure> failure = sinks_.save(artifact, write);
    if (failure) fail(*failure);
    return !failure;
  }

  bool save_files(const Simulation& simulation) {
    const auto input = [&](Output& out) { out << to_xml(*simulation.scheduled_cib); };
    const auto output = [&](Output& out) { out << to_xml(*simulation.resulting_cib); };
    const auto graph = [&](Output& out) { write_graph_xml(simulation.outcome->graph, out); };
    const auto dot = [&](Output& out) {
      write_dot(simulation.outcome->diagram, out, job_.action_ids);
    };
    return (!job_.save_input || save(Artifact::kInput, input)) &&
           (!job_.save_graph || save(Artifact::kGraph, graph)) &&
           (!job_.save_dot || save(Artifact::kDot, dot)) &&
           (!job_.save_output || save(Artifact::kOutput, output));
  }

  int finish(const Simulation* simulation) {
    if (job_.format == ReportFormat::kXml) {
      save(Artifact::kReport, [&](Output& out) {
        XmlOutput xml(out);
        open_result(job_.command_line, xml);
        if (simulation != nullptr) write_xml_report(*simulation, job_.report, xml);
        close_result(exit_code_, errors_, xml);
      });
    } else if (job_.format == ReportFormat::kText && simulation != nullptr) {
      save(Artifact::kReport,
           [&](Output& out) { write_text_report(*simulation, job_.report, out); });
    }
    if (sinks_.finished) sinks_.finished(exit_code_);
    return exit_code_;
  }

  const SimulateJob& job_;
  const JobSinks& sinks_;
  std::vector<std::string> errors_;
  int exit_code_ = exit_code::kOk;
};

}  // namespace

int run_simulate_job(std::string cib, const SimulateJob& job, const Environment& environment,
                     const JobSinks& sinks, const ReadLimits& limits) {
  return JobRunner(job, sinks).run(std::move(cib), environment, limits);
}

int fail_simulate_job(const JobFailure& failure, const SimulateJob& job, const JobSinks& sinks) {
  return JobRunner(job, sinks).give_up(failure);
}

std::string complaint_text(const Diagnostic& diagnostic) {
  constexpr std::array<std::string_view, 3> kSeverities = {"note: ", "warning: ", "error: "};
  return concat({kProgram, kSeverities[static_cast<std::size_t>(diagnostic.severity)],
                 located_message(diagnostic)});
}

}  // namespace forebeat::simulate
