#pragma once

// How a cluster counts its votes: the quorum and nodelist sections of corosync.conf.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace forebeat::world {

using Votes = std::uint64_t;
using CorosyncId = std::uint32_t;

struct Voter {
  std::string name;     // Empty if the file gives only an address.
  std::string address;  // Its ring0_addr.
  CorosyncId id = 0;    // 0 if there is none.
  Votes votes = 1;
};

// Names the node whose side wins a tie.
struct TieBreaker {
  enum class Kind : std::uint8_t { kLowest, kHighest, kListed };

  Kind kind = Kind::kLowest;
  std::vector<CorosyncId> ids;  // The first that was a member counts.
};

// It gives its votes to one side of a partition: the larger, or else the tie breaker's.
struct QuorumDevice {
  enum class Algorithm : std::uint8_t { kFiftyFifty, kLastManStanding };

  Algorithm algorithm = Algorithm::kFiftyFifty;
  std::optional<Votes> votes;  // By default 1 for ffsplit, and for lms one less than the nodes'.
  TieBreaker tie_breaker;
  bool has_heuristics = false;
};

struct QuorumRules {
  std::vector<Voter> voters;  // Empty if there is no nodelist.
  Votes default_votes = 1;    // Of a node, without a nodelist.
  Votes expected_votes = 0;   // 0 if it follows from the voters.
  bool two_node = false;
  bool wait_for_all = false;
  bool last_man_standing = false;
  std::int64_t last_man_standing_window_ms = 10'000;
  std::optional<TieBreaker> auto_tie_breaker;
  std::optional<QuorumDevice> device;
};

}  // namespace forebeat::world
