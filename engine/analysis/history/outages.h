#pragma once

// The outages of one service, or of its promoted role, as far as inputs prove them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/history/timeline.h"

namespace forebeat::history {

// When something happened, as far as is known, and which entry is to blame.
struct When {
  std::optional<EpochSeconds> earliest;
  EpochSeconds known = 0;
  std::size_t entry = 0;
  bool is_presumed = false;  // It was planned, and no input shows the result.
};

// An outage that begins by presumption does not count until it is proved. One that ends by
// presumption has no end until that is confirmed. All but `note` concern only the latest.
class Outages {
 public:
  enum class State : std::uint8_t { kUp, kDown, kNotWanted };

  void note(State state, const When& when);

  // If it goes on: it was real, at least from then on.
  void prove(EpochSeconds known);
  // If it goes on: it was not real, unless it is proved again.
  void refute();
  // If it goes on: the service has worked, unseen, ever since then.
  void cut_short(EpochSeconds since);
  // If it is presumed to be over: it was by then.
  void confirm_end(EpochSeconds time);
  // If it is presumed to be over: it was not.
  void reopen(EpochSeconds known);

  void add_to(std::vector<Outage>& all, const std::string& resource, bool promoted_role) const;

 private:
  enum class Phase : std::uint8_t { kOver, kGoingOn, kPresumedOver };

  struct Record : Outage {
    bool counts = true;
  };

  std::vector<Record> records_;
  Phase phase_ = Phase::kOver;
};

}  // namespace forebeat::history
