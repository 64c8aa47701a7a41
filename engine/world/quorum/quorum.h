#pragma once

// Corosync's votequorum: which sets of cluster nodes are quorate.
//
// A CIB says only whether the cluster has quorum now, so that stands until a node joins or leaves.
// The rules come from corosync.conf or, without one, are those that pcs and crmsh would have set
// up.

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/values.h"
#include "engine/outcome/cluster_status.h"
#include "engine/world/quorum/rules.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

using NodeNames = std::set<std::string, std::less<>>;

// A cluster node, as the CIB has it.
struct KnownNode {
  std::string_view name;
  std::string_view id;
  bool online = false;
};

std::vector<KnownNode> known_nodes(const WorkingSet& cluster);

// The cluster nodes that are online.
NodeNames members_of(const ClusterStatus& status);

// One side's view of a change of membership.
struct Membership {
  const NodeNames& members;
  bool had_quorum = false;
  // Cluster nodes that are up but cut off. They compete for the quorum device's votes.
  const NodeNames* rivals = nullptr;
};

// A value, and cheap to copy.
class Quorum {
 public:
  Quorum() = default;
  // `configured` is null if there is no corosync.conf.
  explicit Quorum(std::shared_ptr<const QuorumRules> configured);

  // Matches the rules to the cluster's nodes. Call it before anything else, and again when the
  // configuration has changed. Throws a Refusal if corosync.conf lacks a node that is online.
  void adopt(std::span<const KnownNode> nodes, bool watchdog_only);

  // Call it before each step, with how long that will wait. auto_tie_breaker then picks its node
  // from a majority, and last_man_standing lowers the votes that it expects if its window has
  // passed. Nobody knows how long a step takes, so only waits count towards that.
  void remember(const NodeNames& members, bool quorate, EpochSeconds coming_wait = 0);
  // The window opens only when a node leaves and quorum holds, and not when nodes join.
  void note_departure(bool quorate);
  // What corosync remembers goes with the last member.
  void forget();

  bool holds(const Membership& membership) const;
  // Whether sbd without a disk resets these members, which have just lost a peer. It does not
  // believe in two_node.
  bool resets(const Membership& membership, bool quorate) const;

  bool is_inferred() const { return configured_ == nullptr; }
  // The rules in effect, with a voter for each cluster node, named as in the CIB.
  const QuorumRules& rules() const { return *rules_; }
  // The same count, with a quorum device in place of any other help.
  Quorum with_device() const;

  // What had to be taken for granted, as a sentence. Empty if nothing had.
  std::string assumption() const;
  // Why these members have quorum or not, as in "2 of 4 votes, and 3 are needed".
  std::string tally_text(const Membership& membership) const;

  // Only copies of one can be equal, and only until either adopts anew.
  bool operator==(const Quorum&) const = default;

 private:
  struct Tally {
    Votes votes = 0;
    Votes expected = 0;
    Votes needed = 0;
    bool with_device = false;
  };

  Votes votes_of(const NodeNames& nodes) const;
  Votes device_votes() const;
  const Voter* tie_breaking_node(const TieBreaker& rule, const NodeNames& among) const;
  bool wins_device(const Membership& membership) const;
  Tally tally(const Membership& membership) const;
  bool window_passes(EpochSeconds coming_wait);
  bool breaks_tie(const Tally& count, const Membership& membership) const;
  static bool waits_for_all(const QuorumRules& rules, const Tally& count, bool had_quorum);

  std::shared_ptr<const QuorumRules> configured_;
  std::shared_ptr<const QuorumRules> rules_ = std::make_shared<const QuorumRules>();
  bool watchdog_only_ = false;
  std::optional<Votes> expected_votes_;  // Once they have moved from what is configured.
  NodeNames last_majority_;              // Empty if none has been seen, and then all nodes count.
  // How long last_man_standing's window had been open before the latest step, and that step's wait.
  std::optional<EpochSeconds> window_open_for_;
  EpochSeconds latest_wait_ = 0;
};

}  // namespace forebeat::world
