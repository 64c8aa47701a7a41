#include "engine/shells/session.h"

#include <algorithm>
#include <utility>

#include "engine/base/suggestion.h"
#include "engine/base/words.h"
#include "engine/shells/crm/crm.h"
#include "engine/shells/pcs/pcs.h"

namespace forebeat::shells {
namespace {

bool is_among(std::string_view word, std::string_view alternatives) {
  const std::vector<std::string_view> each = split_text(alternatives, "|");
  return std::ranges::find(each, word) != each.end();
}

// Quotes the command up to the first word that no verb has in that place.
[[noreturn]] void refuse_unknown_command(std::span<const Verb> verbs, const Command& command) {
  std::vector<std::vector<std::string_view>> paths;
  for (const Verb& verb : verbs) paths.push_back(split_text(verb.path, " "));
  std::string text(program_of(command.language));
  std::string hint;
  for (std::size_t place = 0; place < command.words.size() && !paths.empty(); ++place) {
    const std::string_view word = command.words[place].text;
    text += concat({" ", abridged(word.substr(0, word.find('=')))});
    std::vector<std::string_view> known;
    std::erase_if(paths, [&](const std::vector<std::string_view>& path) {
      if (place >= path.size()) return true;
      std::ranges::copy(split_text(path[place], "|"), std::back_inserter(known));
      return !is_among(word, path[place]);
    });
    if (paths.empty()) hint = did_you_mean(word, known);
  }
  refuse_at(command.line, concat({"'", text, "' is not a command that Forebeat can apply", hint}),
            "unknown-command");
}

}  // namespace

void Session::refuse(std::string_view problem, std::string_view code) const {
  refuse_at(draft.line(), problem, code);
}

void Session::warn(std::string_view code, std::string_view problem) {
  diagnostics.warning(code, {.line = draft.line()}, std::string(problem));
}

void Session::assume(std::string_view code, std::string_view sentence, std::string_view subject) {
  auto entry = std::ranges::find(assumed, sentence, &Assumed::sentence);
  if (entry == assumed.end()) entry = assumed.insert(entry, {code, sentence});
  if (entry->subjects.empty() || entry->subjects.back() != subject) {
    entry->subjects.emplace_back(subject);
  }
}

std::vector<Diagnostic> Session::assumptions() const {
  std::vector<Diagnostic> list;
  for (const Assumed& each : assumed) {
    std::string message(each.sentence);
    message.replace(message.find('%'), 1, list_text(each.subjects));
    list.push_back({Severity::kNote, std::string(each.code), std::move(message)});
  }
  return list;
}

const Cluster& Session::settled_cluster() {
  if (cluster == nullptr) {
    refuse("this needs a running cluster, so it can be a change to a CIB but no part of one");
  }
  is_early = is_early || draft.has_earlier_changes() ||
             (!events.empty() && events.front().line != draft.line());
  return *cluster;
}

void Session::cause(scenario::Change change) {
  change.line = draft.line();
  events.push_back(std::move(change));
}

void run_command(Session& session, const Command& command) {
  session.draft.begin_command(command.line, command.batch);
  session.draft.budget().charge(command.words.size());
  run_verb(command.language == Language::kPcs ? pcs::verbs() : crm::verbs(), session, command);
  session.waits = session.waits || command.has("--wait") || session.afterwards;
}

std::size_t match_path(std::string_view path, const Command& command) {
  std::size_t matched = 0;
  while (!path.empty()) {
    const std::string_view alternatives = path.substr(0, path.find(' '));
    if (matched == command.words.size()) return 0;
    const std::string_view word = command.words[matched++].text;
    if (alternatives.find(word) == std::string_view::npos || !is_among(word, alternatives))
      return 0;
    path.remove_prefix(std::min(alternatives.size() + 1, path.size()));
  }
  return matched;
}

void run_verb(std::span<const Verb> verbs, Session& session, const Command& command) {
  const Verb* best = nullptr;
  std::size_t longest = 0;
  for (const Verb& verb : verbs) {
    if (const std::size_t matched = match_path(verb.path, command); matched > longest) {
      best = &verb;
      longest = matched;
    }
  }
  if (best == nullptr) refuse_unknown_command(verbs, command);
  Words words(command.words, command.line);
  while (longest-- > 0) words.take("");
  best->run(session, command, words);
  words.finish();
}

}  // namespace forebeat::shells
