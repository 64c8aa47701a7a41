#include "engine/shells/variables.h"

#include <re2/re2.h>

#include <cctype>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/shells/words.h"

namespace forebeat::shells {
namespace {

constexpr std::size_t kMostExpandedBytes = std::size_t{16} << 20;

[[noreturn]] void refuse_unquoted(int line) {
  refuse_at(line,
            "a shell would split this variable, or match files with it; put it in double quotes, "
            "or write out its value",
            "shell-syntax");
}

}  // namespace

bool begins_with_expansion(std::string_view text) {
  return text.starts_with('`') ||
         (text.size() > 1 && text.front() == '$' &&
          (std::isalnum(static_cast<unsigned char>(text[1])) != 0 ||
           std::string_view("_{(@*#?!$-").find(text[1]) != std::string_view::npos));
}

std::set<std::string> variables_used_in(std::string_view text) {
  static const RE2 kUse(R"(\$\{?(\w+))");
  re2::StringPiece rest(text.data(), text.size());
  std::set<std::string> names;
  for (std::string name; RE2::FindAndConsume(&rest, kUse, &name);) names.insert(name);
  return names;
}

bool Variables::assign(std::string_view word, std::string_view rest) {
  static const RE2 kAssignment(R"((?s)([A-Za-z_]\w*)=(.*))");
  std::string name;
  std::string value;
  if (!RE2::FullMatch(re2::StringPiece(word.data(), word.size()), kAssignment, &name, &value))
    return false;
  if (!used_) used_ = variables_used_in(rest);
  if (!used_->contains(name)) return false;
  set(name, std::move(value));
  return true;
}

std::string_view Variables::expand(std::string_view& text, bool is_quoted, int line) {
  static const RE2 kUse(R"(\$(?:(\w+)|\{(\w+)\}))");
  re2::StringPiece rest(text.data(), text.size());
  std::string bare;
  std::string braced;
  const auto found =
      RE2::Consume(&rest, kUse, &bare, &braced) ? values_.find(bare + braced) : values_.end();
  if (found == values_.end()) {
    refuse_at(line,
              "a shell would run a command here, or expand a variable that the text does not set; "
              "write out its value, or put "
              "it in single quotes if it is meant as it stands",
              "shell-syntax");
  }
  const std::string& value = found->second;
  if (!is_quoted && value.find_first_of(" \t\n*?[") != std::string::npos) refuse_unquoted(line);
  expanded_bytes_ += value.size();
  if (expanded_bytes_ > kMostExpandedBytes)
    refuse_over_limit("size-limit", {.line = line},
                      "the variables expand to more than the limit of 16 MiB");
  text.remove_prefix(text.size() - rest.size());
  return value;
}

std::vector<std::string_view> Variables::split(std::string_view& text, int line) {
  const std::string_view value = expand(text, /*is_quoted=*/true, line);
  if (value.find_first_of("*?[") != std::string_view::npos) refuse_unquoted(line);
  return split_text(value, " \t\n");
}

}  // namespace forebeat::shells
