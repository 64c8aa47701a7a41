#include "clients/cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "clients/cli/simulate/files.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/cib/read_limits.h"

namespace forebeat::cli {
namespace {

[[noreturn]] void refuse_path(std::string_view verb, std::string_view path, std::error_code error) {
  refuse_input(verb == "read" ? "unreadable-file" : "unwritable-file", {},
               fmt::format("cannot {} {}: {}", verb, path, error.message()));
}

}  // namespace

std::string read_input(const std::string& path) {
  static bool stdin_taken = false;
  if (path == "-" && std::exchange(stdin_taken, true)) {
    refuse_usage("only one input can come from standard input");
  }
  const std::string_view name = path == "-" ? "standard input" : std::string_view(path);
  try {
    std::string bytes = read_file(path, ReadLimits().bytes);
    // A request cannot tell an empty file from one that was not given.
    if (bytes.empty()) refuse_input("empty-file", {}, fmt::format("{} is empty", name));
    if (bytes.size() > ReadLimits().bytes) {
      refuse_over_limit(
          "input-too-large", {},
          fmt::format("{} is larger than the limit of {} MiB", name, ReadLimits().bytes >> 20U));
    }
    return bytes;
  } catch (const std::system_error& error) {
    refuse_path("read", name, error.code());
  }
}

void save(const std::string& path, std::string_view bytes, bool holds_secrets) {
  if (path == "-") return print(bytes);
  try {
    write_file(path, [&](const WriteBytes& write) { write(bytes); }, {holds_secrets});
  } catch (const std::system_error& error) {
    refuse_path("write", path, error.code());
  }
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) refuse_path("create", path, error);
}

void print(std::string_view text) {
  try {
    write_all(STDOUT_FILENO, text);
  } catch (const std::system_error& error) {
    refuse_path("write", "standard output", error.code());
  }
}

void complain(std::string_view line) {
  const std::string text = service::Style().plain(line) + "\n";
  std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string located(std::string_view message, int line) {
  const std::string place = "line " + std::to_string(line);
  const bool known = line == 0 || message.find(place) != std::string_view::npos;
  return known ? std::string(message) : fmt::format("{}: {}", place, message);
}

void refuse_in_file(const std::string& path, const Diagnostic& problem) {
  refuse_input(problem.code, {problem.xml_id, problem.line},
               fmt::format("{}: {}", path == "-" ? "standard input" : path,
                           located(problem.message, problem.line)));
}

bool is_capable_terminal(int descriptor) {
  const char* const terminal = std::getenv("TERM");
  return isatty(descriptor) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

service::Style style_for(const Invocation& invocation) {
  const std::string wish = invocation.value("color");
  if (wish == "always" || wish == "never") return {wish == "always"};
  const char* const no_color = std::getenv("NO_COLOR");
  return {(no_color == nullptr || *no_color == '\0') && is_capable_terminal(STDOUT_FILENO)};
}

}  // namespace forebeat::cli
