#include "clients/cli/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/parser.h"
#include "clients/cli/simulate/simulate.h"
#include "service/frame/errors.h"
#include "service/frame/json.h"
#include "service/methods/simulate.h"

namespace forebeat::cli {
namespace {

using Words = std::vector<std::string>;

// How many words the connection flag at `index` takes up. 0 if there is none.
std::size_t connection_words(const Words& words, std::size_t index) {
  for (const Flag& flag : connection_flags()) {
    const std::string name = "--" + flag.name;
    if (words[index].starts_with(name + "=")) return 1;
    if (words[index] == name) return flag.value.empty() || index + 1 == words.size() ? 1 : 2;
  }
  return 0;
}

// Removes the connection flags from `words`: all of them, or only those before any other word.
Words take_connection_flags(Words& words, bool only_leading) {
  Words taken;
  for (std::size_t index = 0; index < words.size() && words[index] != "--";) {
    const auto first = words.begin() + static_cast<std::ptrdiff_t>(index);
    const auto last = first + static_cast<std::ptrdiff_t>(connection_words(words, index));
    if (first == last && only_leading) break;
    index += first == last ? 1 : 0;
    taken.insert(taken.end(), first, last);
    words.erase(first, last);
  }
  return taken;
}

int simulate_through(const Words& flags, std::string cib, const simulate::SimulateJob& job,
                     const simulate::JobSinks& sinks) {
  v1::SimulateRequest request = service::to_proto(job);
  request.set_cib_bytes(std::move(cib));
  try {
    const Connection connection(parse_flags(connection_flags(), flags));
    return service::deliver(connection.ask<v1::SimulateResponse>("Simulate", request), sinks);
  } catch (const Refusal& refusal) {
    return simulate::fail_simulate_job({simulate::exit_code::kUsage, refusal.what()}, job, sinks);
  } catch (const CallFailure& failure) {
    const bool late = absl::IsDeadlineExceeded(failure.status);
    return simulate::fail_simulate_job(
        {late ? simulate::exit_code::kTimeout : simulate::exit_code::kNotConnected,
         service::Style().plain(service::diagnostic_of(failure.status).message)},
        job, sinks);
  }
}

// It keeps crm_simulate's own flags and exit codes, and touches nothing that is slow to start.
int run_simulate(const std::string& name, Words words) {
  const Words connection = take_connection_flags(words, /*only_leading=*/false);
  words.insert(words.begin(), name);
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  SimulateBackend backend;
  if (!connection.empty() || Connection::is_set_in_environment()) {
    backend = [&](std::string cib, const simulate::SimulateJob& job, const Environment&,
                  const simulate::JobSinks& sinks) {
      return simulate_through(connection, std::move(cib), job, sinks);
    };
  }
  return simulate_main(static_cast<int>(words.size()), argv.data(), backend);
}

int report_failure(const CommandLine& line, const absl::Status& status) {
  v1::ErrorResponse response;
  const v1::Error& error = *response.mutable_error() = service::to_error(status);
  const std::string who =
      line.command != nullptr ? fmt::format("forebeat {}", line.command->name) : "forebeat";
  complain(fmt::format("{}: {}", who, located(error.message(), error.line())));
  if (line.invocation.value("format").starts_with("json"))
    std::fputs(service::to_json(response).c_str(), stdout);
  return kNoAnswer;
}

int dispatch(Words words, CommandLine& line) {
  // Connection flags may stand before the command, and "help" in place of --help.
  const Words leading = take_connection_flags(words, /*only_leading=*/true);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (!words.empty()) words.insert(words.begin() + 1, leading.begin(), leading.end());
  if (!words.empty() && words.front() == "simulate") {
    return run_simulate(words.front(), {words.begin() + 1, words.end()});
  }
  parse_command_line(std::move(words), line);
  if (line.reply.empty()) return line.command->run(line.invocation);
  print(line.reply);
  return kFine;
}

}  // namespace

int run_program(Words words) {
  const std::string program = words.empty() ? "" : words.front();
  if (!words.empty()) words.erase(words.begin());
  if (std::filesystem::path(program).filename() == "crm_simulate") {
    return run_simulate(program, std::move(words));
  }
  CommandLine line;
  int code = kNoAnswer;
  absl::Status failed;
  const absl::Status thrown = service::guarded([&] {
    try {
      code = dispatch(std::move(words), line);
    } catch (const CallFailure& failure) {
      failed = failure.status;
    }
  });
  const absl::Status& status = failed.ok() ? thrown : failed;
  return status.ok() ? code : report_failure(line, status);
}

}  // namespace forebeat::cli
