#pragma once

// The files that a script makes and later reads. Nothing tells in which folder it runs, so every
// method throws a Refusal for a name that may or may not be an earlier file's.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/shells/transcript.h"
#include "engine/shells/words.h"

namespace forebeat::shells {

class ScriptFiles {
 public:
  // These replace what the file holds, and throw a Refusal if edits that wait in it would be lost.
  // It now holds the CIB as it was after that many commands.
  void save_cib(const Word& name, std::size_t commands) { replace(name, commands); }
  void write(const Word& name, const Word& text) { replace(name, text); }
  // It now holds something else.
  void forget(const Word& name) { replace(name, {}); }
  // False if the original is not a saved CIB. Throws a Refusal if edits wait in it.
  bool copy_cib(const Word& original, const Word& copy);

  // A command of pcs with -f waits in its file until that is pushed.
  void edit(Command command);
  std::vector<Command> take_edits(const Word& name);
  // In the order of their lines.
  std::vector<Command> take_all_edits();

  bool has_relative_path() const { return has_relative_path_; }
  bool was_written(const Word& name) { return contents_.contains(path_of(name)); }
  // What save_cib was told, if the file holds a CIB.
  std::optional<std::size_t> commands_in(const Word& name);
  // Throws a Refusal if the script has written no text to it.
  const Word& text_in(const Word& name);

 private:
  using Content = std::variant<std::monostate, std::size_t, Word>;

  // The same for every spelling of one file.
  std::string path_of(const Word& name);
  void replace(const Word& name, Content content);
  void require_pushed(const Word& name);

  std::map<std::string, Content> contents_;
  std::map<std::string, std::vector<Command>> edits_;
  std::map<std::string, std::string> starts_;  // Where each path begins, by its last part.
  bool has_relative_path_ = false;
};

}  // namespace forebeat::shells
