#include "clients/cli/simulate/sinks.h"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "clients/cli/simulate/files.h"

namespace forebeat::cli {
namespace {

const std::string& path_of(simulate::Artifact artifact, const SimulateArguments& arguments) {
  const std::array paths = {&arguments.input_copy, &arguments.graph, &arguments.dot,
                            &arguments.output, &arguments.report};
  return *paths[static_cast<std::size_t>(artifact)];
}

std::optional<simulate::JobFailure> save(const std::string& path, simulate::Artifact artifact,
                                         bool in_place,
                                         const std::function<void(simulate::Output&)>& write) {
  const auto produce = [&](const WriteBytes& sink) {
    simulate::Output out(sink);
    write(out);
    out.flush();
  };
  const bool is_graph =
      artifact == simulate::Artifact::kGraph || artifact == simulate::Artifact::kDot;
  try {
    if (path == "-") {
      produce([](std::string_view bytes) { write_all(STDOUT_FILENO, bytes); });
    } else {
      write_file(path, produce,
                 {.holds_secrets = artifact != simulate::Artifact::kDot &&
                                   artifact != simulate::Artifact::kReport,
                  .durable = in_place && artifact == simulate::Artifact::kOutput});
    }
  } catch (const std::system_error& error) {
    return simulate::JobFailure{
        is_graph ? simulate::exit_code::kCannotWrite : exit_code_for_path(error.code()),
        concat({"Could not create '", path, "': ", error.code().message()})};
  }
  return std::nullopt;
}

void complain(std::string_view line) {
  const std::string text = concat({line, "\n"});
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

simulate::JobSinks file_sinks(const SimulateArguments& arguments) {
  return {.save =
              [&arguments](simulate::Artifact artifact,
                           const std::function<void(simulate::Output&)>& write) {
                return save(path_of(artifact, arguments), artifact, arguments.in_place, write);
              },
          .complain = complain};
}

int exit_code_for_path(const std::error_code& error) {
  if (error == std::errc::permission_denied) return simulate::exit_code::kNoPermission;
  const bool missing =
      error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory;
  return missing ? simulate::exit_code::kNoSuchObject : simulate::exit_code::kCannotWrite;
}

}  // namespace forebeat::cli
