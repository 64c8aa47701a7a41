#pragma once

// The files that a script makes and later reads. Nothing tells in which folder it runs, so every
// method throws a Refusal for a name that may or may not be an earlier file's.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "engine/shells/words.h"

namespace forebeat::shells {

class ScriptFiles {
 public:
  bool empty() const { return starts_.empty() && contents_.empty(); }

  // The same for every spelling of one file.
  std::string path_of(const Word& name);

  // The file now holds the CIB as it was after that many commands.
  void save_cib(const Word& name, std::size_t commands) { contents_[path_of(name)] = commands; }
  void write(const Word& name, const Word& text) { contents_[path_of(name)] = text; }
  // It now holds something else.
  void forget(const Word& name) { contents_.erase(path_of(name)); }

  // What save_cib was told, if the file holds a CIB.
  std::optional<std::size_t> commands_in(const Word& name);
  // Throws a Refusal if the script has written no text to it.
  const Word& text_in(const Word& name);

 private:
  std::map<std::string, std::variant<std::size_t, Word>> contents_;
  std::map<std::string, std::string> starts_;  // Where each path begins, by its last part.
};

}  // namespace forebeat::shells
