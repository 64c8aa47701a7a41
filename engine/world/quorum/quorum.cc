#include "engine/world/quorum/quorum.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

// Pacemaker gives a cluster node its corosync id. One that was typed by hand keeps its place.
CorosyncId corosync_id(const KnownNode& node, std::size_t place) {
  const std::int64_t id = parse_integer(node.id).value_or(0);
  const bool usable = id > 0 && std::cmp_less_equal(id, std::numeric_limits<CorosyncId>::max());
  return static_cast<CorosyncId>(usable ? id : place + 1);
}

std::vector<Voter> voters_of(std::span<const KnownNode> nodes, Votes votes) {
  std::vector<Voter> voters;
  voters.reserve(nodes.size());
  for (const KnownNode& node : nodes) {
    voters.push_back({std::string(node.name), "", corosync_id(node, voters.size()), votes});
  }
  return voters;
}

// For sbd without a disk, pcs breaks ties and leaves two_node off.
QuorumRules inferred_rules(std::span<const KnownNode> nodes, bool watchdog_only) {
  QuorumRules rules{.voters = voters_of(nodes, 1)};
  if (watchdog_only && rules.voters.size() % 2 == 0) {
    rules.auto_tie_breaker = TieBreaker{};
  } else if (rules.voters.size() == 2) {
    rules.two_node = rules.wait_for_all = true;
  }
  return rules;
}

std::string_view short_name(std::string_view host) { return host.substr(0, host.find('.')); }

bool is_entry_of(const Voter& entry, const Voter& node) {
  if (equals_ignoring_case(entry.name.empty() ? entry.address : entry.name, node.name)) return true;
  return entry.id == node.id && (entry.name.empty() || equals_ignoring_case(short_name(entry.name),
                                                                            short_name(node.name)));
}

Votes all_votes(const QuorumRules& rules) {
  Votes votes = 0;
  for (const Voter& voter : rules.voters) votes += voter.votes;
  return votes;
}

QuorumRules matched_rules(QuorumRules rules, std::span<const KnownNode> known) {
  const std::vector<Voter> nodes = voters_of(known, rules.default_votes);
  if (rules.voters.empty()) rules.voters = nodes;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    const Voter& node = nodes[place];
    const auto entry = std::ranges::find_if(
        rules.voters, [&](const Voter& each) { return is_entry_of(each, node); });
    if (entry != rules.voters.end()) {
      entry->name = node.name;
      if (entry->id == 0) entry->id = node.id;
    } else if (known[place].online) {
      refuse_input("corosync-mismatch", {},
                   concat({"corosync.conf does not list ", abridged(node.name),
                           ", which is online; is it the file of another cluster?"}));
    }
  }
  // Corosync turns auto_tie_breaker off if the votes are odd, unless it may wait for all.
  const Votes expected = rules.expected_votes > 0 ? rules.expected_votes : all_votes(rules);
  if (expected % 2 == 1 && !rules.wait_for_all) rules.auto_tie_breaker.reset();
  return rules;
}

}  // namespace

std::vector<KnownNode> known_nodes(const WorkingSet& cluster) {
  std::vector<KnownNode> nodes;
  for (const Node* node : cluster.nodes) {
    if (!node->remote) nodes.push_back({node->name, node->xml_id, node->online});
  }
  return nodes;
}

NodeNames members_of(const ClusterStatus& status) {
  NodeNames members;
  for (const NodeStatus& node : status.nodes) {
    if (node.kind == NodeStatus::Kind::kCluster && node.online) members.emplace(node.name);
  }
  return members;
}

Quorum::Quorum(std::shared_ptr<const QuorumRules> configured)
    : configured_(std::move(configured)) {}

void Quorum::adopt(std::span<const KnownNode> nodes, bool watchdog_only) {
  watchdog_only_ = watchdog_only;
  rules_ = std::make_shared<const QuorumRules>(configured_ ? matched_rules(*configured_, nodes)
                                                           : inferred_rules(nodes, watchdog_only));
}

