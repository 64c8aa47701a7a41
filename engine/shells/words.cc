#include "engine/shells/words.h"

#include <algorithm>
#include <utility>

#include "engine/base/refusal.h"

namespace forebeat::shells {
namespace {

bool has_equals(const Word& word) { return word.text.find('=') != std::string::npos; }

}  // namespace

MaybeText value_of(const Pairs& pairs, std::string_view name) {
  MaybeText value;
  for (const Pair& pair : pairs) {
    if (pair.name == name) value = pair.value;
  }
  return value;
}

void refuse_at(int line, std::string_view problem, std::string_view code) {
  refuse_input(code, {.line = line}, concat({"line ", std::to_string(line), ": ", problem}));
}

std::string_view Words::peek(std::size_t ahead) const {
  return ahead < left() ? std::string_view(words_[next_ + ahead].text) : std::string_view();
}

bool Words::at(std::initializer_list<std::string_view> keywords) const {
  return !done() && is_one_of(peek(), keywords);
}

bool Words::at_pair() const { return !done() && has_equals(words_[next_]); }

int Words::line() const {
  return words_.empty() ? line_ : words_[std::min(next_, words_.size() - 1)].line;
}

bool Words::skip(std::string_view keyword) {
  if (!at({keyword})) return false;
  ++next_;
  return true;
}

void Words::expect(std::string_view keyword) {
  if (!skip(keyword)) refuse_expected(concat({"'", keyword, "'"}));
}

std::string Words::take(std::string_view what) {
  if (done()) refuse_expected(what);
  return words_[next_++].text;
}

std::string Words::take_name(std::string_view what) {
  if (peek().empty() || at_pair()) refuse_expected(what);
  return take(what);
}

std::vector<std::string> Words::take_names(std::string_view what,
                                           std::initializer_list<std::string_view> until) {
  std::vector<std::string> names{take_name(what)};
  while (!done() && !at_pair() && !at(until)) names.push_back(take_name(what));
  return names;
}

Pair Words::take_pair() {
  if (!at_pair() || peek().starts_with('=')) refuse_expected("NAME=VALUE");
  const Word& word = words_[next_++];
  const std::size_t equals = word.text.find('=');
  return {word.text.substr(0, equals), word.text.substr(equals + 1), word.line};
}

Pairs Words::take_pairs() {
  Pairs pairs;
  while (at_pair()) pairs.push_back(take_pair());
  return pairs;
}

Pairs Words::take_pairs_named(std::initializer_list<std::string_view> names) {
  Pairs pairs;
  while (at_pair() && is_one_of(peek().substr(0, peek().find('=')), names)) {
    pairs.push_back(take_pair());
  }
  return pairs;
}

std::span<const Word> Words::take_rest() {
  return words_.subspan(std::exchange(next_, words_.size()));
}

void Words::finish() const {
  if (!done()) refuse_expected("the end of the command");
}

void Words::refuse_expected(std::string_view what) const {
  refuse_at(line(), concat({"expected ", what, ", but found ", next_text()}));
}

std::string Words::next_text() const {
  if (done()) return "no more";
  const std::span<const Word> before = words_.first(next_);
  const auto last_pair = std::find_if(before.rbegin(), before.rend(), has_equals);
  if (last_pair != before.rend() && !at_pair()) {
    return concat({"another word after the value of ",
                   abridged(last_pair->text.substr(0, last_pair->text.find('=')))});
  }
  if (std::ranges::count(before, "set", &Word::text) > 0) {
    return "another word";  // As in `param db set password two words`.
  }
  return concat({"'", abridged(peek().substr(0, peek().find('='))), at_pair() ? "=...'" : "'"});
}

}  // namespace forebeat::shells
