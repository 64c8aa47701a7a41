#include "engine/world/old_copies.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/words.h"
#include "engine/scenario/edits.h"

namespace forebeat::world {
namespace {

bool is_off(const NodeStatus& node, const Situation& situation) {
  return node.kind == NodeStatus::Kind::kCluster && !node.online &&
         !situation.reach.rivals.contains(node.name);
}

// Each node that is off and has no older copy has the present one.
void hand_out_copies(Situation& situation) {
  OldCopy copy{.edits = situation.truth.edits};
  for (const NodeStatus& node : situation.status->nodes) {
    if (!is_off(node, situation)) continue;
    if (!copy.cib) copy.cib = std::make_shared<const Document>(situation.cib);
    situation.truth.old_copies.emplace(node.name, copy);
  }
}

std::vector<std::string> nodes_booted_by(std::span<const scenario::Change> changes,
                                         const Situation& situation) {
  std::vector<std::string> names;
  for (const scenario::Change& change : changes) {
    if (change.kind != scenario::Change::Kind::kNodeUp) continue;
    for (const NodeStatus& node : situation.status->nodes) {
      if (is_off(node, situation) && equals_ignoring_case(node.name, change.node))
        names.emplace_back(node.name);
    }
  }
  return names;
}

bool has_same_configuration(const Document& a, const Document& b) {
  return same_tree(*a.root().child("configuration"), *b.root().child("configuration"));
}

}  // namespace

// With no member up, the edit is taken to be made in the files of them all.
void leave_copies_behind(Situation& situation) {
  if (members_of(*situation.status).empty()) return situation.truth.old_copies.clear();
  hand_out_copies(situation);
  ++situation.truth.edits;
}

void take_newest_copy(std::span<const scenario::Change> changes, Situation& situation,
                      Diagnostics& diagnostics) {
  auto& copies = situation.truth.old_copies;
  if (copies.empty()) return;
  const NodeNames members = members_of(*situation.status);
  std::erase_if(copies, [&](const auto& each) { return members.contains(each.first); });
  const std::vector<std::string> booted = nodes_booted_by(changes, situation);
  if (booted.empty()) return;
  if (members.empty()) hand_out_copies(situation);
  std::optional<OldCopy> newest;
  for (const std::string& node : booted) {
    const auto own = copies.extract(node);
    if (own && (!newest || own.mapped().edits > newest->edits)) newest = own.mapped();
  }
  if (!newest || (!members.empty() && newest->edits <= situation.truth.edits)) return;
  situation.truth.edits = newest->edits;
  if (has_same_configuration(situation.cib, *newest->cib)) return;
  diagnostics.warning("old-configuration", {},
                      concat({"the configuration is now the one that ", list_text(booted),
                              " had when leaving, without the edits that were made since"}));
  scenario::replace_configuration(situation.cib, *newest->cib);
  situation.controller.must_schedule = true;
  refresh_status(situation);
}

}  // namespace forebeat::world
