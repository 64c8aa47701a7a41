#include "clients/cli/manual.h"

#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "clients/cli/commands.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "engine/base/text.h"
#include "engine/base/version.h"

namespace forebeat::cli {
namespace {

// Without this, roff would typeset hyphens, quotes and tildes so that they could not be pasted.
std::string roff(std::string_view text) {
  return absl::StrReplaceAll(std::string(text),
                             {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"~", "\\(ti"}});
}

std::string section(std::string_view title, std::string_view body) {
  return concat({".SH ", absl::AsciiStrToUpper(std::string(title)), "\n", body});
}

std::string paragraph(std::string_view text) { return roff(text) + "\n"; }

std::string entry(std::string_view term, std::string_view text) {
  return concat({".TP\n\\fB", roff(term), "\\fR\n", paragraph(text)});
}

std::string opening(std::string_view name, std::string_view summary, std::string_view usage,
                    std::string_view description) {
  return concat(
      {".TH ", roff(absl::AsciiStrToUpper(std::string(name))), " 1 \"\" \"Forebeat ", kVersion,
       "\" \"User Commands\"\n", section("Name", paragraph(concat({name, " - ", summary}))),
       section("Synopsis", paragraph(usage)), section("Description", paragraph(description))});
}

std::string usage_of(const Command& command) {
  return fmt::format("forebeat {} [OPTIONS] {}", command.name, fmt::join(command.operands, " "));
}

std::string spelling_of(const Flag& flag) {
  const std::string letter = flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "";
  return fmt::format("{}--{}{}{}", letter, flag.name, flag.value.empty() ? "" : " ", flag.value);
}

std::string variable_entries() {
  std::string entries;
  for (const Flag& flag : connection_flags()) {
    if (flag.variable.empty()) continue;
    entries += entry(flag.variable, fmt::format("Stands in for --{}.", flag.name));
  }
  return entries;
}

std::string command_page(const Command& command) {
  std::string page = opening(concat({"forebeat-", command.name}), command.summary,
                             usage_of(command), command.description);
  for (const FlagGroup& group : command.groups) {
    page += section(group.title, "");
    for (const Flag& flag : group.flags) page += entry(spelling_of(flag), flag.help);
  }
  page += section("Exit status", paragraph(command.exit_codes)) + section("Examples", "");
  for (const Example& example : command.examples) {
    page += concat({".TP\n", roff(example.purpose), ":\n.EX\n", paragraph(example.line), ".EE\n"});
  }
  return page + section("See also", ".BR forebeat (1)\n");
}

std::string program_page() {
  std::string page =
      opening("forebeat", kProgramSummary, "forebeat COMMAND [OPTIONS]", kProgramDescription) +
      section("Commands", "");
  for (const Command& command : commands()) {
    page += entry(command.name, concat({command.summary, "; see forebeat-", command.name, "(1)."}));
  }
  return concat({page, section("Environment", ""), variable_entries(),
                 entry("FOREBEAT_TOKEN", "The bearer token to send if --token-file is not given."),
                 entry("NO_COLOR", "Turns colour off unless --color says otherwise."),
                 section("Exit status", paragraph(kProgramExitCodes)),
                 section("See also", ".BR forebeatd (8),\n.BR crm_simulate (8)\n")});
}

}  // namespace

void write_manual(const std::string& folder) {
  make_folder(folder);
  save(folder + "/forebeat.1", program_page());
  for (const Command& command : commands()) {
    save(concat({folder, "/forebeat-", command.name, ".1"}), command_page(command));
  }
}

}  // namespace forebeat::cli
