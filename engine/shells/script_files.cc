#include "engine/shells/script_files.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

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
  has_relative_path_ |= !name.text.empty() && !is_one_of(start, {"/", "~"});
  return path;
}

void ScriptFiles::require_pushed(const Word& name) {
  const auto waiting = edits_.find(path_of(name));
  if (waiting == edits_.end()) return;
  refuse_at(name.line, concat({"the file has a change from line ",
                               std::to_string(waiting->second.front().line),
                               " that is not pushed; push it first"}));
}

void ScriptFiles::replace(const Word& name, Content content) {
  require_pushed(name);
  contents_[path_of(name)] = std::move(content);
}

bool ScriptFiles::copy_cib(const Word& original, const Word& copy) {
  const std::optional<std::size_t> saved = commands_in(original);
  if (!saved) return false;
  require_pushed(original);
  save_cib(copy, *saved);
  return true;
}

void ScriptFiles::edit(Command command) {
  std::vector<Command>& edits = edits_[path_of({command.options["-f"], command.line})];
  edits.push_back(std::move(command));
}

std::vector<Command> ScriptFiles::take_edits(const Word& name) {
  auto taken = edits_.extract(path_of(name));
  return taken ? std::move(taken.mapped()) : std::vector<Command>();
}

std::vector<Command> ScriptFiles::take_all_edits() {
  std::vector<Command> all;
  for (auto& [path, edits] : edits_) std::ranges::move(edits, std::back_inserter(all));
  if (edits_.size() > 1) std::ranges::stable_sort(all, {}, &Command::line);
  edits_.clear();
  return all;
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
