#include "engine/world/clock.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/cib/conditions.h"

namespace forebeat::world {
namespace {

constexpr IntervalMs kDefaultRecheckInterval = 15 * 60 * 1000;

// Where Abseil looks.
std::string_view zone_folder() {
  const char* const chosen = std::getenv("TZDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/usr/share/zoneinfo";
}

// "+02:00", "-0530" or "+02", in seconds. In a URL a plus sign turns into a space.
std::optional<int> parse_offset(const std::string& text) {
  static const RE2 offset(R"(( ?[-+]| )([01]\d|2[0-3])(?::?([0-5]\d))?)");
  std::string sign;
  int hours = 0;
  std::string minutes;
  if (!RE2::FullMatch(text, offset, &sign, &hours, &minutes)) return std::nullopt;
  const int seconds = (hours * 3600) + (parse_bounded_integer(minutes, 0) * 60);
  return sign.ends_with('-') ? -seconds : seconds;
}

void collect_date_expressions(const Element& element, std::vector<const Element*>& found) {
  if (element.name() == "date_expression") found.push_back(&element);
  for (const Element* child : element.children()) collect_date_expressions(*child, found);
}

std::vector<const Element*> date_expressions(const Document& cib) {
  std::vector<const Element*> found;
  collect_date_expressions(*cib.root().child("configuration"), found);
  return found;
}

bool has_date_spec(const Element* expression) { return expression->child("date_spec") != nullptr; }

bool depends_on_zone(const Element* expression) {
  const DateTime east{.utc_offset_seconds = 3600};
  const auto is_local = [&](std::string_view name) {
    const std::string_view text = expression->attribute(name).value_or("");
    const std::optional<DateTime> time = parse_date_time(text, {});
    return time && time->epoch != parse_date_time(text, east)->epoch;
  };
  return has_date_spec(expression) || is_local("start") || is_local("end");
}

absl::TimeZone zone_of(const Situation& situation) {
  return situation.time_zone.value_or(absl::UTCTimeZone());
}

// Of an option that only the controller reads.
EpochSeconds seconds_of_option(WorkingSet& cluster, std::string_view name, IntervalMs fallback) {
  NameValues options;
  cluster.evaluator.fill(
      options, cluster.evaluator.sets({cluster.section("crm_config")}, "cluster_property_set"));
  const MaybeText text = options.find(name);
  const EpochSeconds milliseconds = (text ? parse_interval(text) : std::nullopt).value_or(fallback);
  return (milliseconds + 999) / 1000;
}

}  // namespace

absl::TimeZone parse_time_zone(std::string_view name) {
  const std::string text(name);
  if (text == "UTC" || text == "Z") return absl::UTCTimeZone();
  if (const std::optional<int> offset = parse_offset(text)) return absl::FixedTimeZone(*offset);
  // Abseil opens whatever path it is given, and remembers every name for good.
  static const RE2 plain_name(R"([A-Z][\w+-]{0,30}(/[A-Z][\w+-]{0,30}){0,2})");
  std::error_code ignored;
  absl::TimeZone zone;
  if (!RE2::FullMatch(text, plain_name) ||
      !std::filesystem::is_regular_file(concat({zone_folder(), "/", text}), ignored) ||
      !absl::LoadTimeZone(text, &zone)) {
    refuse_input("invalid-time-zone", {},
                 "the time zone must be a name such as Europe/Berlin, or an offset such as +02:00");
  }
  return zone;
}

std::optional<EpochSeconds> parse_instant(std::string_view text, const absl::TimeZone& zone) {
  static const RE2 iso(R"((\d{4}-\d\d-\d\d|\d{8}|\d{4}-\d{3}|\d{4}-W\d\d-\d))"
                       R"((?:[Tt ](\d\d(?::?\d\d){0,2})(?:[.,]\d+)?( ?[Zz]|[-+ ].*)?)?)");
  std::string date;
  std::string clock;
  std::string offset_text;
  if (!RE2::FullMatch(std::string(text), iso, &date, &clock, &offset_text)) return std::nullopt;
  const std::optional<DateTime> local =
      parse_date_time(concat({date, "T", clock.empty() ? "00" : clock, "Z"}), {});
  if (!local) return std::nullopt;
  if (offset_text.ends_with('Z') || offset_text.ends_with('z')) return local->epoch;
  if (offset_text.empty()) {
    return absl::ToUnixSeconds(absl::FromCivil(absl::CivilSecond(1970) + local->epoch, zone));
  }
  const std::optional<int> offset = parse_offset(offset_text);
  return offset ? std::optional(local->epoch - *offset) : std::nullopt;
}

DateTime in_zone(EpochSeconds time, const absl::TimeZone& zone) {
  return {time, zone.At(absl::FromUnixSeconds(time)).offset};
}

void set_clock(Situation& situation, EpochSeconds time) {
  situation.environment.now = in_zone(time, zone_of(situation));
  situation.environment.wall_clock = situation.environment.now;
}

void assume_time_zone(Situation& situation) {
  if (situation.time_zone || std::ranges::none_of(date_expressions(situation.cib), depends_on_zone))
    return;
  situation.assumptions.add(
      "time-zone",
      "Rules on dates and hours are read in UTC. Give the DC's time zone if it has another.");
}

EpochSeconds recheck_interval(WorkingSet& cluster) {
  return seconds_of_option(cluster, "cluster-recheck-interval", kDefaultRecheckInterval);
}

EpochSeconds transition_delay(WorkingSet& cluster) {
  return seconds_of_option(cluster, "transition-delay", 0);
}

Calendar::Calendar(const Situation& situation, Scope scope)
    : situation_(situation),
      expressions_(date_expressions(situation.cib)),
      budget_(situation.environment.limits) {
  if (scope == Scope::kDateSpecs) std::erase_if(expressions_, std::not_fn(has_date_spec));
}

bool Calendar::has_date_specs() const { return std::ranges::any_of(expressions_, has_date_spec); }

DateAnswers Calendar::answers_at(EpochSeconds time) {
  budget_.charge(expressions_.size());
  Diagnostics ignored;
  const DateTime now = in_zone(time, zone_of(situation_));
  DateAnswers answers;
  answers.reserve(expressions_.size());
  for (const Element* expression : expressions_) {
    answers.push_back(
        evaluate_date_expression(*expression, now, now, situation_.cib.release(), ignored).passes);
  }
  return answers;
}

EpochSeconds skip_idle_rechecks(const Situation& situation, EpochSeconds first,
                                EpochSeconds interval, EpochSeconds end) {
  if (first > end) return first;
  Calendar specs(situation, Calendar::Scope::kDateSpecs);
  if (specs.empty()) return first + ((((end - first) / interval) + 1) * interval);
  const DateAnswers present = specs.answers_at(situation.controller.scheduled_at);
  EpochSeconds time = first;
  while (time <= end && specs.answers_at(time) == present) time += interval;
  return time;
}

}  // namespace forebeat::world
