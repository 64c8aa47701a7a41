#include <glob.h>

#include <filesystem>
#include <memory>
#include <set>
#include <span>

#include "clients/cli/analyses.h"
#include "clients/cli/cib_operand.h"
#include "clients/cli/cluster_flags.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/progress.h"
#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "service/files/suite_file.h"
#include "service/frame/json.h"
#include "service/frame/utf8.h"
#include "service/render/check_reports.h"

namespace forebeat::cli {
namespace {

namespace fs = std::filesystem;

// A path in a suite is always a file, never standard input.
std::string beside(const fs::path& folder, const std::string& path) {
  const std::string joined = (folder / path).string();
  return joined == "-" ? "./-" : joined;
}

// The files that a pattern matches, in byte order. With none, the pattern, so that it is missed.
std::vector<std::string> expand(const fs::path& folder, const std::string& pattern) {
  const std::string literal = beside(folder, pattern);
  std::error_code ignored;
  if (fs::exists(literal, ignored)) return {literal};
  std::string escaped_folder;
  for (const char letter : folder.string()) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) escaped_folder += '\\';
    escaped_folder += letter;
  }
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  if (glob(beside(escaped_folder, pattern).c_str(), 0, nullptr, &found) != 0) return {literal};
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

void add_cib(const Invocation& invocation, const std::string& path, v1::CheckRequest& request) {
  v1::NamedCib& cib = *request.add_cibs();
  cib.set_name(service::as_utf8(path));
  try {
    set_cib(invocation, path, cib);
  } catch (const Refusal& refusal) {
    cib.set_unreadable(service::as_utf8(refusal.what()));
  }
}

// The flags overrule the suite's own paths.
void add_files(const Invocation& invocation, const analysis::Suite& suite,
               v1::CheckRequest& request) {
  const fs::path folder = fs::path(invocation.operands.front()).parent_path();
  std::vector<std::string> paths = invocation.values("cib");
  if (paths.empty()) {
    for (const analysis::Mention& pattern : suite.cibs) {
      for (std::string& path : expand(folder, pattern.text)) paths.push_back(std::move(path));
    }
  }
  if (paths.empty()) refuse_usage("the suite has no 'cib'; add one, or give --cib FILE");
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (seen.insert(path).second) add_cib(invocation, path, request);
  }
  if (!invocation.has("agents")) {
    for (const analysis::Mention& path : suite.agents) {
      for (const std::string& model : read_agent_models(beside(folder, path.text)))
        request.add_agents(model);
    }
  }
  if (suite.corosync && !invocation.has("corosync")) {
    request.set_corosync(service::as_utf8(read_input(beside(folder, suite.corosync->text))));
  }
  if (invocation.has("proposed")) {
    request.set_proposed_bytes(read_input(invocation.value("proposed")));
  } else if (suite.proposed) {
    request.set_proposed_bytes(read_input(beside(folder, suite.proposed->text)));
  }
}

int print_starting_suite(const Invocation& invocation, const Connection& connection,
                         v1::CheckRequest request) {
  for (const std::string_view flag : {"cib", "proposed", "junit", "markdown"}) {
    if (invocation.has(flag)) refuse_usage(concat({"--", flag, " does not go with --init"}));
  }
  const std::string& path = invocation.operands.front();
  request.set_init(true);
  v1::NamedCib& cib = *request.add_cibs();
  if (path != "-") cib.set_name(service::as_utf8(path));
  set_cib(invocation, path, cib);
  auto response = connection.ask<v1::CheckResponse>("Check", request);
  if (invocation.has("corosync")) {
    analysis::Suite suite = service::read_suite_file(response.starting_suite());
    suite.corosync = analysis::Mention{service::as_utf8(invocation.value("corosync"))};
    response.set_starting_suite(service::write_suite_file(suite));
  }
  const std::string format = invocation.value("format");
  print(format.starts_with("json") ? service::to_json(response, format == "json")
                                   : response.starting_suite());
  return kFine;
}

v1::CheckResponse ask_with_progress(const Connection& connection, const v1::CheckRequest& request,
                                    bool streams) {
  Progress progress(streams ? "" : "checking");
  std::size_t done = 0;
  return connection.ask<v1::CheckResponse>("Check", request, [&](const v1::CheckResponse& part) {
    if (streams) return print(service::to_json(part));
    done += part.results_size();
    progress.show(count_text(done, "check") + " done");
  });
}

void report(const Invocation& invocation, const v1::CheckResponse& run) {
  if (invocation.has("junit"))
    save(invocation.value("junit"), service::report_of(run, v1::FORMAT_JUNIT));
  if (invocation.has("markdown")) {
    save(invocation.value("markdown"), service::report_of(run, v1::FORMAT_MARKDOWN));
  }
  const std::string format = invocation.value("format");
  const bool printed =
      format == "jsonl" || invocation.value("junit") == "-" || invocation.value("markdown") == "-";
  if (printed) return;
  if (format == "json") return print(service::to_json(run, /*indented=*/true));
  print(service::report_of(run,
                           format == "junit"      ? v1::FORMAT_JUNIT
                           : format == "markdown" ? v1::FORMAT_MARKDOWN
                                                  : v1::FORMAT_TEXT,
                           style_for(invocation)));
}

}  // namespace

int run_check(const Invocation& invocation) {
  const Connection connection(invocation);
  v1::CheckRequest request;
  describe_cluster(invocation, request);
  if (invocation.has("init")) return print_starting_suite(invocation, connection, request);

  const std::string& path = invocation.operands.front();
  request.set_suite_bytes(read_input(path));
  add_files(invocation, parse_file(path, request.suite_bytes(), service::read_suite_file), request);
  const v1::CheckResponse run =
      ask_with_progress(connection, request, invocation.value("format") == "jsonl");
  report(invocation, run);
  const v1::CheckStatus status = run.summary().status();
  if (status == v1::CHECK_STATUS_PASSED) return kFine;
  return status == v1::CHECK_STATUS_FAILED ? kAnswerIsNo : kNoAnswer;
}

}  // namespace forebeat::cli
