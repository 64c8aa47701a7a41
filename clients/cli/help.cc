#include "clients/cli/help.h"

#include "clients/cli/commands.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::cli {
namespace {

constexpr std::size_t kWidth = 80;
constexpr std::size_t kHelpColumn = 28;

// The text goes on from column `indent`, to which each further line is indented.
std::string wrapped(std::string_view text, std::size_t indent = 0) {
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split_text(text, " ")) {
    if (column > indent && column + 1 + word.size() > kWidth) {
      lines += "\n" + std::string(indent, ' ');
      column = indent;
    }
    const std::string_view gap = column > indent ? " " : "";
    lines += concat({gap, word});
    column += gap.size() + word.size();
  }
  return lines + "\n";
}

std::string row(std::string_view term, std::string_view help, std::size_t column) {
  const std::string head = concat({"  ", term, "  "});
  const std::string padded = head.size() > column
                                 ? concat({"  ", term, "\n", std::string(column, ' ')})
                                 : head + std::string(column - head.size(), ' ');
  return padded + wrapped(help, column);
}

std::string example_text(const Example& example) {
  return concat({"  # ", example.purpose, "\n  ", example.line, "\n"});
}

}  // namespace

std::string program_help() {
  constexpr std::size_t kSummaryColumn = 14;
  std::string listing;
  std::string examples;
  for (const Command& command : commands()) {
    listing += row(command.name, command.summary, kSummaryColumn);
    const bool is_analysis = command.groups.size() > 1;
    if (is_analysis) examples += example_text(command.examples.front());
  }
  return concat({kProgramSummary, ".\n\nUsage: forebeat COMMAND [FLAGS]\n",
                 "       forebeat COMMAND --help\n       forebeat --version\n\n",
                 wrapped(kProgramDescription), "\nCommands:\n", listing, "\nExamples:\n", examples,
                 "\nExit codes:\n  ", wrapped(kProgramExitCodes, 2)});
}

std::string command_help(const Command& command) {
  std::string text = concat({command.summary, ".\n\nUsage: ", usage_of(command), "\n\n",
                             wrapped(command.description), "\nExamples:\n"});
  for (const Example& example : command.examples) text += example_text(example);
  for (const FlagGroup& group : command.groups) {
    text += concat({"\n", group.title, ":\n"});
    for (const Flag& flag : group.flags) text += row(spelling_of(flag), flag.help, kHelpColumn);
  }
  return concat({text, "\nExit codes:\n  ", wrapped(command.exit_codes, 2)});
}

std::string usage_of(const Command& command) {
  std::string usage = concat({"forebeat ", command.name});
  for (const std::string_view operand : command.operands) usage += concat({" ", operand});
  return usage + " [FLAGS]";
}

std::string spelling_of(const Flag& flag) {
  const std::string letter = flag.letter != 0 ? std::string{'-', flag.letter, ',', ' '} : "";
  return concat({letter, "--", flag.name, flag.value.empty() ? "" : " ", flag.value});
}

}  // namespace forebeat::cli
