#pragma once

// The words of one command, and a cursor over them.

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/text.h"

namespace forebeat::shells {

// Without its quotes and escapes.
struct Word {
  std::string text;
  int line = 0;
};

// NAME=VALUE.
struct Pair {
  std::string name;
  std::string value;
  int line = 0;
};
using Pairs = std::vector<Pair>;

// The last value of that name.
MaybeText value_of(const Pairs& pairs, std::string_view name);

// Throws a Refusal whose message begins with the line.
[[noreturn]] void refuse_at(int line, std::string_view problem,
                            std::string_view code = "invalid-command");

// Whatever is not as expected throws a Refusal. It never quotes a value, nor a word that follows
// one, which can be the rest of a password that lost its quotes.
class Words {
 public:
  // `line` stands in for that of the words if there are none.
  Words(std::span<const Word> words, int line) : words_(words), line_(line) {}

  bool done() const { return next_ == words_.size(); }
  std::size_t left() const { return words_.size() - next_; }
  // Empty past the end.
  std::string_view peek(std::size_t ahead = 0) const;
  bool at(std::initializer_list<std::string_view> keywords) const;
  bool at_pair() const;
  // That of the next word, or at the end of the last.
  int line() const;

  // Takes the next word if it is this one.
  bool skip(std::string_view keyword);
  void expect(std::string_view keyword);
  // `what` is for the error, as in "a node".
  std::string take(std::string_view what);
  // Likewise, but NAME=VALUE will not do.
  std::string take_name(std::string_view what);
  // At least one, up to the end, a pair or one of the keywords.
  std::vector<std::string> take_names(std::string_view what,
                                      std::initializer_list<std::string_view> until = {});
  Pair take_pair();
  // As many as follow.
  Pairs take_pairs();
  Pairs take_pairs_named(std::initializer_list<std::string_view> names);
  std::span<const Word> take_rest();
  void finish() const;

  // "expected WHAT, but found ...".
  [[noreturn]] void refuse_expected(std::string_view what) const;

 private:
  std::string next_text() const;

  std::span<const Word> words_;
  std::size_t next_ = 0;
  int line_;
};

}  // namespace forebeat::shells
