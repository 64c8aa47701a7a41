#include "engine/shells/transcript.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/shells/crm/crm.h"
#include "engine/shells/lexer.h"
#include "engine/shells/other_programs.h"
#include "engine/shells/pcs/pcs.h"
#include "engine/shells/prompts.h"
#include "engine/shells/script_files.h"

namespace forebeat::shells {
namespace {

using Kind = Prompt::Kind;

constexpr std::size_t kMostBytesReread = std::size_t{64} << 20;
constexpr std::size_t kMostCommands = 500'000;

// Of Markdown.
bool is_code_fence(std::string_view text) {
  static const RE2 kFence(R"(```+\s*[\w-]*)");
  return text.starts_with('`') && RE2::FullMatch({text.data(), text.size()}, kFence);
}

// Behind "#" or among output, where a command cannot otherwise be told from prose.
bool looks_like_command(std::string_view text) {
  return holds_call(text) || calls_other_tool(with_plain_blanks(text));
}

// Calls `visit` with the prompt of each line that does not continue another, until it says false.
template <typename Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  bool continues = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const bool is_continuation =
        std::exchange(continues, trimmed(line).ends_with('\\')) && !calls_tool(trimmed(line));
    if (!is_continuation && !visit(line)) return;
  }
}

// Guides put "# " before each command, and scripts before those that are not to run. It is a prompt
// if no command stands without one.
bool hash_is_prompt(std::string_view text) {
  bool behind_hash = false;
  bool otherwise = false;
  bool prints_configuration = false;
  for_each_line(text, [&](std::string_view line) {
    const Prompt prompt = prompt_of(line);
    if (prompt.kind == Kind::kHash) {
      behind_hash = behind_hash || may_call_tool(prompt.command);
      prints_configuration = prints_configuration || prompt.command.ends_with("configure show");
    } else if (prompt.kind == Kind::kNone) {
      otherwise = holds_call(prompt.command) ||
                  (!prints_configuration && crm::is_declaration(first_word(prompt.command)));
    }
    return !otherwise && !line.starts_with("#!");
  });
  return behind_hash && !otherwise;
}

class Reader {
 public:
  Reader(std::string_view text, std::optional<Language> only, Diagnostics& diagnostics)
      : lexer_(text),
        only_(only),
        diagnostics_(diagnostics),
        hash_is_prompt_(hash_is_prompt(text)),
        used_variables_(variables_used_in(text)) {}

  std::vector<Command> read() && {
    while (!lexer_.done() && !has_exited_) read_line();
    std::vector<Command> unpushed = files_.take_all_edits();
    if (!unpushed.empty() && (has_pushed_ || (only_ && !commands_.empty())))
      refuse_at(unpushed.front().line, "this changes a file that is never pushed");
    deliver(unpushed);
    commit();
    return std::move(commands_);
  }

 private:
  // What the lines without a prompt are, after one that has it.
  enum class Output : std::uint8_t { kNone, kMessages, kAnything };

  void read_line() {
    const std::string_view line = lexer_.peek_line();
    const Prompt prompt = prompt_of(line);
    if (prompt.command.empty() || is_code_fence(prompt.command) || is_comment(prompt) ||
        (prompt.kind == Kind::kNone && is_output(line))) {
      return lexer_.skip_line();
    }
    lexer_.skip(static_cast<std::size_t>(prompt.command.data() - line.data()));
    if (prompt.kind == Kind::kCrm) level_ = prompt.level;
    const bool prompted = prompt.kind != Kind::kNone;
    shown_ = Output::kMessages;
    if (prompt.kind == Kind::kCrm || (!prompted && is_crm_text(prompt.command))) {
      read_crm_line(prompted);
    } else {
      // In a whole configuration, such blanks come from a web page. A change may be run as it is.
      for (ShellCommand& command :
           lexer_.read_shell_line(prompted, /*is_run=*/only_ && !prompted)) {
        // In a terminal, it only leaves one of several shells.
        has_exited_ = command.words.front().text == "exit" && !prompted &&
                      output_ == Output::kNone && !std::exchange(has_inner_shell_, false);
        if (has_exited_) return note_exit(command);
        take_shell(command);
      }
    }
    if (prompted) output_ = shown_;
  }

