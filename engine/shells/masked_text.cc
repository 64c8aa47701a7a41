#include "engine/shells/masked_text.h"

#include <re2/re2.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/base/words.h"
#include "engine/cib/cluster_options.h"
#include "engine/cib/masked_text.h"
#include "engine/cib/meta_names.h"
#include "engine/cib/secrets.h"
#include "engine/shells/crm/crm.h"
#include "engine/shells/lexer.h"
#include "engine/shells/prompts.h"
#include "engine/shells/transcript.h"
#include "engine/shells/variables.h"

namespace forebeat::shells {
namespace {

// Any other name is taken for an agent's parameter.
bool is_pacemakers(std::string_view name) {
  static const std::vector<std::string_view> kOptions = cluster_option_names();
  return std::ranges::count(kOptions, name) > 0 ||
         std::ranges::count(kResourceMetaNames, name) > 0 ||
         is_one_of(name, {"id", "$id", "$id-ref", "constraint-id", "role", "$role", "score", "kind",
                          "on-fail", "action", "loss-policy", "node-attribute",
                          "resource-discovery", "name", "dc-version"});
}

std::string unquoted(std::string_view word) {
  std::string text(word);
  std::erase_if(text, [](char c) { return c == '"' || c == '\''; });
  return text;
}

bool is_hidden(std::string_view name, std::string_view value) {
  // Of an <nvpair> in raw XML, whose name may come before or after.
  if (name == "value") return true;
  return value != (is_pacemakers(name) ? SecretFilter::setting(name, value)
                                       : SecretFilter().parameter(name, value));
}

// Every line keeps its number.
std::string mask_for(std::string_view word) {
  return concat(
      {kMask, std::string(static_cast<std::size_t>(std::ranges::count(word, '\n')), '\n')});
}

// Whether nothing is known of the places where the line's program takes a secret.
bool is_foreign(const Prompt& prompt) {
  const std::string_view command = prompt.command;
  const std::string_view program = first_word(command);
  const bool may_be_prose = prompt.kind == Prompt::Kind::kHash &&
                            command.find_first_of("|<>") == std::string_view::npos &&
                            command.find(" -") == std::string_view::npos;
  return !may_be_prose && prompt.kind != Prompt::Kind::kCrm && !holds_call(command) &&
         !crm::is_command(program) && program.find('=') == std::string_view::npos &&
         !program.starts_with('!') &&
         !is_one_of(program, {"cp", "cat", "cd", "sleep", "set", "export", "readonly", "exit",
                              "cibadmin", "for", "do", "done", "echo", "printf"});
}

// Takes a text's words in turn. It errs towards hiding, since the text may be any script at all.
class WordMasker {
 public:
  // The name of a variable says nothing about what it is used for.
  explicit WordMasker(std::string_view text) : variables_(variables_used_in(text)) {}

  // `ahead` is the text from the word on.
  std::string mask(std::string_view blanks, const std::string& word, std::string_view ahead) {
    if (is_one_of(trimmed(word), {"\\", "\\\n"})) return word;
    const bool begins_line = blanks.find('\n') != std::string_view::npos || last_.empty();
    if (begins_line) begin_line(ahead.substr(0, ahead.find('\n')));
    const bool begins_command =
        begins_line || ahead.data() == command_ || last_.ends_with(';') ||
        is_one_of(last_, {"&&", "||", "|", "{", "do", "sudo", "export", "readonly"});
    const std::string plain = unquoted(word);
    if (is_one_of(plain, {"op", "meta", "params"})) is_in_secret_ = false;
    const bool is_argument = ahead.data() > command_;
    std::string shown = hides_line_ && (is_argument || is_in_document_)
                            ? mask_for(word)
                            : masked(word, plain, begins_command);
    note(word, plain, begins_command);
    return shown;
  }

 private:
  void begin_line(std::string_view line) {
    const Prompt prompt = prompt_of(line);
    command_ = prompt.command.data();
    is_in_secret_ = is_in_free_text_ = false;
    is_in_document_ = std::exchange(awaits_document_, false) || is_in_document_;
    const bool ends_document = is_in_document_ && trimmed(line) == document_end_;
    if (ends_document) is_in_document_ = false;
    if (!is_in_document_)
      calls_crm_ = holds_call(prompt.command) && line.find("crm") != std::string_view::npos;
    is_comment_ = prompt.kind == Prompt::Kind::kHash && !holds_call(prompt.command);
    hides_line_ = is_in_document_
                      ? !calls_crm_ && !crm::is_command(first_word(trimmed(line))) && !is_comment_
                      : is_foreign(prompt);
  }

