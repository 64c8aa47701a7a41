#pragma once

// The simulated time, and when it makes the scheduler run.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "engine/model/working_set.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// "Europe/Berlin", "UTC" or "+02:00". Throws a Refusal for any other.
absl::TimeZone parse_time_zone(std::string_view name);

// Reads ISO 8601. A time without an offset is in `zone`, as it is on that date.
std::optional<EpochSeconds> parse_instant(std::string_view text, const absl::TimeZone& zone);

// The instant, with the offset that the zone has then.
DateTime in_zone(EpochSeconds time, const absl::TimeZone& zone);

void set_clock(Situation& situation, EpochSeconds time);

// Lists the DC's zone as an assumption, if none was given and a rule depends on it.
void assume_time_zone(Situation& situation);

// cluster-recheck-interval. 0 switches rechecks off.
EpochSeconds recheck_interval(WorkingSet& cluster);
// How long the DC waits before it schedules.
EpochSeconds transition_delay(WorkingSet& cluster);

// Whether each of some date expressions passes.
using DateAnswers = std::vector<bool>;

// The date expressions of a configuration. It points into the situation.
class Calendar {
 public:
  enum class Scope : std::uint8_t { kAll, kDateSpecs };

  Calendar(const Situation& situation, Scope scope);

  bool empty() const { return expressions_.empty(); }
  bool has_date_specs() const;
  // May throw a Refusal, since all calls share one budget.
  DateAnswers answers_at(EpochSeconds time);

 private:
  const Situation& situation_;
  std::vector<const Element*> expressions_;
  Budget budget_;
};

// Of the rechecks at `first` and every `interval` after it, the earliest that is after `end` or at
// which a date_spec gives another answer than at the last run. The scheduler never asks to run for
// those.
EpochSeconds skip_idle_rechecks(const Situation& situation, EpochSeconds first,
                                EpochSeconds interval, EpochSeconds end);

}  // namespace forebeat::world
