#include "engine/shells/script_files.h"

#include <filesystem>

#include "engine/base/words.h"

namespace forebeat::shells {

std::string ScriptFiles::path_of(const Word& name) {
  const auto path = std::filesystem::path(name.text).lexically_normal();
  const std::string first = path.empty() ? "" : path.begin()->string();
  const std::string start = is_one_of(first, {"/", "~", ".."}) ? first : "";
  if (starts_.try_emplace(path.filename(), start).first->second != start) {
    refuse_at(name.line, concat({"'", abridged(name.text),
                                 "' may be a file that was named before; spell both alike"}));
  }
  return path;
}

std::optional<std::size_t> ScriptFiles::commands_in(const Word& name) {
  const auto found = contents_.find(path_of(name));
  if (found == contents_.end() || !std::holds_alternative<std::size_t>(found->second))
    return std::nullopt;
  return std::get<std::size_t>(found->second);
}

const Word& ScriptFiles::text_in(const Word& name) {
  const auto found = contents_.find(path_of(name));
  if (found == contents_.end() || !std::holds_alternative<Word>(found->second))
    refuse_at(name.line, "this reads a file that no command here has made; give that file");
  return std::get<Word>(found->second);
}

}  // namespace forebeat::shells
