#include "clients/cli/program.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "clients/cli/commands.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/help.h"
#include "clients/cli/parser.h"
#include "clients/cli/simulate/simulate.h"
#include "engine/base/version.h"
#include "engine/base/words.h"
#include "service/frame/errors.h"
#include "service/frame/json.h"
#include "service/methods/simulate.h"

namespace forebeat::cli {
namespace {

using Words = std::vector<std::string>;

// How many words the connection flag at `index` takes up. 0 if there is none.
std::size_t connection_words(const Words& words, std::size_t index) {
  for (const Flag& flag : connection_flags()) {
    const std::string name = concat({"--", flag.name});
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

int report_failure(std::string_view command, const absl::Status& status, bool as_json) {
  v1::ErrorResponse response;
  const v1::Error& error = *response.mutable_error() = service::to_error(status);
  complain(concat({"forebeat", command.empty() ? "" : " ", command, ": ",
                   located(error.message(), error.line())}));
  if (as_json) std::fputs(service::to_json(response).c_str(), stdout);
  return kNoAnswer;
}

const Command& find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  refuse_unknown("command", name, names);
}

// What has been learnt of a command line by the time that it fails.
struct Attempt {
  std::string_view command;
  bool wants_json = false;
};

int dispatch(Words words, Attempt& attempt) {
  const Words leading = take_connection_flags(words, /*only_leading=*/true);
  if (words.empty()) refuse_usage("name a command; see --help");
  if (words.size() == 2 && words.front() == "help") words = {words.back(), "--help"};
  const std::string name = words.front();
  if (is_one_of(name, {"help", "--help", "-h", "--version"})) {
    print(name == "--version" ? concat({"forebeat ", kVersion, "\n"}) : program_help());
    return kFine;
  }
  words.erase(words.begin());
  words.insert(words.begin(), leading.begin(), leading.end());
  if (name == "simulate") return run_simulate(name, std::move(words));

  const Command& command = find_command(name);
  attempt.command = command.name;
  const Invocation invocation = parse_command(command, words);
  if (invocation.has("help")) {
    print(command_help(command));
    return kFine;
  }
  attempt.wants_json = invocation.value("format").starts_with("json");
  return command.run(invocation);
}

}  // namespace

int run_program(Words words) {
  const std::string program = words.empty() ? "" : words.front();
  if (!words.empty()) words.erase(words.begin());
  if (std::filesystem::path(program).filename() == "crm_simulate") {
    return run_simulate(program, std::move(words));
  }
  Attempt attempt;
  int code = kNoAnswer;
  absl::Status failed;
  const absl::Status thrown = service::guarded([&] {
    try {
      code = dispatch(std::move(words), attempt);
    } catch (const CallFailure& failure) {
      failed = failure.status;
    }
  });
  const absl::Status& status = failed.ok() ? thrown : failed;
  return status.ok() ? code : report_failure(attempt.command, status, attempt.wants_json);
}

}  // namespace forebeat::cli
