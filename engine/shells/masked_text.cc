#include "engine/shells/masked_text.h"

#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include "engine/cib/cluster_options.h"
#include "engine/cib/masked_text.h"
#include "engine/cib/meta_names.h"
#include "engine/cib/secrets.h"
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

std::string mask_words(std::string_view text) {
  // A quote that is never closed takes the rest of its line.
  static const RE2 kWord(
      R"re((\s*)((?:"(?:[^"\\]|\\(?s:.))*"|'[^']*'|["'].*|\\(?s:.)|[^\s"'])+))re");
  re2::StringPiece rest(text.data(), text.size());
  // The name of a variable says nothing about what it is used for.
  const std::set<std::string> variables = variables_used_in(text);
  std::string masked;
  std::string blanks;
  std::string word;
  std::vector<std::string> before(2);
  bool is_in_secret = false;
  bool is_in_loop_head = false;
  while (RE2::Consume(&rest, kWord, &blanks, &word)) {
    const std::string plain = unquoted(word);
    const std::size_t equals = plain.find('=');
    const std::string name = plain.substr(0, equals);
    const bool is_value = (before[0] == "set" && is_hidden(before[1], plain) &&
                           before[1].find('=') == std::string::npos) ||
                          before[1] == "-p";
    masked += blanks;
    if (blanks.find('\n') != std::string::npos || is_one_of(plain, {"op", "meta", "params"}))
      is_in_secret = false;
    is_in_loop_head = is_in_loop_head && blanks.find('\n') == std::string::npos;
    if (is_in_loop_head) {
      is_in_loop_head = !word.ends_with(';');
      masked += mask_for(word) + (is_in_loop_head ? "" : ";");
    } else if (equals != std::string::npos && !is_value) {
      masked += (variables.contains(name) && !is_pacemakers(name)) ||
                        is_hidden(name, plain.substr(equals + 1))
                    ? concat({name, "=", mask_for(word)})
                    : word;
      is_in_secret = is_secret_name(name);
    } else {
      masked += is_value || (is_in_secret && !word.starts_with('\\') && !word.starts_with("--"))
                    ? mask_for(word)
                    : word;
    }
    is_in_loop_head = is_in_loop_head || (before[0] == "for" && word == "in");
    before = {before[1], plain};
  }
  return masked.append(rest.data(), rest.size());
}

}  // namespace

std::string mask_cib_or_text(std::string_view text) {
  return is_shell_text(text) ? mask_words(text) : mask_secrets(text);
}

}  // namespace forebeat::shells
