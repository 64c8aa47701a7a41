#include "clients/cli/parser.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>
#include <sstream>

#include "clients/cli/commands.h"
#include "engine/base/text.h"
#include "engine/base/version.h"
#include "engine/base/words.h"
#include "service/commit/commit.h"

namespace forebeat::cli {
namespace {

constexpr std::size_t kHelpColumn = 34;

// CLI11 breaks no lines of its own accord.
std::string paragraph(std::string_view text) {
  constexpr std::size_t kWidth = 80;
  std::string lines;
  for (const std::string_view word : split_text(text, " ")) {
    const std::size_t column = lines.size() - (lines.rfind('\n') + 1);
    if (!lines.empty()) lines += column + 1 + word.size() > kWidth ? '\n' : ' ';
    lines += word;
  }
  return lines;
}

std::string opening(std::string_view summary, std::string_view description) {
  return fmt::format("{}.\n\n{}\n", summary, paragraph(description));
}

std::string closing(std::span<const Example> examples, std::string_view exit_codes) {
  std::string text = "Examples:\n";
  for (const auto& [purpose, line] : examples) text += fmt::format("  # {}\n  {}\n", purpose, line);
  return fmt::format("{}\n{}", text, paragraph(fmt::format("Exit codes: {}", exit_codes)));
}

// A value that is missing must not swallow the next flag, nor an unset variable pass unnoticed.
std::string fault_of(const Flag& flag, const std::string& value) {
  if (flag.value.empty()) return value == "true" || value == "1" ? "" : "takes no value";
  const std::vector<std::string_view> choices = flag.choices();
  const bool unlisted = !choices.empty() && std::ranges::find(choices, value) == choices.end();
  if (!unlisted && !value.empty() && !value.starts_with("--")) return "";
  return fmt::format("takes {}", flag.value);
}

void declare(const Flag& flag, std::string_view group, CLI::App& app) {
  const std::string names = flag.letter != 0 ? fmt::format("-{},--{}", flag.letter, flag.name)
                                             : fmt::format("--{}", flag.name);
  CLI::Option* option = flag.value.empty() ? app.add_flag(names) : app.add_option(names);
  // The variables are read where they are used, as they must not count as flags that were typed.
  option->description(flag.variable.empty() ? std::string(flag.help)
                                            : fmt::format("{} (${})", flag.help, flag.variable));
  option->group(std::string(group))->type_name(std::string(flag.value));
  option->take_all()->allow_extra_args(false);
  option->check([&flag, option](const std::string& value) {
    const bool is_repeated = option->count() > 1 && !flag.repeats && !flag.value.empty();
    return is_repeated ? "may be given only once" : fault_of(flag, value);
  });
}

void declare_operand(std::string_view operand, CLI::App& app) {
  CLI::Option* option = app.add_option(std::string(split_text(operand, "[.]").front()));
  option->required(!operand.starts_with('['));
  if (operand.find("...") != std::string_view::npos) option->expected(1, -1)->allow_extra_args();
}

void declare(const Command& command, CLI::App& app) {
  app.description(opening(command.summary, command.description));
  app.footer(closing(command.examples, command.exit_codes));
  for (const std::string_view operand : command.operands) declare_operand(operand, app);
  for (const FlagGroup& group : command.groups) {
    for (const Flag& flag : group.flags) declare(flag, group.title, app);
  }
}

// Says more of a word that was left over than CLI11 does. `app` is the command's, if there is one.
void refuse_extras(const CLI::App& app) {
  std::vector<std::string_view> names;
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (word.starts_with('-') && word != "-") {
      for (const CLI::Option* option : app.get_options()) {
        names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
      }
      const std::string_view typed = split_once(word, '=').head;
      const std::size_t dashes = std::min(typed.find_first_not_of('-'), typed.size());
      const MaybeText nearest = nearest_name(typed.substr(dashes), names);
      refuse_usage(
          fmt::format("there is no flag {}; {}", typed,
                      nearest ? fmt::format("did you mean --{}?", *nearest) : "see --help"));
    }
    if (app.get_parent() != nullptr) {
      refuse_usage(fmt::format("'{}' is one word too many; see --help", word));
    }
    for (const Command& command : commands()) names.push_back(command.name);
    refuse_unknown("command", word, names);
  }
}

// Returns the help or the version, if either was asked for.
std::string parse(CLI::App& app, std::vector<std::string> words) {
  std::ranges::reverse(words);
  try {
    app.parse(words);
    return "";
  } catch (const CLI::Success& asked) {
    std::ostringstream reply;
    app.exit(asked, reply);
    return reply.str();
  } catch (const CLI::ParseError& error) {
    refuse_extras(app);
    for (const CLI::App* command : app.get_subcommands()) refuse_extras(*command);
    refuse_usage(fmt::format("{}; see --help", error.what()));
  }
}

Invocation invocation_of(const CLI::App& app) {
  Invocation invocation;
  std::map<const CLI::Option*, std::size_t> uses;
  for (const CLI::Option* option : app.parse_order()) {
    const std::string& value = option->results().at(uses[option]++);
    if (option->get_positional()) {
      invocation.operands.push_back(value);
    } else {
      invocation.flags.push_back({option->get_lnames().front(), value});
    }
  }
  return invocation;
}

}  // namespace

void parse_command_line(std::vector<std::string> words, CommandLine& line) {
  CLI::App app(opening(kProgramSummary, kProgramDescription), "forebeat");
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version",
                       fmt::format("forebeat {} (commit {})", kVersion, service::built_commit()),
                       "Show the version");
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Operands");
  std::vector<Example> examples;
  for (const Command& command : commands()) {
    CLI::App* declared =
        app.add_subcommand(std::string(command.name), std::string(command.summary));
    // Declaring the flags of every command would take longer than answering for a small cluster.
    declared->group("Commands")->preparse_callback([&line, &command, declared](std::size_t) {
      line.command = &command;
      declare(command, *declared);
    });
    if (!command.groups.empty()) examples.push_back(command.examples.front());
  }
  app.footer(closing(examples, kProgramExitCodes));

  line.reply = parse(app, std::move(words));
  if (!line.reply.empty()) return;
  if (line.command == nullptr) refuse_usage("name a command; see --help");
  line.invocation = invocation_of(*app.get_subcommands().front());
}

Invocation parse_flags(std::span<const Flag> flags, std::vector<std::string> words) {
  CLI::App app;
  for (const Flag& flag : flags) declare(flag, "", app);
  parse(app, std::move(words));
  return invocation_of(app);
}

}  // namespace forebeat::cli
