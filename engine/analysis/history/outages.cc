#include "engine/analysis/history/outages.h"

#include <algorithm>
#include <utility>

namespace forebeat::history {

void Outages::note(State state, const When& when) {
  if (state == State::kDown && phase_ != Phase::kGoingOn) {
    phase_ = Phase::kGoingOn;
    records_.push_back(
        {{.earliest = when.earliest, .from = when.known, .to = when.known, .entry = when.entry},
         !when.is_presumed});
  }
  if (phase_ != Phase::kGoingOn) return;
  Record& latest = records_.back();
  latest.to = std::max(latest.to, when.known);
  if (state == State::kDown) return;
  latest.ended = state == State::kUp && !when.is_presumed;
  phase_ = state == State::kUp && when.is_presumed ? Phase::kPresumedOver : Phase::kOver;
}

void Outages::prove(EpochSeconds known) {
  if (phase_ != Phase::kGoingOn) return;
  Record& latest = records_.back();
  if (!std::exchange(latest.counts, true)) latest.from = latest.to = std::max(latest.from, known);
}

void Outages::refute() {
  if (phase_ == Phase::kGoingOn) records_.back().counts = false;
}

void Outages::cut_short(EpochSeconds since) {
  if (phase_ != Phase::kGoingOn) return;
  phase_ = Phase::kOver;
  Record& latest = records_.back();
  latest.counts = latest.counts && since > latest.earliest.value_or(latest.from);
  latest.from = std::min(latest.from, since);
  latest.to = since;
  latest.ended = true;
}

void Outages::confirm_end(EpochSeconds time) {
  if (phase_ != Phase::kPresumedOver) return;
  phase_ = Phase::kOver;
  Record& latest = records_.back();
  latest.unseen = time - std::exchange(latest.to, time);
  latest.ended = true;
  latest.counts = true;
}

void Outages::reopen(EpochSeconds known) {
  if (phase_ != Phase::kPresumedOver) return;
  phase_ = Phase::kGoingOn;
  prove(known);
}

void Outages::add_to(std::vector<Outage>& all, const std::string& resource,
                     bool promoted_role) const {
  for (const Record& record : records_) {
    if (!record.counts) continue;
    Outage& outage = all.emplace_back(record);
    outage.resource = resource;
    outage.promoted_role = promoted_role;
  }
}

}  // namespace forebeat::history
