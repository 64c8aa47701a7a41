#include "engine/world/status_keeper.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/words.h"
#include "engine/base/xml_name.h"
#include "engine/model/node.h"

namespace forebeat::world {
namespace {

bool is_clusters_own(std::string_view name) {
  constexpr std::array kNames = {"shutdown", "terminate", "standby", "maintenance"};
  constexpr std::array kPrefixes = {"#", "fail-count-", "last-failure-"};
  return std::ranges::find(kNames, name) != kNames.end() ||
         std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

bool is_promotion_score(std::string_view name) { return name.starts_with("master-"); }

struct PairPlace {
  const Element* set = nullptr;
  const Element* pair = nullptr;
};

std::vector<PairPlace> find_pairs(const Element& state,
                                  const std::function<bool(std::string_view)>& by_name) {
  std::vector<PairPlace> found;
  const Element* attributes = state.child("transient_attributes");
  if (attributes == nullptr) return found;
  for (const Element* set : attributes->children("instance_attributes")) {
    for (const Element* pair : set->children("nvpair")) {
      if (by_name(pair->attribute("name").value_or(""))) found.push_back({set, pair});
    }
  }
  return found;
}

}  // namespace

StatusKeeper::StatusKeeper(Situation& situation) : situation_(situation), editor_(situation.cib) {
  for (const NodeStatus& node : situation.status->nodes) {
    if (node.kind != NodeStatus::Kind::kCluster) continue;
    ++voters_;
    if (node.online) members_.insert(node.id);
  }
}

Element& StatusKeeper::state_of(const Node& node) {
  return state_of(node.name, node.xml_id, node.remote);
}

Element& StatusKeeper::state_of(const NodeStatus& node) {
  return state_of(node.name, node.id, node.kind != NodeStatus::Kind::kCluster);
}

Element& StatusKeeper::state_of(std::string_view name, std::string_view id, bool remote) {
  Element& state = editor_.node_state(name, id);
  if (remote && !state.attribute("remote_node")) {
    situation_.cib.set_attribute(state, "remote_node", "true");
  }
  return state;
}

MaybeText StatusKeeper::attribute(const Element& state, std::string_view name) {
  const auto found = find_pairs(state, [&](std::string_view each) { return each == name; });
  return found.empty() ? std::nullopt : found.front().pair->attribute("value");
}

void StatusKeeper::set_attribute(Element& state, std::string_view name, std::string_view value) {
  erase_attribute(state, name);
  Document& cib = situation_.cib;
  Element& attributes = editor_.child(state, "transient_attributes", state.id());
  Element& set = editor_.child(attributes, "instance_attributes", concat({"status-", state.id()}));
  Element& pair = cib.append_child(set, "nvpair");
  cib.set_attribute(pair, "id", to_xml_name(concat({"status-", state.id(), "-", name})));
  cib.set_attribute(pair, "name", name);
  cib.set_attribute(pair, "value", value);
}

void StatusKeeper::erase_attribute(Element& state, std::string_view name) {
  erase_attributes(state, [&](std::string_view each) { return each == name; });
}

bool StatusKeeper::erase_attributes(Element& state,
                                    const std::function<bool(std::string_view)>& by_name) {
  const std::vector<PairPlace> found = find_pairs(state, by_name);
  for (const PairPlace& place : found) {
    Element& attributes = editor_.child(state, "transient_attributes");
    situation_.cib.remove_child(situation_.cib.edit_child(attributes, *place.set), *place.pair);
  }
  return !found.empty();
}

void StatusKeeper::forget_boot(Element& state) {
  erase_attributes(state, is_clusters_own);
  const Element* lrm = state.child("lrm");
  const Element* blocks = lrm != nullptr ? lrm->child("lrm_resources") : nullptr;
  if (blocks == nullptr) return;
  std::vector<const Element*> locked;
  for (const Element* block : blocks->children()) {
    if (parse_integer(block->attribute("shutdown-lock")).value_or(0) > 0) locked.push_back(block);
  }
  const Element* attributes = state.child("transient_attributes");
  Document& cib = situation_.cib;
  editor_.forget(state);
  if (attributes != nullptr) cib.append_copy(state, *attributes);
  for (const Element* block : locked) {
    cib.append_copy(editor_.child(editor_.child(state, "lrm", state.id()), "lrm_resources"),
                    *block);
  }
}

void StatusKeeper::join(Element& state) {
  forget_boot(state);
  erase_attributes(state, is_promotion_score);
  set_membership(state, true, true);
}

void StatusKeeper::lose(Element& state) {
  // A request to shut down would make the loss look clean.
  erase_attribute(state, "shutdown");
  set_membership(state, false, true);
}

void StatusKeeper::take_down(Element& state) {
  forget_boot(state);
  erase_attributes(state, is_promotion_score);
  set_membership(state, false, false);
}

void StatusKeeper::set_membership(Element& state, bool member, bool expected) {
  Document& cib = situation_.cib;
  cib.set_attribute(state, "in_ccm", member ? "true" : "false");
  cib.set_attribute(state, "crmd", member ? "online" : "offline");
  cib.set_attribute(state, "join", member ? "member" : "down");
  cib.set_attribute(state, "expected", expected ? "member" : "down");
  const bool changed = member ? members_.insert(state.id()).second : members_.erase(state.id()) > 0;
  if (!changed) return;
  count_votes(member);
  elect_dc();
}

bool StatusKeeper::has_quorum() const {
  return is_true(situation_.cib.root().attribute("have-quorum"));
}

void StatusKeeper::set_quorum(bool quorate) {
  Document& cib = situation_.cib;
  // This is how the controller tells the scheduler that no-quorum-policy=fence applies.
  if (has_quorum() && !quorate) cib.set_attribute(cib.edit_root(), "no-quorum-panic", "1");
  cib.set_attribute(cib.edit_root(), "have-quorum", quorate ? "1" : "0");
}

// A node that joins never costs quorum, and one that leaves never brings it. With two_node, one
// node keeps quorum but cannot gain it alone.
void StatusKeeper::count_votes(bool gained) {
  if (situation_.truth.forced_quorum) return;
  const bool majority = 2 * members_.size() > voters_;
  const bool two_node = voters_ == 2;
  set_quorum(gained ? has_quorum() || majority
                    : has_quorum() && (majority || (two_node && !members_.empty())));
  situation_.assumptions.add(
      "quorum", two_node
                    ? "Corosync runs with two_node, so one node keeps quorum."
                    : concat({"Quorum is a majority of the ", count_text(voters_, "cluster node"),
                              ", with no quorum device."}));
}

void StatusKeeper::elect_dc() {
  Document& cib = situation_.cib;
  if (members_.empty() || members_.contains(cib.root().attribute("dc-uuid").value_or(""))) return;
  cib.set_attribute(cib.edit_root(), "dc-uuid", *members_.begin());
}

}  // namespace forebeat::world
