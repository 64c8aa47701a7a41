#include "clients/cli/completion.h"

#include <fmt/core.h>

#include "absl/strings/str_replace.h"
#include "clients/cli/commands.h"
#include "engine/base/text.h"

namespace forebeat::cli {
namespace {

constexpr std::string_view kShells = "bash zsh fish";

std::string choices_of(const Flag& flag) {
  std::string words;
  for (const std::string_view each : flag.choices())
    words += concat({words.empty() ? "" : " ", each});
  return words;
}

// All three shells read this form.
std::string quoted(std::string_view text) {
  return concat({"'", absl::StrReplaceAll(std::string(text), {{"'", "'\\''"}}), "'"});
}

// With no candidates bash offers files, which `+o default` turns off.
std::string bash_case(const Command& command) {
  std::string values;
  std::string flags = "--help";
  for (const Flag& flag : command.flags()) {
    flags += " --" + flag.name;
    if (flag.value.empty()) continue;
    const std::string letter = flag.letter != 0 ? std::string("|-") + flag.letter : "";
    const std::string action = flag.takes_path()        ? "return"
                               : flag.choices().empty() ? "compopt +o default 2>/dev/null; return"
                                                        : "words=" + quoted(choices_of(flag));
    values += concat({"        --", flag.name, letter, ") ", action, " ;;\n"});
  }
  const std::string operands =
      command.name == "completion" ? concat({"; words+=' ", kShells, "'"}) : "";
  return concat({"    ", command.name, ")\n      case $previous in\n", values,
                 "        *) [[ $current == -* ]] && words=", quoted(flags), operands,
                 " ;;\n      esac ;;\n"});
}

std::string bash_script() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += concat({command.name, " "});
    cases += bash_case(command);
  }
  return concat({R"(# bash completion for forebeat
_forebeat() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=''
  local command=${COMP_WORDS[1]}
  [[ $COMP_CWORD -eq 1 ]] && command=''
  COMPREPLY=()
  case $command in
)",
                 cases, "    *) words='", names, R"(--help --version' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _forebeat forebeat
)"});
}

std::string zsh_flag(const Flag& flag) {
  const auto escaped = [](std::string_view text) {
    return absl::StrReplaceAll(std::string(text), {{"[", "\\["}, {"]", "\\]"}, {":", "\\:"}});
  };
  std::string spec =
      concat({flag.repeats ? "*" : "", "--", flag.name, "[", escaped(flag.help), "]"});
  if (flag.value.empty()) return spec;
  const std::string action = flag.takes_path()        ? "_files"
                             : flag.choices().empty() ? " "
                                                      : "(" + choices_of(flag) + ")";
  return concat({spec, ":", escaped(flag.value), ":", action});
}

std::string zsh_script() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += concat({"    ", quoted(concat({command.name, ":", command.summary})), "\n"});
    cases += concat({"    ", command.name, ") _arguments"});
    for (const Flag& flag : command.flags()) cases += " \\\n      " + quoted(zsh_flag(flag));
    cases += command.name == "completion" ? concat({" '1:shell:(", kShells, ")' ;;\n"})
                                          : " '*:file:_files' ;;\n";
  }
  return concat({"#compdef forebeat\n_forebeat() {\n  local -a names=(\n", names, R"(  )
  if (( CURRENT == 2 )); then
    _describe command names
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
)",
                 cases, R"(  esac
}
if [[ $funcstack[1] == _forebeat ]]; then _forebeat "$@"; else compdef _forebeat forebeat; fi
)"});
}

std::string fish_script() {
  std::string script = "# fish completion for forebeat\n";
  for (const Command& command : commands()) {
    script += concat({"complete -c forebeat -f -n __fish_use_subcommand -a ", command.name, " -d ",
                      quoted(command.summary), "\n"});
    const std::string start =
        concat({"complete -c forebeat -n '__fish_seen_subcommand_from ", command.name, "'"});
    if (command.name == "completion") script += concat({start, " -f -a '", kShells, "'\n"});
    for (const Flag& flag : command.flags()) {
      script += concat({start, " -l ", flag.name, " -d ", quoted(flag.help)});
      if (flag.letter != 0) script += " -s " + quoted({&flag.letter, 1});
      if (!flag.value.empty()) script += flag.takes_path() ? " -r" : " -x";
      if (!flag.choices().empty()) script += " -a " + quoted(choices_of(flag));
      script += "\n";
    }
  }
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell) {
  if (shell == "bash") return bash_script();
  if (shell == "zsh") return zsh_script();
  if (shell == "fish") return fish_script();
  refuse_usage(fmt::format("there is no completion for '{}'; choose bash, zsh or fish", shell));
}

}  // namespace forebeat::cli
