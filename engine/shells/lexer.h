#pragma once

// Splits text into words, as a POSIX shell or as crm's own reader would. Only the variables
// that the text itself sets are expanded.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/shells/variables.h"
#include "engine/shells/words.h"

namespace forebeat::shells {

struct ShellCommand {
  std::vector<Word> words;
  std::optional<Word> output_file;  // That of "> FILE".
  bool appends = false;
  bool is_conditional = false;  // It follows &&.
  std::optional<Word> input;    // A here-document, with its first line.
};

// Every method that reads leaves it at the start of a line. They throw a Refusal for what a shell
// would have to run or look up: substitutions, pipes and the like.
class Lexer {
 public:
  // Refuses text that is not UTF-8, or that holds what no CIB can.
  explicit Lexer(std::string_view text, int first_line = 1);

  bool done() const { return rest_.empty(); }
  int line() const { return line_; }
  // What is left of the current line.
  std::string_view peek_line() const;
  std::string_view peek_next_line() const;
  void skip(std::size_t bytes) { rest_.remove_prefix(bytes); }
  void skip_line();

  // The commands of a line and its continuations, and of every turn of a loop that it begins. After
  // a prompt, continuations can begin with "> ". If a shell `is_run` on the text, blanks that would
  // mislead it are an error.
  std::vector<ShellCommand> read_shell_line(bool prompted, bool is_run);
  // In crm's own language, only quotes and backslashes are special.
  std::vector<Word> read_crm_line();
  // A line and its continuations as they are, with a line break for each backslash.
  std::string read_raw_line();

 private:
  enum class Syntax : bool { kShell, kCrm };

  struct HereDocument {
    std::size_t command = 0;  // Its place in the line.
    std::string end;
    bool is_literal = false;
    bool drops_tabs = false;
  };

  struct Loop {
    int line = 0;
    std::string name;
    std::vector<Word> values;
    std::size_t turns = 0;  // None before its "do".
    std::string_view body;  // The text from its "do" on.
    int body_line = 0;
  };

  bool skip_continuation();
  bool skip_blanks();
  Word read_word(Syntax syntax);
  void read_words(std::vector<Word>& words);
  void read_quoted(Syntax syntax, std::string& out);
  void read_escaped(std::string& out);
  bool expand(bool is_quoted, std::string& out);
  void skip_fallback();
  HereDocument begin_here_document(std::size_t command);
  Word read_here_document(const HereDocument& document);
  bool is_assignment(const ShellCommand& command);
  bool read_redirection(ShellCommand& command);
  bool read_loop_keyword();
  void begin_loop(std::string name);
  void begin_turn();
  void read_commands_of_line(std::vector<ShellCommand>& commands);
  char take();

  std::string_view rest_;
  int line_;
  bool prompted_ = false;
  bool is_run_ = false;
  Variables variables_;
  std::vector<Loop> loops_;  // The innermost last.
  std::size_t bytes_repeated_ = 0;
};

// Without the blanks at either end, among which are those of web pages and Windows.
std::string_view trimmed(std::string_view text);

// With two spaces for each no-break space, so that every byte keeps its place.
std::string with_plain_blanks(std::string_view text);

}  // namespace forebeat::shells
