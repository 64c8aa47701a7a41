#include "clients/cli/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

#include "engine/base/text.h"

namespace forebeat::cli {
namespace {

[[noreturn]] void refuse_flag(std::string_view word, std::span<const Flag> flags) {
  word = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for (const Flag& flag : flags) names.push_back(flag.name);
  const std::size_t dashes = std::min(word.find_first_not_of('-'), word.size());
  const MaybeText nearest = nearest_name(word.substr(dashes), names);
  refuse_usage(concat({"there is no flag ", word, "; ",
                       nearest ? concat({"did you mean --", *nearest, "?"}) : "see --help"}));
}

void check_value(const Flag& flag, const std::string& value, std::size_t earlier_uses) {
  if (earlier_uses > 0 && !flag.repeats && !flag.value.empty()) {
    refuse_usage(concat({"--", flag.name, " may be given only once"}));
  }
  const std::vector<std::string_view> choices = flag.choices();
  const bool unlisted = !choices.empty() && std::ranges::find(choices, value) == choices.end();
  // A value that is missing must not swallow the next flag, nor an unset variable pass unnoticed.
  if (!flag.value.empty() && (unlisted || value.empty() || value.starts_with("--"))) {
    refuse_usage(concat({"--", flag.name, " takes ", flag.value}));
  }
  if (flag.value.empty() && value != "true" && value != "1") {
    refuse_usage(concat({"--", flag.name, " takes no value"}));
  }
}

CLI::Option* declare(CLI::App& app, const Flag& flag) {
  std::string names = "--" + flag.name;
  if (flag.letter != 0) names += std::string(",-") + flag.letter;
  CLI::Option* option = flag.value.empty() ? app.add_flag(names) : app.add_option(names);
  return option->take_all()->allow_extra_args(false);
}

}  // namespace

Invocation parse_flags(std::span<const Flag> flags, std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  Invocation invocation;
  app.add_option("operands", invocation.operands);
  std::map<const CLI::Option*, const Flag*> declared;
  for (const Flag& flag : flags) declared[declare(app, flag)] = &flag;

  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string_view message = error.what();
    const auto lacking = std::ranges::find_if(
        flags, [&](const Flag& flag) { return message.starts_with("--" + flag.name + ":"); });
    refuse_usage(lacking != flags.end() ? concat({"--", lacking->name, " takes ", lacking->value})
                                        : std::string(message));
  }
  for (const std::string& extra : app.remaining()) {
    if (extra != "--") refuse_flag(extra, flags);
  }

  std::map<const CLI::Option*, std::size_t> uses;
  for (const CLI::Option* option : app.parse_order()) {
    if (!declared.contains(option)) continue;
    const std::string& value = option->results().at(uses[option]);
    check_value(*declared[option], value, uses[option]++);
    invocation.flags.push_back({declared[option]->name, value});
  }
  return invocation;
}

Invocation parse_command(const Command& command, const std::vector<std::string>& words) {
  Invocation invocation = parse_flags(command.flags(), words);
  const std::size_t given = invocation.operands.size();
  const std::size_t wanted = command.operands.size();
  if (given == wanted || invocation.has("help")) return invocation;
  refuse_usage(given < wanted ? concat({command.operands[given], " is missing; see --help"})
                              : concat({"'", invocation.operands[wanted],
                                        "' is one word too many; see --help"}));
}

}  // namespace forebeat::cli
