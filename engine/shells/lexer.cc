#include "engine/shells/lexer.h"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_replace.h"
#include "engine/base/refusal.h"
#include "engine/shells/other_programs.h"

namespace forebeat::shells {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kMostBytesRepeated = std::size_t{4} << 20;

bool is_operator(char c) { return std::string_view(";&|<>").find(c) != std::string_view::npos; }

// Takes a match off the start of the text, if a word ends there.
template <typename... Groups>
bool consume_words(std::string_view& text, const RE2& pattern, Groups*... groups) {
  re2::StringPiece rest(text.data(), text.size());
  if (!RE2::Consume(&rest, pattern, groups...)) return false;
  if (!rest.empty() && !is_space(rest[0]) && !is_operator(rest[0])) return false;
  text.remove_prefix(static_cast<std::size_t>(rest.data() - text.data()));
  return true;
}

std::size_t blank_size(std::string_view text) {
  if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  if (text.starts_with(kByteOrderMark)) return kByteOrderMark.size();
  return !text.empty() && is_space(text.front()) && text.front() != '\n' ? 1 : 0;
}

std::string_view after_blanks(std::string_view text) {
  while (const std::size_t size = blank_size(text)) text.remove_prefix(size);
  return text;
}

bool runs_filter(std::vector<Word> words) {
  if (words.empty()) return false;
  drop_wrappers(words);
  return is_filter(words.front().text);
}

// Before a pipe, exit and an assignment would do nothing.
bool pipes_to_filter(const ShellCommand& command, std::string_view text) {
  const std::string_view program =
      command.words.empty() ? std::string_view() : command.words.front().text;
  if (!text.starts_with('|') || program == "exit" || program.find('=') != std::string_view::npos)
    return false;
  text = after_blanks(text.substr(1));
  return is_filter(text.substr(0, text.find_first_of(" \t\r\n\xC2")));
}

bool starts_with_curly_quote(std::string_view text) {
  return is_one_of(text.substr(0, 3), {"\u201C", "\u201D", "\u2018", "\u2019"});
}

void require_xml_characters(std::string_view text, int first_line) {
  static const RE2 kAllowed(R"([\t\n\r\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}]*)");
  re2::StringPiece rest(text.data(), text.size());
  RE2::Consume(&rest, kAllowed);
  if (rest.empty()) return;
  const auto breaks = std::ranges::count(text.substr(0, text.size() - rest.size()), '\n');
  refuse_at(first_line + static_cast<int>(breaks),
            "there is a control character, or a byte that is not UTF-8", "invalid-encoding");
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  text = after_blanks(text);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string with_plain_blanks(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()}, {{kNoBreakSpace.data(), "  "}});
}

Lexer::Lexer(std::string_view text, int first_line) : rest_(text), line_(first_line) {
  require_xml_characters(text, first_line);
  // It would be one line, and a comment at its start would hide every command.
  const std::string_view body = trimmed(text);
  if (body.find('\r') != std::string_view::npos && body.find('\n') == std::string_view::npos)
    refuse_at(first_line, "the lines end in CR alone; save it with LF or CRLF", "invalid-encoding");
}

std::string_view Lexer::peek_line() const { return rest_.substr(0, rest_.find('\n')); }

std::string_view Lexer::peek_next_line() const {
  const std::string_view next = rest_.substr(std::min(peek_line().size() + 1, rest_.size()));
  return next.substr(0, next.find('\n'));
}

void Lexer::skip_line() {
  skip(peek_line().size());
  if (!done()) take();
}

char Lexer::take() {
  const char c = rest_.front();
  skip(1);
  if (c == '\n') ++line_;
  return c;
}

