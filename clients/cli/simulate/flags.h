#pragma once

// crm_simulate's flags, and what a command line made of them asks for.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/simulate/job/job.h"

namespace forebeat::cli {

struct SimulateArguments {
  simulate::SimulateJob job;
  std::optional<std::string> input;  // "-" is standard input.
  std::string report_input;          // Which CIB to take, if the input is a report.
  bool live = false;
  bool in_place = false;

  std::string input_copy;
  std::string output;
  std::string graph;
  std::string dot;
  std::string report = "-";

  std::optional<std::string> profile_folder;
  int repeats = 1;

  std::vector<std::string> ignored_words;
  bool help = false;
  bool version = false;
  std::optional<simulate::JobFailure> failure;  // Why the command line cannot be carried out.
};

struct SimulateFlag {
  char letter = 0;         // 0 if it has none.
  std::string_view name;   // Without dashes.
  std::string_view value;  // "FILE". Empty if it takes none.
  std::string_view help;   // Empty if it is accepted only so that scripts keep working.
  void (*apply)(SimulateArguments& arguments, const char* value) = nullptr;
};

std::span<const SimulateFlag> simulate_flags();

std::string simulate_usage();

// The first word is the program's name. It is not thread-safe, and may reorder the words.
SimulateArguments parse_simulate_arguments(int argc, char** argv);

}  // namespace forebeat::cli
