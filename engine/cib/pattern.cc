#include "engine/cib/pattern.h"

#include <re2/re2.h>

#include <string>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/cib/pattern_syntax.h"

namespace forebeat {
namespace {

RE2::Options posix_options() {
  RE2::Options options;
  options.set_encoding(RE2::Options::EncodingLatin1);  // Pacemaker matches bytes.
  options.set_longest_match(true);
  options.set_dot_nl(true);
  options.set_log_errors(false);
  return options;
}

[[noreturn]] void refuse_pattern(Source source, std::string_view cause) {
  refuse_input("unsupported-pattern", source,
               concat({"the pattern of ", source.xml_id, " cannot be matched: ", cause}));
}

}  // namespace

struct Pattern::Compiled {
  explicit Compiled(const std::string& syntax) : expression(syntax, posix_options()) {}

  RE2 expression;
};

std::optional<Pattern> Pattern::compile(std::string_view text, Source source) {
  const std::optional<TranslatedPattern> translated = translate_pattern(text);
  if (!translated) return std::nullopt;
  if (!translated->unsupported.empty()) refuse_pattern(source, translated->unsupported);
  Pattern pattern;
  pattern.compiled_ = std::make_shared<const Compiled>(translated->syntax);
  if (!pattern.compiled_->expression.ok()) {
    refuse_pattern(source,
                   "it is too large; repeat counts, multiplied when nested, may reach 1000");
  }
  return pattern;
}

std::optional<std::vector<std::string_view>> Pattern::search(std::string_view text) const {
  const RE2& expression = compiled_->expression;
  const re2::StringPiece subject(text.data(), text.size());
  if (!RE2::PartialMatch(subject, expression)) return std::nullopt;
  const int count = expression.NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(count);
  expression.Match(subject, 0, subject.size(), RE2::UNANCHORED, groups.data(), count);
  std::vector<std::string_view> submatches;
  submatches.reserve(groups.size());
  for (const re2::StringPiece group : groups) submatches.emplace_back(group.data(), group.size());
  return submatches;
}

}  // namespace forebeat