  void note_exit(const ShellCommand& command) {
    const int line = command.words.front().line;
    if (command.is_conditional) {
      refuse_at(line,
                "whether the script ends here depends on a command, and nothing is run; leave the "
                "test out",
                "shell-syntax");
    }
    while (!lexer_.done() && trimmed(lexer_.peek_line()).empty()) lexer_.skip_line();
    if (!lexer_.done())
      diagnostics_.warning(
          "no-effect", {.line = line},
          concat({"the script exits at line ", std::to_string(line), ", so the rest is not run"}));
  }

  bool is_comment(const Prompt& prompt) {
    if (prompt.kind != Kind::kHash) return prompt.command.starts_with('#');
    if (hash_is_prompt_ && !looks_like_command(prompt.command) && !sets_variable(prompt.command))
      return true;
    if (may_call_tool(prompt.command) && !std::exchange(has_explained_hash_, true)) {
      diagnostics_.note(
          "hash-before-command", {.line = lexer_.line()},
          concat({"the # before the command at line ", std::to_string(lexer_.line()),
                  hash_is_prompt_ ? " is read as a prompt, since every command has one"
                                  : " makes it a comment"}));
    }
    if (hash_is_prompt_) return false;
    // The lines that continue a command go with it. A shell would run them, and does run a command.
    while (calls_tool(prompt.command) && trimmed(lexer_.peek_line()).ends_with('\\') &&
           !may_call_tool(prompt_of(lexer_.peek_next_line()).command)) {
      lexer_.skip_line();
    }
    return true;
  }

  [[noreturn]] void refuse_program(std::string_view program, int line) const {
    const bool is_assignment = program.find('=') != std::string_view::npos;
    refuse_at(line,
              is_assignment ? "this sets a shell variable that is never used, or the line before "
                              "lacks its closing backslash"
                            : concat({"'", abridged(program), "' is not a command of ",
                                      only_ ? program_of(*only_) : "pcs or crm"}),
              is_assignment ? "shell-syntax" : "unknown-command");
  }

  bool sets_variable(std::string_view text) const {
    static const RE2 kSetting(R"((?:(?:export|readonly) +)?(\w+)=|for +(\w+) +in )");
    re2::StringPiece rest(text.data(), text.size());
    std::string assigned;
    std::string looped;
    return RE2::Consume(&rest, kSetting, &assigned, &looped) &&
           used_variables_.contains(assigned + looped);
  }

  bool is_output(std::string_view line) const {
    const std::string_view text = trimmed(line);
    // Both tools indent the parameters that they print.
    if (output_ == Output::kNone || looks_like_command(text) || sets_variable(line)) return false;
    if (output_ == Output::kAnything) return true;
    const std::string_view word = first_word(text);
    if (equals_ignoring_case(word, "error:")) {
      refuse_at(lexer_.line(), "the command before this message failed; leave both out");
    }
    // Both tools begin each message with a capital.
    return std::isupper(static_cast<unsigned char>(text.front())) != 0 &&
           word.find('=') == std::string_view::npos;
  }

  bool is_crm_text(std::string_view text) const {
    if (only_ == Language::kPcs || calls_tool(text)) return false;
    return level_.has_value() || crm::is_command(first_word(text));
  }

  void read_crm_line(bool prompted) {
    Command command{.language = Language::kCrm, .line = lexer_.line()};
    require(Language::kCrm, command.line);
    if (first_word(trimmed(lexer_.peek_line())) == "xml") {
      lexer_.skip(lexer_.peek_line().find("xml"));
      command.words = {{"xml", command.line}, {lexer_.read_raw_line().substr(3), command.line}};
    } else {
      command.words = lexer_.read_crm_line();
    }
    if (command.words.empty()) return;
    const std::string& first = command.words.front().text;
    if (is_one_of(first, {"up", "cd", "end", "back", "quit", "exit", "bye"})) {
      level_.reset();
      return commit();
    }
    command.loaded = !level_ || (!prompted && output_ != Output::kNone);
    const std::string level = level_.value_or("");
    if (!crm::begins_with_level(command.words)) {
      const bool is_at_top = level.empty() && first == "status";
      if (!is_at_top) {
        command.words.insert(command.words.begin(),
                             {level.empty() ? "configure" : level, command.line});
      }
    }
    take_crm(std::move(command), /*waits_for_commit=*/true);
  }

  void count(const Command& command) {
    if (++commands_read_ <= kMostCommands) return;
    refuse_over_limit("size-limit", {.line = command.line},
                      "there are more commands than the limit of 500,000");
  }

