#include "clients/cli/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/base/refusal.h"
#include "engine/base/words.h"

namespace forebeat::cli {

std::vector<std::string_view> Flag::choices() const {
  const bool has_placeholder = value != lower_case(value);
  return has_placeholder ? std::vector<std::string_view>() : split_text(value, "|");
}

bool Invocation::has(std::string_view flag) const {
  return std::ranges::find(flags, flag, &Given::flag) != flags.end();
}

std::string Invocation::value(std::string_view flag) const {
  const std::vector<std::string> all = values(flag);
  return all.empty() ? "" : all.back();
}

std::vector<std::string> Invocation::values(std::string_view flag) const {
  std::vector<std::string> all;
  for (const Given& given : flags) {
    if (given.flag == flag) all.push_back(given.value);
  }
  return all;
}

int Invocation::number(std::string_view flag) const {
  if (!has(flag)) return 0;
  const std::string text = value(flag);
  int number = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < 1) {
    refuse_usage(fmt::format("--{} takes a whole number above 0, not '{}'", flag, text));
  }
  return number;
}

std::vector<Flag> Command::flags() const {
  std::vector<Flag> all;
  for (const FlagGroup& group : groups)
    all.insert(all.end(), group.flags.begin(), group.flags.end());
  return all;
}

void refuse_usage(std::string message) { refuse_input("usage", {}, std::move(message)); }

}  // namespace forebeat::cli
