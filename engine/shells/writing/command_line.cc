#include "engine/shells/writing/command_line.h"

#include <algorithm>
#include <cctype>

#include "engine/base/text.h"

namespace forebeat::shells {
namespace {

bool is_letter_or_digit(char c) {
  return static_cast<unsigned char>(c) < 0x80 && std::isalnum(c) != 0;
}

bool is_plain(char c) {
  return is_letter_or_digit(c) || std::string_view("_@%+=:,./-").find(c) != std::string_view::npos;
}

}  // namespace

std::string quoted(std::string_view word) {
  // zsh expands a word that begins with "=".
  if (!word.empty() && word.front() != '=' && std::ranges::all_of(word, is_plain))
    return std::string(word);
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

std::string variable_for(std::string_view name) {
  std::string variable = "\"${VALUE_OF_";
  for (const char c : name)
    variable += is_letter_or_digit(c) ? static_cast<char>(std::toupper(c)) : '_';
  return variable + ":?}\"";
}

CommandLine& CommandLine::add(std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) text_ += " " + quoted(word);
  return *this;
}

CommandLine& CommandLine::pair(std::string_view name, std::string_view value) {
  return add({concat({name, "=", value})});
}

CommandLine& CommandLine::value(std::string_view prefix, std::string_view name,
                                std::string_view value, std::string_view shown) {
  if (value.empty() || shown == value) return add({concat({prefix, value})});
  text_ += concat({" ", prefix.empty() ? "" : quoted(prefix), variable_for(name)});
  return *this;
}

}  // namespace forebeat::shells
