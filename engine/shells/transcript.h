#pragma once

// Finds the commands in a script, a crm file or a pasted terminal session.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/shells/language.h"
#include "engine/shells/words.h"

namespace forebeat::shells {

// One that changes something.
struct Command {
  bool has(std::string_view option) const { return options.contains(option); }
  // The value of an option that takes one.
  MaybeText option(std::string_view name) const;

  Language language = Language::kPcs;
  // Without the program and its options. Those of crm begin with their level, as in "configure".
  std::vector<Word> words;
  std::map<std::string, std::string, std::less<>> options;  // By name with its dashes.
  int line = 0;
  // Commands that reach the cluster at once, by a push or a commit, share this. It rises from 1.
  int batch = 0;
  // A declaration in a file of crm text, which replaces what has its id.
  bool loaded = false;
};

// What only shows something is left out. Anything that is not a command of `only`, or without
// that of either tool, throws a Refusal.
std::vector<Command> read_commands(std::string_view text, std::optional<Language> only,
                                   Diagnostics& diagnostics);

// Whether the text is of either language, and not XML or something else.
bool is_shell_text(std::string_view text);

}  // namespace forebeat::shells