  void take_crm(Command command, bool waits_for_commit) {
    count(command);
    Words words(command.words, command.line);
    if (words.left() == 0 || (words.left() == 1 && words.at({"configure", "resource", "node"}))) {
      level_ = words.peek();
    } else if (words.peek() == "configure" && words.peek(1) == "commit") {
      commit();
    } else if (crm::only_shows(command)) {
      shown_ = words.peek(1) == "show" && words.at({"configure"}) ? Output::kMessages
                                                                  : Output::kAnything;
    } else if (waits_for_commit && words.at({"configure"})) {
      uncommitted_.push_back(std::move(command));
    } else {
      deliver_alone(std::move(command));
    }
  }

  void take_shell(ShellCommand& shell) {
    drop_wrappers(shell.words);
    const auto [program, line] = shell.words.front();
    if (shell.output_file) files_.forget(*shell.output_file);
    if (program == "pcs" || program == "crm") {
      const Language language = program == "pcs" ? Language::kPcs : Language::kCrm;
      require(language, line);
      const std::span<const Word> arguments = std::span(shell.words).subspan(1);
      level_.reset();
      if (language == Language::kCrm) return take_crm_program(shell, arguments);
      return take_pcs(pcs::command_of(arguments, line), shell.output_file);
    }
    if (program == "sleep" ||
        (program == "crm_resource" && shell.words.size() == 2 && shell.words[1].text == "--wait")) {
      return deliver_alone({.words = {{"status", line}, {"wait", line}}, .line = line});
    }
    if (program == "cp" && shell.words.size() == 3 &&
        files_.copy_cib(shell.words[1], shell.words[2]))
      return;
    if (prints_cib(shell.words) && shell.output_file && !shell.appends)
      return files_.save_cib(*shell.output_file, commands_.size());
    if (program == "cat" && shell.words.size() == 1 && shell.input && shell.output_file &&
        !shell.appends) {
      return files_.write(*shell.output_file, *shell.input);
    }
    if (program == "cd" && !files_.has_relative_path()) return;
    if (opens_shell(shell.words) && !shell.input) {
      has_inner_shell_ = true;
      return;
    }
    if (!changes_nothing(shell.words)) refuse_program(program, line);
    if (program != "cat") shown_ = Output::kAnything;
  }

  void take_crm_program(const ShellCommand& shell, std::span<const Word> arguments) {
    const int line = shell.words.front().line;
    const bool has_file =
        arguments.size() > 1 && is_one_of(arguments.rbegin()[1].text, {"-f", "--file"});
    Command command = crm::command_of(arguments.first(arguments.size() - (has_file ? 2 : 0)), line);
    if (has_file) return read_crm_text(text_in(arguments.back(), shell), "");
    if (command.words.size() == 4 && match_path("configure load update", command) > 0)
      return read_crm_text(text_in(command.words.back(), shell), std::nullopt);
    if (shell.input && command.words.size() <= 1)
      return read_crm_text(*shell.input, command.words.empty() ? "" : command.words.front().text);
    take_crm(std::move(command), /*waits_for_commit=*/false);
  }

  const Word& text_in(const Word& file, const ShellCommand& shell) {
    return file.text == "-" && shell.input ? *shell.input : files_.text_in(file);
  }

  // crm commits when its input ends. Without a level, the text is loaded.
  void read_crm_text(const Word& text, const std::optional<std::string>& level) {
    bytes_reread_ += text.text.size();
    if (bytes_reread_ > kMostBytesReread)
      refuse_over_limit("size-limit", {.line = text.line},
                        "crm is given more than the limit of 64 MiB");
    commit();
    Lexer outer = std::exchange(lexer_, Lexer(text.text, text.line));
    const Output output = std::exchange(output_, Output::kNone);
    level_ = level;
    while (!lexer_.done()) {
      const std::string_view line = trimmed(lexer_.peek_line());
      if (is_one_of(line, {"quit", "exit", "bye"})) break;
      if (level && !level_) level_ = "";
      if (line.starts_with('#')) {
        lexer_.skip_line();
      } else {
        read_crm_line(/*prompted=*/false);
      }
    }
    commit();
    level_.reset();
    output_ = output;
    lexer_ = std::move(outer);
  }

