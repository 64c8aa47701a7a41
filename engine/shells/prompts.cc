#include "engine/shells/prompts.h"

#include <re2/re2.h>

#include "engine/shells/lexer.h"

namespace forebeat::shells {
namespace {

constexpr std::string_view kCall =
    R"((?:sudo(?:\s+-\S+)*(?:\s+root)?\s+)?(?:/\S*/)?(?:pcs|crm)(?:\s|$))";

bool begins_with(std::string_view text, const RE2& pattern) {
  const std::string plain = with_plain_blanks(text);
  re2::StringPiece rest(plain);
  return RE2::Consume(&rest, pattern);
}

}  // namespace

Prompt prompt_of(std::string_view line) {
  static const RE2 kCrm(R"(crm\([^)]*\)([a-z_]*)[^#\s]*#)");
  // [root@node1 ~]#, root@node1:~#, node1:~ #, node1#, bash-5.1$ and $, perhaps behind "(venv)".
  static const RE2 kShell(
      R"((?:\([\w.-]+\) *)?(?:\[[^\]]*\] *[#$%]|)"
      R"((?:[\w.@-]+:[^\s#$]* *[#$>]|[\w.@-]+[#$]|[\w.-]+@[\w.-]+ +[^\s#$]* *[#$%]|[$%]))"
      R"((?:\s+|$)))");
  line = trimmed(line);
  const std::string plain = with_plain_blanks(line);
  re2::StringPiece rest(plain);
  re2::StringPiece level;
  Prompt prompt;
  if (line.starts_with('#')) {
    prompt.kind = Prompt::Kind::kHash;
    rest.remove_prefix(1);
  } else if (RE2::Consume(&rest, kCrm, &level)) {
    prompt = {Prompt::Kind::kCrm,
              line.substr(static_cast<std::size_t>(level.data() - plain.data()), level.size())};
  } else if (RE2::Consume(&rest, kShell)) {
    prompt.kind = Prompt::Kind::kShell;
  }
  prompt.command = trimmed(line.substr(line.size() - rest.size()));
  return prompt;
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t\r\\;\xC2"));
}

bool calls_tool(std::string_view text) {
  static const RE2 kPattern(std::string{kCall});
  return begins_with(text, kPattern);
}

bool may_call_tool(std::string_view text) {
  static const RE2 kPattern(concat(
      {R"re("?\$\{?[A-Za-z_]\w*\}?"?\s|for\s+\w+\s+in\s.*(?:;\s*do\b|\$)|)re",
       R"re((?:(?:[a-z./\[]|\w+=).*(?:;|&&|\|\|)\s*(?:(?:do|then|else)\s+)?|)re",
       R"re((?:\w+=\S*|ssh|env|time|timeout|nohup|exec|eval|bash|sh|su|sudo)\s(?:.*[\s'"])?)?)re",
       kCall}));
  return begins_with(text, kPattern);
}

bool holds_call(std::string_view text) {
  static const RE2 kPattern(concat({R"((?:[#$%>|(;&!\x{276F}\x{279C}]\s*|\bxargs\s(?:.*\s)?|)",
                                    R"(^(?:if|elif|while|until|then|else|do|nice|command)\s+))",
                                    kCall, R"([a-z-]|\|\s*(?:sudo\s+)?crm\s*$)"}));
  return may_call_tool(text) || RE2::PartialMatch(with_plain_blanks(text), kPattern);
}

}  // namespace forebeat::shells