Quorum Quorum::with_device() const {
  Quorum other = *this;
  if (rules_->device) return other;
  other.rules_ = std::make_shared<const QuorumRules>(
      QuorumRules{.voters = rules_->voters,
                  .device = QuorumDevice{.algorithm = QuorumDevice::Algorithm::kLastManStanding}});
  other.expected_votes_.reset();
  return other;
}

Votes Quorum::votes_of(const NodeNames& nodes) const {
  Votes votes = 0;
  for (const Voter& voter : rules_->voters) votes += nodes.contains(voter.name) ? voter.votes : 0;
  return votes;
}

Votes Quorum::device_votes() const {
  const std::optional<QuorumDevice>& device = rules_->device;
  if (!device) return 0;
  const bool fifty_fifty = device->algorithm == QuorumDevice::Algorithm::kFiftyFifty;
  return device->votes.value_or(fifty_fifty ? 1 : std::max<Votes>(all_votes(*rules_), 1) - 1);
}

void Quorum::note_departure(bool quorate) {
  window_open_for_.reset();
  if (quorate && rules_->last_man_standing) window_open_for_ = 0;
}

bool Quorum::window_passes(EpochSeconds coming_wait) {
  if (!rules_->last_man_standing) return false;
  const EpochSeconds waited = std::exchange(latest_wait_, coming_wait);
  if (!window_open_for_) return false;
  *window_open_for_ += waited;
  if (*window_open_for_ * 1000 < rules_->last_man_standing_window_ms) return false;
  window_open_for_.reset();
  return true;
}

void Quorum::remember(const NodeNames& members, bool quorate, EpochSeconds coming_wait) {
  const bool recounts = window_passes(coming_wait);
  if (!quorate) return;
  const Tally count = tally({members, true});
  if (rules_->auto_tie_breaker && count.votes >= count.needed) last_majority_ = members;
  // Votes that were once present are expected from then on, even beyond expected_votes.
  expected_votes_ = recounts ? count.votes : count.expected;
  if (!rules_->last_man_standing) {
    if (rules_->expected_votes == 0) expected_votes_.reset();
  } else if (count.votes > 0 && !holds({members, true})) {
    // A CIB does not show how far the votes have been lowered, so they are the most that fit.
    expected_votes_ = (2 * count.votes) - 1;
    if (rules_->auto_tie_breaker) last_majority_ = members;
  }
}

void Quorum::forget() {
  expected_votes_.reset();
  last_majority_.clear();
  window_open_for_.reset();
}

// Null if the rule names none of them. An empty `among` stands for all.
const Voter* Quorum::tie_breaking_node(const TieBreaker& rule, const NodeNames& among) const {
  std::vector<const Voter*> candidates;
  for (const Voter& voter : rules_->voters) {
    if (among.empty() || among.contains(voter.name)) candidates.push_back(&voter);
  }
  if (candidates.empty()) return nullptr;
  if (rule.kind != TieBreaker::Kind::kListed) {
    const auto [lowest, highest] = std::ranges::minmax(candidates, {}, &Voter::id);
    return rule.kind == TieBreaker::Kind::kLowest ? lowest : highest;
  }
  for (const CorosyncId id : rule.ids) {
    const auto found = std::ranges::find(candidates, id, &Voter::id);
    if (found != candidates.end()) return *found;
  }
  return nullptr;
}

bool Quorum::wins_device(const Membership& membership) const {
  const std::optional<QuorumDevice>& device = rules_->device;
  const NodeNames& members = membership.members;
  if (!device || members.empty()) return false;
  if (device->algorithm == QuorumDevice::Algorithm::kFiftyFifty &&
      2 * members.size() < rules_->voters.size()) {
    return false;
  }
  const std::size_t rivals = membership.rivals != nullptr ? membership.rivals->size() : 0;
  if (members.size() != rivals) return members.size() > rivals;
  NodeNames both = members;
  both.insert(membership.rivals->begin(), membership.rivals->end());
  const Voter* chosen = tie_breaking_node(device->tie_breaker, both);
  return chosen != nullptr && members.contains(chosen->name);
}

