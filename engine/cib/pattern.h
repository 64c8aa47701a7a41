#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"

namespace forebeat {

// A POSIX extended regular expression, matched in linear time.
class Pattern {
 public:
  // Gives nullopt for what POSIX calls invalid. Throws a Refusal that names `source` for a valid
  // pattern that cannot be matched faithfully.
  static std::optional<Pattern> compile(std::string_view text, Source source);

  // Searches `text`. A match gives the whole of it and then each group, as views of `text`.
  std::optional<std::vector<std::string_view>> search(std::string_view text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace forebeat
