#include "engine/analysis/plan/outages.h"

#include <tuple>

namespace forebeat::analysis {

void OutageLog::note_rest(const Snapshot& snapshot, std::size_t step, EpochSeconds waited) {
  for (const Snapshot::Resource& resource : snapshot.resources) {
    if (resource.fence_device) continue;
    Record& record = records_[resource.id];
    const bool down = record.has_worked && !resource.works();
    const bool no_primary =
        !down && record.has_been_promoted && resource.promotable && !resource.works_promoted();
    record.has_worked |= resource.works();
    record.has_been_promoted |= resource.works_promoted();
    if (record.open_span) {
      Span& span = spans_[*record.open_span];
      if (span.of_promoted_role ? no_primary : down) continue;
      span.last_step = step;
      span.to = waited;
      record.open_span.reset();
    }
    if (!down && !no_primary) continue;
    record.open_span = spans_.size();
    spans_.push_back({.resource = resource.id,
                      .of_promoted_role = no_primary,
                      .first_step = step,
                      .from = waited});
  }
}

std::vector<Outage> OutageLog::outages(EpochSeconds waited) const {
  using Key = std::tuple<bool, std::size_t, std::optional<std::size_t>, EpochSeconds, EpochSeconds>;
  std::map<Key, std::size_t> places;
  std::vector<Outage> outages;
  for (const Span& span : spans_) {
    const EpochSeconds to = span.last_step ? span.to : waited;
    const auto [place, is_new] = places.emplace(
        Key(span.of_promoted_role, span.first_step, span.last_step, span.from, to), outages.size());
    if (is_new) {
      outages.push_back(
          {{}, span.of_promoted_role, span.first_step, span.last_step, to - span.from});
    }
    outages[place->second].resources.push_back(span.resource);
  }
  return outages;
}

}  // namespace forebeat::analysis
