#pragma once

// Commands are data, from which parsing, help, completion and manual pages all follow.

#include <string>
#include <string_view>
#include <vector>

namespace forebeat::cli {

inline constexpr int kFine = 0;
inline constexpr int kAnswerIsNo = 1;
inline constexpr int kNoAnswer = 2;

struct Flag {
  // The words of a value such as "text|json". Empty if any value will do.
  std::vector<std::string_view> choices() const;
  bool takes_path() const { return value == "FILE" || value == "DIR" || value == "PATH"; }

  std::string name;        // Without dashes.
  std::string_view value;  // "FILE". Empty if it takes none.
  std::string_view help;
  bool repeats = false;
  char letter = 0;
  std::string_view variable;  // Of the environment, which stands in for the flag.
};

struct FlagGroup {
  std::string_view title;
  std::vector<Flag> flags;
};

// A command line that has been taken apart.
struct Invocation {
  struct Given {
    std::string flag;
    std::string value;
  };

  bool has(std::string_view flag) const;
  // Empty if the flag is not given.
  std::string value(std::string_view flag) const;
  std::vector<std::string> values(std::string_view flag) const;
  // 0 if the flag is not given. Refuses anything but a whole number above 0.
  int number(std::string_view flag) const;

  std::vector<std::string> operands;
  std::vector<Given> flags;  // In the order given.
};

struct Example {
  std::string_view purpose;
  std::string_view line;
};

struct Command {
  std::vector<Flag> flags() const;

  std::string_view name;
  // "CIB" is required, "[RESOURCE]" is not, and "PATH..." is one or more.
  std::vector<std::string_view> operands;
  std::string_view summary;
  std::string_view description;
  std::string_view exit_codes;
  std::vector<FlagGroup> groups;
  std::vector<Example> examples;
  // Throws a Refusal if it cannot answer. Null for simulate, which reads its own flags.
  int (*run)(const Invocation&) = nullptr;
};

[[noreturn]] void refuse_usage(std::string message);

}  // namespace forebeat::cli