  void take_pcs(Command command, const std::optional<Word>& output_file) {
    count(command);
    Words words(command.words, command.line);
    const bool is_about_file = words.peek() == "cluster";
    if (is_about_file && words.peek(1) == "cib-push") return push(command);
    if (is_about_file && words.peek(1) == "cib") {
      files_.save_cib(output_file.value_or(Word{std::string(words.peek(2)), command.line}),
                      commands_.size());
    }
    if (pcs::only_shows(command)) {
      if (command.option("--output-format") != "cmd") shown_ = Output::kAnything;
    } else if (command.has("-f")) {
      files_.edit(std::move(command));
    } else {
      deliver_alone(std::move(command));
    }
  }

  void push(const Command& command) {
    const auto is_file = [](const Word& word) { return word.text.find('=') == std::string::npos; };
    const auto name = std::find_if(command.words.begin() + 2, command.words.end(), is_file);
    if (name == command.words.end()) refuse_at(command.line, "cib-push names no file");
    std::vector<Command> pushed = files_.take_edits(*name);
    const std::optional<std::size_t> saved = files_.commands_in(*name);
    if (!saved && (pushed.empty() || files_.was_written(*name))) {
      refuse_at(command.line,
                "this pushes a file that no command here has made from the cluster's CIB; give "
                "that file");
    }
    const Command* missed = saved ? first_edit_from(*saved) : nullptr;
    const auto is_base = [](const Word& word) { return word.text.starts_with("diff-against="); };
    if (missed != nullptr && std::ranges::none_of(command.words, is_base)) {
      refuse_at(command.line,
                concat({"this pushes a copy from before line ", std::to_string(missed->line),
                        ", and would undo that; save it later, or give diff-against"}));
    }
    const bool stays_current = saved && missed == nullptr;
    has_pushed_ = true;
    if (command.has("--wait") && !pushed.empty()) pushed.back().options["--wait"];
    deliver(pushed);
    if (stays_current) files_.save_cib(*name, commands_.size());
  }

  // Null if the commands from that place on leave the configuration as it is.
  const Command* first_edit_from(std::size_t place) const {
    for (const Command& command : std::span(commands_).subspan(place)) {
      const Words words(command.words, command.line);
      const bool edits_nothing =
          words.peek() == "status" || is_one_of(words.peek(1), {"cleanup", "refresh", "restart"}) ||
          (words.peek() == "cluster" && is_one_of(words.peek(1), {"start", "stop"}));
      if (!edits_nothing) return &command;
    }
    return nullptr;
  }

  void require(Language language, int line) const {
    if (!only_ || only_ == language) return;
    refuse_at(line,
              concat({"this is for ", program_of(language), ", and not for ", program_of(*only_)}),
              "unknown-command");
  }

  void commit() {
    crm::order_for_loading(uncommitted_);
    deliver(uncommitted_);
  }

  void deliver_alone(Command command) {
    commit();
    command.batch = ++batches_;
    commands_.push_back(std::move(command));
  }

  void deliver(std::vector<Command>& batch) {
    ++batches_;
    for (Command& command : batch) {
      command.batch = batches_;
      commands_.push_back(std::move(command));
    }
    batch.clear();
  }

  Lexer lexer_;
  std::optional<Language> only_;
  Diagnostics& diagnostics_;
  const bool hash_is_prompt_;
  const std::set<std::string> used_variables_;
  bool has_explained_hash_ = false;
  Output output_ = Output::kNone;
  Output shown_ = Output::kNone;      // By the line being read.
  std::optional<std::string> level_;  // Inside an interactive crm.
  ScriptFiles files_;
  std::size_t bytes_reread_ = 0;
  bool has_exited_ = false;
  bool has_inner_shell_ = false;
  bool has_pushed_ = false;
  std::size_t commands_read_ = 0;
  std::vector<Command> uncommitted_;
  std::vector<Command> commands_;
  int batches_ = 0;
};

}  // namespace

MaybeText Command::option(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? MaybeText() : found->second;
}

std::vector<Command> read_commands(std::string_view text, std::optional<Language> only,
                                   Diagnostics& diagnostics) {
  return Reader(text, only, diagnostics).read();
}

bool is_shell_text(std::string_view text) {
  bool has_command = false;
  bool has_markup = false;
  for_each_line(text, [&](std::string_view line) {
    has_markup = trimmed(line).starts_with('<');
    if (has_markup) return false;
    const Prompt prompt = prompt_of(line);
    has_command = has_command || may_call_tool(prompt.command) ||
                  (prompt.kind != Kind::kHash && crm::is_declaration(first_word(prompt.command)));
    return true;
  });
  return has_command && !has_markup;
}

}  // namespace forebeat::shells