Quorum::Tally Quorum::tally(const Membership& membership) const {
  Tally count{.votes = votes_of(membership.members), .with_device = wins_device(membership)};
  if (count.with_device) count.votes += device_votes();
  const Votes configured =
      rules_->expected_votes > 0 ? rules_->expected_votes : all_votes(*rules_) + device_votes();
  count.expected = std::max(expected_votes_.value_or(configured), count.votes);
  // two_node applies to any side of one or two nodes, however many the cluster has.
  const bool is_pair = rules_->two_node && membership.members.size() <= 2;
  count.needed = is_pair ? 1 : count.expected / 2 + 1;
  return count;
}

bool Quorum::breaks_tie(const Tally& count, const Membership& membership) const {
  if (!rules_->auto_tie_breaker || 2 * count.votes != count.expected) return false;
  // Half of a cluster that starts from cold has no earlier majority to go by.
  if (!membership.had_quorum && last_majority_.empty()) return false;
  const Voter* chosen = tie_breaking_node(*rules_->auto_tie_breaker, last_majority_);
  return chosen != nullptr && membership.members.contains(chosen->name);
}

// The wait begins anew each time that quorum is lost.
bool Quorum::waits_for_all(const QuorumRules& rules, const Tally& count, bool had_quorum) {
  return rules.wait_for_all && !had_quorum && count.votes < count.expected;
}

bool Quorum::holds(const Membership& membership) const {
  const Tally count = tally(membership);
  if (membership.members.empty() || waits_for_all(*rules_, count, membership.had_quorum)) {
    return false;
  }
  return count.votes >= count.needed || breaks_tie(count, membership);
}

bool Quorum::resets(const Membership& membership, bool quorate) const {
  if (!watchdog_only_ || !membership.had_quorum) return false;
  return !quorate || (rules_->two_node && membership.members.size() == 1);
}

std::string Quorum::assumption() const {
  if (!is_inferred()) {
    if (!rules_->device) return "";
    return concat({"Every node that is up reaches the quorum device",
                   rules_->device->has_heuristics ? ", and passes its heuristics." : "."});
  }
  constexpr std::string_view kUnless = " Give corosync.conf if that is not so.";
  if (rules_->two_node) {
    return concat({"Corosync runs with two_node, so one node keeps quorum.", kUnless});
  }
  const std::string majority =
      concat({"Quorum is a majority of the ", count_text(rules_->voters.size(), "cluster node")});
  if (!rules_->auto_tie_breaker) return concat({majority, ", with no quorum device.", kUnless});
  return concat({majority,
                 ", or the half with the lowest node id: sbd without a disk needs auto_tie_breaker "
                 "or a quorum device.",
                 kUnless});
}

std::string Quorum::tally_text(const Membership& membership) const {
  const Tally count = tally(membership);
  std::string text =
      concat({std::to_string(count.votes), " of ", count_text(count.expected, "vote")});
  if (count.with_device) text += " with the quorum device";
  if (waits_for_all(*rules_, count, membership.had_quorum)) {
    return text + ", and wait_for_all needs them all";
  }
  if (count.needed == 1 && count.votes < count.expected) return text + ", enough under two_node";
  if (rules_->auto_tie_breaker && 2 * count.votes == count.expected) {
    return concat({text, ", and auto_tie_breaker picks ",
                   breaks_tie(count, membership) ? "this half" : "the other half"});
  }
  if (count.votes >= count.needed) return text;
  return concat({text, ", and quorum takes ", std::to_string(count.needed)});
}

}  // namespace forebeat::world