  std::string masked(const std::string& word, const std::string& plain, bool begins_command) {
    if (word.starts_with("<<<") && word.size() > 3) return "<<<" + mask_for(word);
    if (is_in_free_text_) {
      const bool is_operator = word.find_first_of("|&<>") == 0;
      // A semicolon after the last quote ends the command.
      const std::size_t end = word.find(';', word.find_last_of("\"'") + 1);
      is_in_free_text_ = !is_operator && end == std::string::npos;
      if (is_operator) return word;
      const std::string next = is_in_free_text_ ? "" : word.substr(end);
      return mask_for(word) + (next.find('=') == std::string::npos ? next : ";");
    }
    if (is_one_of(last_, {"-p", "--password", "<<<"}) ||
        (before_last_ == "set" && is_hidden(last_, plain) &&
         last_.find('=') == std::string::npos)) {
      return mask_for(word);
    }
    if (plain.starts_with("-p") && plain.size() > 2) return "-p" + mask_for(word);
    const auto [name, value] = split_once(plain, '=');
    if (!value) return is_in_secret_ && !word.starts_with("--") ? mask_for(word) : word;
    is_in_secret_ = is_secret_name(name);
    const bool sets_variable =
        variables_.contains(std::string(name)) && (begins_command || !is_pacemakers(name));
    return sets_variable || is_hidden(name, *value) ? concat({name, "=", mask_for(word)}) : word;
  }

  void note(const std::string& word, const std::string& plain, bool begins_command) {
    static const RE2 kDocument(R"re(^[^"'<]*<<-?(?:\\|["'])?([^\s"';|&<]*)(?:[^<]|$))re");
    // A command can also begin inside a word, as in "date;echo".
    const std::size_t joint = word.find_last_of(";&|(");
    const std::string program = joint != std::string::npos ? word.substr(joint + 1)
                                : begins_command           ? word
                                                           : "";
    is_in_free_text_ = is_in_free_text_ || is_one_of(program, {"echo", "/bin/echo", "printf"}) ||
                       (before_last_.ends_with("for") && word == "in");
    if (awaits_document_ && document_end_.empty()) {
      document_end_ = plain;
    } else if (!is_in_document_ && !is_comment_ &&
               RE2::PartialMatch(word, kDocument, &document_end_)) {
      awaits_document_ = true;
    }
    before_last_ = std::exchange(last_, plain);
  }

  const std::set<std::string> variables_;
  std::string last_;
  std::string before_last_;
  const char* command_ = nullptr;  // Where the line goes on after its prompt.
  bool is_comment_ = false;
  bool calls_crm_ = false;
  bool hides_line_ = false;
  bool is_in_secret_ = false;
  bool is_in_free_text_ = false;  // What echo prints, or a loop goes through.
  bool awaits_document_ = false;
  bool is_in_document_ = false;
  std::string document_end_;
};

std::string mask_words(std::string_view text) {
  // A quote that is never closed takes the rest of its line.
  static const RE2 kWord(
      R"re((\s*)((?:"(?:[^"\\]|\\(?s:.))*"|'[^']*'|["'].*|\\(?s:.)|[^\s"'])+))re");
  const std::string plain = with_plain_blanks(text);
  re2::StringPiece rest(plain);
  WordMasker masker(text);
  std::string masked;
  std::string blanks;
  std::string word;
  while (RE2::Consume(&rest, kWord, &blanks, &word)) {
    const std::string_view ahead(rest.data() - word.size(), rest.size() + word.size());
    masked += blanks + masker.mask(blanks, word, ahead);
  }
  return masked.append(rest.data(), rest.size());
}

}  // namespace

std::string mask_cib_or_text(std::string_view text) {
  return is_shell_text(text) ? mask_words(text) : mask_secrets(text);
}

}  // namespace forebeat::shells
