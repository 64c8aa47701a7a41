#pragma once

// The shell variables that a script sets itself.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace forebeat::shells {

// Whether a shell would expand something at the start of this text.
bool begins_with_expansion(std::string_view text);

std::set<std::string> variables_used_in(std::string_view text);

class Variables {
 public:
  // Takes NAME=VALUE, and says so, if `rest` of the text uses the name. Otherwise it is more likely
  // a parameter whose line has lost its backslash.
  bool assign(std::string_view word, std::string_view rest);

  void set(const std::string& name, std::string value) { values_[name] = std::move(value); }

  // The value of the $NAME or ${NAME} that `text` begins with, which is taken off. Throws a Refusal
  // for any other expansion, and for a value that a shell would split or drop unless `is_quoted`.
  std::string_view expand(std::string_view& text, bool is_quoted, int line);
  // The same for one without quotes that is a whole word, as the words that a shell makes of it.
  std::vector<std::string_view> split(std::string_view& text, int line);

 private:
  std::map<std::string, std::string, std::less<>> values_;
  std::optional<std::set<std::string>> used_;  // From the first assignment on.
  std::size_t expanded_bytes_ = 0;
};

}  // namespace forebeat::shells
