#pragma once

// The failures that a sweep tries. A new kind is a value of Failure::Kind and a line in
// list_failures.

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/scenario/scenario.h"

namespace forebeat::analysis {

struct Failure {
  enum class Kind : std::uint8_t {
    kNode,
    kResource,
    kStop,
    kStart,
    kPartition,
    kNodePair,
    kSite,
    kSitePartition
  };

  Kind kind = Kind::kNode;
  std::string name;  // "node1 fails".
  std::vector<std::string>
      nodes;             // Those that fail or are cut off, or the one on which the resource does.
  std::string resource;  // Empty if it is nodes that fail.
  scenario::Step step;
  std::string site;  // If that is what the nodes are, as in "site berlin".
  // Of a cut that nobody has asked for. It fails a sweep only by a split brain.
  bool advisory = false;
};

Failure failure_of_nodes(std::vector<std::string> nodes);

// The nodes that have one value of an attribute.
struct Site {
  std::string name;  // "site berlin".
  std::vector<std::string> nodes;
};

struct SweepScope {
  std::set<Failure::Kind> kinds;
  std::vector<Site> sites;
  bool asks_for_cuts = false;  // As opposed to getting them by default.
};

// The kinds that `--only` names or, if it names none, the usual ones. Throws a Refusal for a name
// that is unknown.
SweepScope scope_named(std::span<const std::string> names);

// Each online node but those of bundles, and each resource that works: of a clone, one instance of
// each role. Throws a Refusal if there are more than `limit`.
std::vector<Failure> list_failures(const Snapshot& cluster, const SweepScope& scope,
                                   std::size_t limit);

// Divides such a list into families: the failures of one instance, which all begin with its death.
// Any other failure is a family of its own.
std::vector<std::span<const Failure>> families_in(std::span<const Failure> failures);

}  // namespace forebeat::analysis
