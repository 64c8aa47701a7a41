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

// Takes a text's words in turn. It errs towards hiding, since the text may be any script at all.
class WordMasker {
 public:
  // The name of a variable says nothing about what it is used for.
  explicit WordMasker(std::string_view text) : variables_(variables_used_in(text)) {}

  std::string mask(std::string_view blanks, const std::string& word) {
    const std::string plain = unquoted(word);
    const bool begins_line = blanks.find('\n') != std::string_view::npos || last_.empty();
    if (begins_line) begin_line(plain);
    if (is_one_of(plain, {"op", "meta", "params"})) is_in_secret_ = false;
    std::string shown = masked(word, plain,
                               begins_line || last_.ends_with(';') ||
                                   is_one_of(last_, {"&&", "do", "export", "readonly"}));
    note(word, plain);
    return shown;
  }

 private:
  void begin_line(const std::string& first) {
    is_in_secret_ = is_in_free_text_ = false;
    // Only crm's commands are known to have their secrets behind a name.
    if (std::exchange(awaits_document_, false))
      is_in_document_ = !crm::is_command(first) && !first.starts_with('#');
    if (first == document_end_) is_in_document_ = false;
  }

  std::string masked(const std::string& word, const std::string& plain, bool begins_command) {
    if (is_in_document_) return mask_for(word);
    if (is_in_free_text_) {
      const bool is_operator = word.find_first_of("|&<>") == 0;
      is_in_free_text_ = !is_operator && !word.ends_with(';');
      if (is_operator) return word;
      return mask_for(word) + (is_in_free_text_ ? "" : ";");
    }
    if (last_ == "-p" || (before_last_ == "set" && is_hidden(last_, plain) &&
                          last_.find('=') == std::string::npos)) {
      return mask_for(word);
    }
    if (plain.starts_with("-p") && plain.size() > 2) return "-p" + mask_for(word);
    const auto [name, value] = split_once(plain, '=');
    if (!value) {
      const bool hides = is_in_secret_ && !word.starts_with('\\') && !word.starts_with("--");
      return hides ? mask_for(word) : word;
    }
    is_in_secret_ = is_secret_name(name);
    const bool sets_variable =
        variables_.contains(std::string(name)) && (begins_command || !is_pacemakers(name));
    return sets_variable || is_hidden(name, *value) ? concat({name, "=", mask_for(word)}) : word;
  }

  void note(const std::string& word, const std::string& plain) {
    static const RE2 kDocument(R"(<<-?(\w*))");
    const auto is_keyword = [](const std::string& text, std::string_view keyword) {
      return text.substr(text.find_last_of(";&|(/") + 1) == keyword;
    };
    is_in_free_text_ = is_in_free_text_ || is_keyword(word, "echo") || is_keyword(word, "printf") ||
                       (is_keyword(before_last_, "for") && word == "in");
    if (awaits_document_ && document_end_.empty()) {
      document_end_ = plain;
    } else if (!is_in_document_ && RE2::PartialMatch(plain, kDocument, &document_end_)) {
      awaits_document_ = true;
    }
    before_last_ = std::exchange(last_, plain);
  }

  const std::set<std::string> variables_;
  std::string last_;
  std::string before_last_;
  std::string document_end_;
  bool is_in_secret_ = false;
  bool is_in_free_text_ = false;  // What echo prints, or a loop goes through.
  bool awaits_document_ = false;
  bool is_in_document_ = false;  // A here-document that is not for crm.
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
  while (RE2::Consume(&rest, kWord, &blanks, &word)) masked += blanks + masker.mask(blanks, word);
  return masked.append(rest.data(), rest.size());
}

}  // namespace

std::string mask_cib_or_text(std::string_view text) {
  return is_shell_text(text) ? mask_words(text) : mask_secrets(text);
}

}  // namespace forebeat::shells