// Blanks after the backslash cannot be seen, and nobody means them.
bool Lexer::skip_continuation() {
  if (!rest_.starts_with('\\')) return false;
  const std::string_view after = after_blanks(rest_.substr(1));
  if (!after.empty() && after.front() != '\n') return false;
  if (is_run_ && !is_one_of(peek_line(), {"\\", "\\\r"})) {
    refuse_at(line_,
              "a blank follows the backslash, so a shell would not continue the command; remove "
              "the blank",
              "shell-syntax");
  }
  skip_line();
  if (prompted_ && (rest_.starts_with("> ") || rest_.starts_with(">\t"))) skip(2);
  return true;
}

// Says whether the line goes on.
bool Lexer::skip_blanks() {
  do {
    rest_ = after_blanks(rest_);
  } while (skip_continuation());
  return !done() && rest_.front() != '\n';
}

// Says whether there was a variable.
bool Lexer::expand(bool is_quoted, std::string& out) {
  if (!begins_with_expansion(rest_)) return false;
  out += variables_.expand(rest_, is_quoted, line_);
  return true;
}

void Lexer::read_quoted(Syntax syntax, std::string& out) {
  const int first_line = line_;
  const char quote = take();
  const std::string_view escapable = syntax == Syntax::kShell ? "\"\\$`" : "\"\\";
  while (!rest_.starts_with(quote)) {
    if (done() || (syntax == Syntax::kCrm && rest_.front() == '\n')) {
      refuse_at(first_line, "a quote is never closed", "shell-syntax");
    }
    if ((quote == '"' || syntax == Syntax::kCrm) && skip_continuation()) continue;
    if (quote == '"' && rest_.size() > 1 && rest_.front() == '\\' &&
        escapable.find(rest_[1]) != std::string_view::npos) {
      take();
    } else if (quote == '"' && syntax == Syntax::kShell && expand(/*is_quoted=*/true, out)) {
      continue;
    }
    if (rest_.starts_with("\r\n")) take();
    out += take();
  }
  take();
}

void Lexer::read_escaped(std::string& out) {
  if (skip_continuation()) return;
  take();
  out += take();
}

Word Lexer::read_word(Syntax syntax) {
  Word word{.line = line_};
  while (!done() && rest_.front() != '\n' && blank_size(rest_) == 0) {
    const char c = rest_.front();
    if (syntax == Syntax::kShell) {
      if (is_operator(c)) break;
      if (expand(/*is_quoted=*/false, word.text)) continue;
      if (rest_.starts_with("$'")) refuse_at(line_, "write $'...' as plain quotes", "shell-syntax");
    }
    if (starts_with_curly_quote(rest_) && (word.text.empty() || word.text.ends_with('='))) {
      refuse_at(line_, "a curly quote quotes nothing; retype it as \" or '", "shell-syntax");
    }
    if (c == '"' || c == '\'') {
      read_quoted(syntax, word.text);
    } else if (c == '\\') {
      read_escaped(word.text);
    } else {
      word.text += take();
    }
  }
  return word;
}

// A variable that stands alone becomes as many words as it holds.
void Lexer::read_words(std::vector<Word>& words) {
  static const RE2 kVariable(R"(\$(?:\w+|\{\w+\}))");
  std::string_view after = rest_;
  if (!consume_words(after, kVariable)) return words.push_back(read_word(Syntax::kShell));
  for (const std::string_view word : variables_.split(rest_, line_))
    words.push_back({std::string(word), line_});
}

// Says whether there was one.
bool Lexer::read_redirection(ShellCommand& command) {
  static const RE2 kJoined(R"([12]?>&[12])");
  static const RE2 kToFile(R"(([12&]?)>(>?))");
  if (consume_words(rest_, kJoined)) return true;
  re2::StringPiece rest(rest_.data(), rest_.size());
  std::string stream;
  std::string doubled;
  if (!RE2::Consume(&rest, kToFile, &stream, &doubled)) return false;
  skip(rest_.size() - rest.size());
  const Word file = skip_blanks() ? read_word(Syntax::kShell) : Word();
  if (file.text.empty()) refuse_at(line_, "> is followed by no file", "shell-syntax");
  if (stream == "2") return true;
  command.output_file = file;
  command.appends = !doubled.empty();
  return true;
}

