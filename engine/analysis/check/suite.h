#pragma once

// A suite of expectations, as a team keeps it in git.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/validate/waivers.h"
#include "engine/base/role.h"
#include "engine/scenario/scenario.h"

namespace forebeat::analysis {

// A name or path in a suite, with its line.
struct Mention {
  std::string text;
  int line = 0;
};

// A resource, or those of its instances that have a role.
struct Target {
  Mention resource;
  Role role = Role::kUnknown;
};

struct Expectation {
  enum class Kind : std::uint8_t {
    kRunning,
    kStopped,
    kPromoted,
    kTogether,
    kApart,
    kUntouched,
    kNothingFenced,
    kNoActions,
    kSettles,
    kTimeoutsUnder,
    kNoValidationErrors,
    kFenced,
    kBlocked,
    kNothingLost,
    kNeverActiveTwice,
    kNoOutage,
  };

  Kind kind = Kind::kRunning;
  int line = 0;
  std::vector<Target> targets;  // Several only for together and apart.
  std::vector<Mention> nodes;   // If there are any, only instances on them count. Or who is fenced.
  std::optional<std::size_t> count;
  std::optional<std::size_t> at_least;
  std::uint64_t limit_ms = 0;
};

// The keys of the kinds in a suite, in their order: "running" and so on.
std::span<const std::string_view> expectation_keys();
std::string_view key_of(Expectation::Kind kind);

struct Check {
  std::string name;
  int line = 0;
  bool for_each_node = false;
  std::vector<Mention> nodes;  // Those to repeat it for. If there are none, all.
  scenario::Scenario when;
  std::vector<Expectation> expect;
};

struct Suite {
  std::vector<Mention> cibs;  // Paths or globs.
  std::optional<Mention> proposed;
  std::vector<Mention> agents;      // Paths of agent models.
  std::optional<Mention> corosync;  // The path of corosync.conf.
  std::string time_zone;            // The DC's, or empty.
  std::string pacemaker_version;    // As the flag. Empty if it is not given.
  std::vector<Waiver> waivers;
  std::vector<Check> checks;
};

// The check with the node's name wherever it says $node or ${node}.
Check for_node(Check check, std::string_view node);
bool mentions_each_node(const Check& check);

}  // namespace forebeat::analysis
