#pragma once

// Files, standard streams and the terminal. What fails throws a Refusal that names the path.

#include <string>
#include <string_view>

#include "clients/cli/command.h"
#include "engine/base/refusal.h"
#include "service/render/style.h"

namespace forebeat::cli {

// "-" is standard input, which can be read once.
std::string read_input(const std::string& path);

// Whole or not at all. A new file that holds secrets is closed to other users.
void save(const std::string& path, std::string_view bytes, bool holds_secrets = false);
void make_folder(const std::string& path);

void print(std::string_view text);
// One line on standard error.
void complain(std::string_view line);

// The message with its line in front, unless it names that itself.
std::string located(std::string_view message, int line);

[[noreturn]] void refuse_in_file(const std::string& path, const Diagnostic& problem);

// Parses the `bytes` of the file at `path`. A Refusal's message then starts with the file and the
// line.
template <typename Parse>
auto parse_file(const std::string& path, std::string_view bytes, Parse parse) {
  try {
    return parse(bytes);
  } catch (const Refusal& refusal) {
    refuse_in_file(path, refusal.diagnostic());
  }
}

// Whether it is a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);

// By --color, $NO_COLOR and whether standard output is a terminal.
service::Style style_for(const Invocation& invocation);

}  // namespace forebeat::cli
