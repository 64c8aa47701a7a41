#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace forebeat::shells {

// As one word of a POSIX shell, whatever it holds.
std::string quoted(std::string_view word);

// A command that is safe to paste into a shell.
class CommandLine {
 public:
  // `start` is ours, and is taken as it is.
  explicit CommandLine(std::string_view start) : text_(start) {}

  CommandLine& add(std::initializer_list<std::string_view> words);
  CommandLine& pair(std::string_view name, std::string_view value);
  // Adds `prefix` and the value of the setting `name` as one word. `shown` is what the secrets rule
  // gives for it. For a hidden value there is a variable, without which the shell stops.
  CommandLine& value(std::string_view prefix, std::string_view name, std::string_view value,
                     std::string_view shown);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// "${VALUE_OF_PASSWORD:?}", with the quotes.
std::string variable_for(std::string_view name);

}  // namespace forebeat::shells
