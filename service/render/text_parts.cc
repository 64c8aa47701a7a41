#include "service/render/text_parts.h"

#include <algorithm>
#include <functional>

#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::service {
namespace {

constexpr std::size_t kWidestColumn = 44;

std::string effect_text(const v1::Effect& effect, Style style) {
  const std::string text = effect.description() + (effect.rests_on_promotion_scores() ? " *" : "");
  if (effect.kind() >= v1::EFFECT_KIND_DEMOTED) return style.bad(text);
  return effect.interrupted() ? style.warning(text) : style.good(text);
}

}  // namespace

std::string heading(std::string_view title, Style style) { return "\n" + style.bold(title) + "\n"; }

std::string padded(std::string_view text, std::size_t width) {
  return concat({text, std::string(width - std::min(width, text.size()) + 2, ' ')});
}

std::string more_line(int count, std::string_view noun, Style style) {
  return concat(
      {"  ", style.dim(concat({"and ", count_text(count, noun), "; JSON has them all"})), "\n"});
}

std::string effect_table(std::vector<EffectRow> rows, Style style) {
  std::ranges::stable_sort(rows, std::greater(),
                           [](const EffectRow& row) { return row.effect->kind(); });
  std::size_t width = 0;
  for (const EffectRow& row : rows) width = std::max(width, row.effect->resource().size());
  width = std::min(width, kWidestColumn);
  std::string text;
  bool rests = false;
  for (const EffectRow& row : rows) {
    text += concat({"  ", style.plain(padded(row.effect->resource(), width)),
                    effect_text(*row.effect, style), "\n"});
    for (const std::string& note : row.notes) {
      text += concat({"  ", padded("", width), style.plain(note), "\n"});
    }
    rests |= row.effect->rests_on_promotion_scores();
  }
  if (rests)
    text += concat({"  ", style.dim("* rests on promotion scores, which agents set"), "\n"});
  return text;
}

std::string ending_text(const std::string& reason, Style style) {
  return reason.empty() ? "" : style.bad(concat({"It does not end well: ", reason, "."})) + "\n";
}

}  // namespace forebeat::service