// Commands are taken to succeed, so what follows || does not run. It must not matter if it did.
void Lexer::skip_fallback() {
  static const std::string kSimple =
      R"re((?:exit(?:[ \t]+(?:\d+|\$\?))?|true|:|)re"
      R"re(echo(?:[ \t]+(?:"(?:[^"`$\\\n]|\$[^("`\n])*"|'[^'\n]*'|>&2|[^\s;&|<>"'`(\\#]+))*))re";
  static const RE2 kHarmless(
      concat({R"(\|\|[ \t]*(?:)", kSimple, R"(|\{(?:[ \t]*)", kSimple, R"([ \t]*;)+[ \t]*\}))"}));
  if (!consume_words(rest_, kHarmless) ||
      (skip_blanks() && !rest_.starts_with(';') && !rest_.starts_with('#'))) {
    refuse_at(line_, "only exit, echo or true may follow ||, since nothing is run here",
              "shell-syntax");
  }
}

Lexer::HereDocument Lexer::begin_here_document(std::size_t command) {
  HereDocument document{.command = command, .drops_tabs = rest_.starts_with("<<-")};
  skip(document.drops_tabs ? 3 : 2);
  if (skip_blanks()) {
    const std::string_view from = rest_;
    document.end = read_word(Syntax::kShell).text;
    document.is_literal = !from.starts_with(document.end);
  }
  if (document.end.empty()) refuse_at(line_, "<< is followed by no word", "shell-syntax");
  return document;
}

Word Lexer::read_here_document(const HereDocument& document) {
  Word body{.line = line_};
  while (true) {
    if (done()) refuse_at(body.line - 1, "the here-document never ends", "shell-syntax");
    if (prompted_ && rest_.starts_with("> ")) skip(2);
    while (document.drops_tabs && rest_.starts_with('\t')) skip(1);
    const std::string_view line = peek_line();
    if (line.starts_with(document.end) && trimmed(line) == document.end) {
      if (!is_run_ || is_one_of(line.substr(document.end.size()), {"", "\r"})) break;
      refuse_at(line_,
                "a blank follows the last word of the here-document, so a shell would not end it "
                "here; remove the blank",
                "shell-syntax");
    }
    while (!done() && rest_.front() != '\n') {
      if (!document.is_literal && expand(/*is_quoted=*/true, body.text)) continue;
      if (!document.is_literal && is_one_of(rest_.substr(0, 2), {"\\$", "\\`", "\\\\"})) take();
      body.text += take();
    }
    if (!done()) body.text += take();
  }
  skip_line();
  return body;
}

bool Lexer::is_assignment(const ShellCommand& command) {
  const std::vector<Word>& words = command.words;
  const bool is_declared = words.size() == 2 && is_one_of(words[0].text, {"export", "readonly"});
  return (words.size() == 1 || is_declared) && variables_.assign(words.back().text, rest_);
}

void Lexer::begin_loop(std::string name) {
  Loop loop{.line = line_, .name = std::move(name)};
  while (skip_blanks() && !is_operator(rest_.front()) && !rest_.starts_with('#'))
    read_words(loop.values);
  const auto is_pattern = [](const Word& value) {
    return value.text.find_first_of("*?[{") != std::string::npos;
  };
  if (loop.values.empty() || std::ranges::any_of(loop.values, is_pattern))
    refuse_at(line_, "write out the words that this loop goes through", "shell-syntax");
  loops_.push_back(std::move(loop));
}

void Lexer::begin_turn() {
  Loop& loop = loops_.back();
  bytes_repeated_ += loop.body.size() - rest_.size();
  if (bytes_repeated_ > kMostBytesRepeated)
    refuse_over_limit("size-limit", {.line = loop.line},
                      "the loops repeat more than the limit of 4 MiB");
  rest_ = loop.body;
  line_ = loop.body_line;
  variables_.set(loop.name, loop.values[loop.turns++].text);
}

// At the start of a command. Says whether there was one.
bool Lexer::read_loop_keyword() {
  static const RE2 kFor(R"(for[ \t]+([A-Za-z_]\w*)[ \t]+in)");
  static const RE2 kDo("do");
  static const RE2 kDone("done");
  if (!loops_.empty() && loops_.back().turns == 0) {
    if (!consume_words(rest_, kDo)) refuse_at(line_, "a loop goes on with do", "shell-syntax");
    loops_.back().body = rest_;
    loops_.back().body_line = line_;
    begin_turn();
  } else if (std::string name; consume_words(rest_, kFor, &name)) {
    begin_loop(std::move(name));
  } else if (loops_.empty() || !consume_words(rest_, kDone)) {
    return false;
  } else if (loops_.back().turns < loops_.back().values.size()) {
    begin_turn();
  } else {
    loops_.pop_back();
  }
  return true;
}

// Goes on with the last of the commands. That has no words afterwards, and is conditional if the
// line ends in &&.
void Lexer::read_commands_of_line(std::vector<ShellCommand>& commands) {
  std::vector<HereDocument> documents;
  const auto end_command = [&](bool is_next_conditional) {
    if (is_assignment(commands.back())) commands.back().words.clear();
    commands.push_back({.is_conditional = is_next_conditional});
  };
  while (skip_blanks() && !rest_.starts_with('#')) {
    if (rest_.starts_with(';') || rest_.starts_with("&&")) {
      const bool is_conditional = rest_.starts_with("&&");
      if (is_conditional && runs_filter(commands.back().words)) {
        refuse_at(line_,
                  "whether the rest runs depends on what is found, and nothing is run; leave the "
                  "test out",
                  "shell-syntax");
      }
      skip(is_conditional ? 2 : 1);
      end_command(is_conditional);
    } else if (rest_.starts_with("||")) {
      skip_fallback();
    } else if (pipes_to_filter(commands.back(), rest_)) {
      skip(1);
      end_command(false);
    } else if (rest_.starts_with("<<")) {
      documents.push_back(begin_here_document(commands.size() - 1));
    } else if (read_redirection(commands.back())) {
      continue;
    } else if (is_operator(rest_.front())) {
      refuse_at(line_,
                concat({rest_.starts_with('|') ? "a pipe" : rest_.substr(0, 1),
                        " needs a shell, and nothing is run here; if it is part of a value, quote "
                        "the value"}),
                "shell-syntax");
    } else if (!commands.back().words.empty() || !documents.empty() || !read_loop_keyword()) {
      read_words(commands.back().words);
    }
  }
  if (!commands.back().words.empty()) end_command(false);
  skip_line();
  for (const HereDocument& each : documents)
    commands[each.command].input = read_here_document(each);
}

std::vector<ShellCommand> Lexer::read_shell_line(bool prompted, bool is_run) {
  is_run_ = is_run;
  prompted_ = prompted;
  std::vector<ShellCommand> commands(1);
  read_commands_of_line(commands);
  while (!loops_.empty() || (commands.back().is_conditional && !done())) {
    if (done()) refuse_at(loops_.back().line, "the loop never ends", "shell-syntax");
    if (prompted_ && rest_.starts_with("> ")) skip(2);
    read_commands_of_line(commands);
  }
  std::erase_if(commands, [](const ShellCommand& command) { return command.words.empty(); });
  return commands;
}

std::vector<Word> Lexer::read_crm_line() {
  prompted_ = true;
  is_run_ = false;
  std::vector<Word> words;
  while (skip_blanks()) words.push_back(read_word(Syntax::kCrm));
  skip_line();
  return words;
}

std::string Lexer::read_raw_line() {
  prompted_ = is_run_ = false;
  std::string text;
  while (!done() && rest_.front() != '\n') text += skip_continuation() ? '\n' : take();
  skip_line();
  return text;
}

}  // namespace forebeat::shells
