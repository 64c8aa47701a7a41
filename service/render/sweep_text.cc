#include <algorithm>
#include <string>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/render/analysis_text.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

constexpr int kMostSweepRows = 60;

std::string names_text(const google::protobuf::RepeatedPtrField<std::string>& names) {
  constexpr std::size_t kMostNames = 3;
  const std::vector<std::string> all(names.begin(), names.end());
  return all.empty() ? "-" : list_text(all, kMostNames);
}

std::string sweep_matrix(const std::vector<const v1::SweepResult*>& results, Style style) {
  std::vector<std::vector<std::string>> rows = {
      {"failure", "lost", "not promoted", "collateral", "degraded"}};
  for (const v1::SweepResult* result : results) {
    std::string_view ending =
        result->ending() == v1::ENDING_STUCK ? " (stuck)" : " (never settles)";
    if (result->ending() == v1::ENDING_QUIET) ending = result->unnoticed() ? " (unnoticed)" : "";
    std::string note(ending);
    if (!result->race_outcome().empty())
      note = concat({" (fence race: ", result->race_outcome(), ")"});
    if (!result->split_brain().empty())
      note = concat({" (split brain: ", names_text(result->split_brain()), ")"});
    rows.push_back({concat({result->name(), note}), names_text(result->lost()),
                    names_text(result->lost_promoted()), names_text(result->collateral()),
                    names_text(result->degraded())});
  }
  std::vector<std::size_t> widths(rows.front().size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text = "\n";
  for (std::size_t place = 0; place < rows.size(); ++place) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      line += padded(rows[place][column], widths[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    const v1::Impact impact = place == 0 ? v1::IMPACT_UNSPECIFIED : results[place - 1]->impact();
    auto dress = place == 0 ? &Style::bold : &Style::plain;
    if (impact == v1::IMPACT_COLLATERAL) dress = &Style::warning;
    if (impact >= v1::IMPACT_LOST_PROMOTED) dress = &Style::bad;
    text += concat({"  ", (style.*dress)(line), "\n"});
  }
  return text;
}

}  // namespace

std::string text_of(const v1::SweepResponse& sweep, Style style) {
  std::string text = style.bold(sweep.verdict().summary()) + "\n";
  std::vector<const v1::SweepResult*> rows;
  int unshown = 0;
  int harmless = 0;
  for (const int index : sweep.verdict().ranking()) {
    if (index < 0 || index >= sweep.results_size()) continue;
    const v1::SweepResult& result = sweep.results(index);
    if (result.impact() == v1::IMPACT_RECOVERED && result.ending() == v1::ENDING_QUIET &&
        result.race_outcome().empty()) {
      ++harmless;
    } else if (std::ssize(rows) < kMostSweepRows) {
      rows.push_back(&result);
    } else {
      ++unshown;
    }
  }
  if (!rows.empty()) text += sweep_matrix(rows, style);
  if (unshown > 0) text += more_line(unshown, "milder failure", style);
  if (harmless > 0) {
    text += concat(
        {"  ", style.dim(count_text(harmless, "failure") + " recovered without harm to others"),
         "\n"});
  }
  return concat({text, diagnostics_text(sweep.diagnostics(), style),
                 assumptions_text(sweep.assumptions(), style),
                 release_line(sweep.pacemaker_release(), style)});
}

}  // namespace forebeat::service
