#pragma once

// What a plan says about the partitions of its scenario.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/fencer/verdict.h"

namespace forebeat::world {

struct SideReport {
  std::vector<std::string> nodes;   // The cluster and remote nodes that were online, in node order.
  bool has_quorum = false;          // Just after the cut.
  std::string votes;                // Why, as in "1 of 3 votes, and quorum takes 2". May be empty.
  std::optional<FenceDelay> delay;  // Of its first shot at the other side, if it has one.
  std::vector<std::string> fences;  // The nodes of the other side that it does fence.
  bool survives = true;             // Some cluster node of it is up at the end, or at the healing.
};

struct PartitionReport {
  std::size_t step = 0;  // Counted from 1.
  SideReport rest;
  SideReport cut_off;
  bool healed = false;
};

enum class RaceWinner : std::uint8_t { kRest, kCutOff, kNeither };

// Both sides shoot, and their delays do not settle which is first.
struct FenceRace {
  std::vector<std::string> rest;  // The cluster nodes of each side.
  std::vector<std::string> cut_off;
  std::vector<RaceWinner> possible;
  RaceWinner winner = RaceWinner::kRest;  // In this plan.
};

// "node1 shoots first", or "node1 and node2 fence each other".
std::string outcome_text(const FenceRace& race);
// Those of several in turn, joined by "and then".
std::string outcome_text(const std::vector<FenceRace>& races);

// A resource that both sides of a partition run, or promote, at one time. Or a leftover
// (leftovers.h) that the cluster has started anew.
struct DoubleActivity {
  std::string resource;     // A configured id, with the number of an instance that has an identity.
  std::string reported_as;  // As activities and effects know it.
  std::vector<std::string> nodes;
  bool promoted = false;
  // If not, it is so only until one side has stopped it or has been fenced.
  bool lasting = false;
  std::string overlooked_on;  // The node of the leftover.
};

// "db is promoted on both sides, on node1 and node2".
std::string describe(const DoubleActivity& activity);

}  // namespace forebeat::world
