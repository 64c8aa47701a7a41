#include "engine/archive/presumption.h"

#include <algorithm>
#include <tuple>

namespace forebeat::reports {
namespace {

constexpr std::ptrdiff_t kStride = 32;
constexpr int kMostRounds = 4;

auto place_of(const Moment& moment) { return std::tuple(moment.time, moment.counters); }

bool is_sound(const Moment& moment) { return moment.damage.empty() && moment.is_dated; }

bool leads_to(const Moment& earlier, const Moment& later) {
  return is_sound(earlier) && is_sound(later) && earlier.dc_id == later.dc_id &&
         place_of(earlier) < place_of(later);
}

// Files with consecutive numbers, of which the first and the last are read.
using Stretch = std::span<Moment* const>;

std::span<Moment* const> inside(Stretch stretch) { return stretch.subspan(1, stretch.size() - 2); }

auto numbering_of(const Moment* moment) {
  const InputName name = parse_input_name(moment->file->name).value_or(InputName());
  return std::tuple(name.folder, name.series, name.number);
}

bool is_numbered_next(const Moment* before, const Moment* after) {
  const auto [folder, series, number] = numbering_of(after);
  return !series.empty() && after->file->unreadable.empty() &&
         numbering_of(before) == std::tuple(folder, series, number - 1);
}

// Neighbours share an end. Each has an inside, which is marked as presumed.
std::vector<Stretch> divide(std::span<Moment* const> by_number) {
  std::vector<Stretch> stretches;
  for (auto first = by_number.begin(); first != by_number.end();) {
    auto last = first;
    while (last + 1 != by_number.end() && last - first < kStride &&
           is_numbered_next(*last, last[1])) {
      ++last;
    }
    if (last - first > 1) stretches.emplace_back(first, last + 1);
    first = std::max(last, first + 1);
  }
  for (const Stretch stretch : stretches) {
    for (Moment* moment : inside(stretch)) moment->is_presumed = true;
  }
  return stretches;
}

// Takes back the stretches that something else may fall into, and returns their insides.
std::vector<Moment*> take_doubtful(std::vector<Stretch>& stretches,
                                   std::span<Moment* const> moments, bool all) {
  std::vector<decltype(place_of(Moment()))> places;
  // A file without a date is placed by the counters of all that follow it.
  EpochSeconds first_undated = INT64_MAX;
  for (const Moment* moment : moments) {
    if (moment->is_presumed || !moment->damage.empty()) continue;
    if (moment->is_dated) {
      places.push_back(place_of(*moment));
    } else if (moment->has_status || moment->is_input) {
      first_undated = std::min(first_undated, moment->time);
    }
  }
  std::ranges::sort(places);
  std::vector<Moment*> doubtful;
  std::erase_if(stretches, [&](Stretch stretch) {
    const Moment& first = *stretch.front();
    const Moment& last = *stretch.back();
    const auto within = std::ranges::upper_bound(places, place_of(last)) -
                        std::ranges::lower_bound(places, place_of(first));
    if (!all && leads_to(first, last) && within == 2 && last.time < first_undated) return false;
    doubtful.insert(doubtful.end(), inside(stretch).begin(), inside(stretch).end());
    return true;
  });
  for (Moment* moment : doubtful) moment->is_presumed = false;
  return doubtful;
}

}  // namespace

void read_or_presume(std::span<Moment* const> moments, const MomentReader& read) {
  std::vector<Moment*> by_number(moments.begin(), moments.end());
  std::ranges::stable_sort(by_number, {}, numbering_of);
  std::vector<Stretch> stretches = divide(by_number);
  std::vector<Moment*> wanted = by_number;
  std::erase_if(wanted, [](const Moment* moment) { return moment->is_presumed; });
  // What one round reads can fall into further stretches. It takes a jumble of dates to need many.
  for (int round = 0; !wanted.empty(); ++round) {
    read(wanted);
    wanted = take_doubtful(stretches, moments, /*all=*/round == kMostRounds);
  }
  for (const Stretch stretch : stretches) {
    for (Moment* moment : inside(stretch)) {
      const SavedFile* file = moment->file;
      *moment = *stretch.front();
      moment->file = file;
      moment->is_presumed = true;
    }
  }
}

bool is_borne_out(const Moment& earlier, const Moment& later) {
  return (!earlier.is_presumed && !later.is_presumed) || leads_to(earlier, later);
}

}  // namespace forebeat::reports
