#include "service/render/partition_text.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/base/words.h"

namespace forebeat::service {
namespace {

// Longer lists are for the JSON.
constexpr int kMostLines = 20;

std::string names_text(const google::protobuf::RepeatedPtrField<std::string>& names) {
  return list_text(std::vector<std::string>(names.begin(), names.end()));
}

std::string section(std::string_view title, const std::vector<std::string>& lines, Style style) {
  if (lines.empty()) return "";
  std::string text = concat({"\n", style.bold(title), "\n"});
  const std::size_t shown = std::min<std::size_t>(lines.size(), kMostLines);
  for (std::size_t index = 0; index < shown; ++index) text += concat({"  ", lines[index], "\n"});
  if (shown == lines.size()) return text;
  return concat({text, "  ",
                 style.dim(concat(
                     {"and ", std::to_string(lines.size() - shown), " more; JSON has them all"})),
                 "\n"});
}

std::string seconds_text(double seconds) {
  constexpr double kMost = std::numeric_limits<IntervalMs>::max();
  return interval_text(static_cast<IntervalMs>(std::min(seconds * 1000, kMost)));
}

std::string delay_text(const v1::PartitionSide& side) {
  if (side.most_delay_seconds() == 0) return "at once";
  const std::string most = seconds_text(side.most_delay_seconds());
  if (side.least_delay_seconds() == side.most_delay_seconds()) return "after " + most;
  return concat({"after ", seconds_text(side.least_delay_seconds()), " to ", most});
}

std::string side_text(const v1::PartitionSide& side, const v1::PartitionSide& other) {
  if (side.nodes().empty()) return "no node of this side is online";
  std::string text =
      concat({names_text(side.nodes()), side.has_quorum() ? ": quorum" : ": no quorum"});
  if (!side.votes().empty()) text += concat({" (", side.votes(), ")"});
  if (side.shoots() && other.shoots()) text += "; shoots " + delay_text(side);
  return concat({text, "; fences ", side.fences().empty() ? "nobody" : names_text(side.fences())});
}

}  // namespace

std::string partition_text(const v1::PlanResponse& plan, Style style) {
  std::vector<std::string> lines;
  for (const v1::DoubleActivity& each : plan.split_brain())
    lines.push_back(style.bad(each.description()));
  std::string text = section("Split brain", lines, style);

  lines.clear();
  for (const v1::RaceOutcome& outcome : plan.race_outcomes()) {
    lines.push_back(concat({style.warning(concat({"if ", outcome.condition(), ":"})), " ",
                            style.plain(outcome.summary())}));
  }
  text += section("Fence race (the rest of this report follows the first outcome)", lines, style);

  for (const v1::Partition& partition : plan.partitions()) {
    text +=
        section(concat({"Partition",
                        partition.step() > 1 ? " in step " + std::to_string(partition.step()) : "",
                        partition.healed() ? ", later healed" : ""}),
                {style.plain(side_text(partition.cut_off(), partition.rest())),
                 style.plain(side_text(partition.rest(), partition.cut_off()))},
                style);
  }
  return text;
}

}  // namespace forebeat::service
