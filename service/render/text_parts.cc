#include "service/render/text_parts.h"

#include <algorithm>
#include <functional>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/cib/secrets.h"

namespace forebeat::service {
namespace {

constexpr std::size_t kWidestColumn = 44;

std::string effect_text(const v1::Effect& effect, Style style) {
  const std::string text = effect.description() + (effect.rests_on_promotion_scores() ? " *" : "");
  if (effect.kind() >= v1::EFFECT_KIND_DEMOTED) return style.bad(text);
  return effect.interrupted() ? style.warning(text) : style.good(text);
}

std::string value_text(bool is_set, const std::string& value) {
  if (!is_set) return "(none)";
  if (value == kMask) return "(hidden)";
  return value.empty() ? "(empty)" : value;
}

}  // namespace

std::string length_text(EpochSeconds seconds) {
  constexpr EpochSeconds kDay = EpochSeconds{24} * 60 * 60;
  const std::string days = seconds >= kDay ? std::to_string(seconds / kDay) + "d" : "";
  const auto rest = static_cast<IntervalMs>(seconds % kDay * 1000);
  return rest > 0 ? days + interval_text(rest) : days;
}

std::string values_text(const google::protobuf::RepeatedPtrField<v1::ValueChange>& values,
                        bool is_modified) {
  std::string text;
  for (const v1::ValueChange& value : values) {
    const std::string was = value_text(value.has_old_value(), value.old_value());
    const std::string is = value_text(value.has_new_value(), value.new_value());
    if (!text.empty()) text += is_modified ? ", " : " ";
    text += is_modified ? concat({value.name(), ": ", was, " -> ", is})
                        : concat({value.name(), "=", value.has_new_value() ? is : was});
  }
  return text;
}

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

std::string wait_text(EpochSeconds seconds) {
  constexpr EpochSeconds kMinute = 60;
  if (seconds > 2 * kMinute) seconds = (seconds + (kMinute / 2)) / kMinute * kMinute;
  return length_text(std::max<EpochSeconds>(seconds, 1));
}

}  // namespace forebeat::service
