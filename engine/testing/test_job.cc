#include "engine/testing/test_job.h"

#include <array>
#include <sstream>

namespace forebeat {

std::string JobResult::section(std::string_view heading) const {
  std::istringstream lines(report);
  std::string found;
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(' ')) {
      if (inside) found += line + "\n";
    } else if (line.ends_with(':')) {
      inside = line == concat({heading, ":"});
    }
  }
  return found;
}

JobResult run_job(std::string cib, const simulate::SimulateJob& job) {
  JobResult result;
  const auto save = [&](simulate::Artifact artifact,
                        const std::function<void(simulate::Output&)>& write) {
    const std::array texts = {&result.input, &result.graph, &result.dot, &result.output,
                              &result.report};
    *texts[static_cast<std::size_t>(artifact)] = simulate::to_text(write);
    return std::optional<simulate::JobFailure>();
  };
  const auto complain = [&](std::string_view line) { result.complaints += concat({line, "\n"}); };
  result.exit_code = simulate::run_simulate_job(std::move(cib), job,
                                                {.wall_clock = {TestCib::kNow}}, {save, complain});
  return result;
}

std::string lines_with(std::string_view text, std::string_view part) {
  std::istringstream lines{std::string(text)};
  std::string found;
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, part)) found += line.substr(line.find_first_not_of(" *")) + "\n";
  }
  return found;
}

}  // namespace forebeat
