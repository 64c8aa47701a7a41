#include "engine/execution/status_editor.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/execution/node_ids.h"
#include "engine/execution/repeats.h"

namespace forebeat::execution {
namespace {

using StateIndex = std::unordered_multimap<std::string_view, const Element*>;

const Element* only_state(const StateIndex& states, std::string_view key) {
  const auto [first, end] = states.equal_range(key);
  if (first == end) return nullptr;
  if (std::next(first) != end) {
    refuse_input("duplicate-node-state", first->second->source(),
                 concat({"the status has more than one <node_state> for '", key, "'"}));
  }
  return first->second;
}

}  // namespace

StatusEditor::StatusEditor(Document& cib, Quirks quirks)
    : cib_(&cib),
      status_(&child(cib.edit_root(), "status")),
      quirks_(quirks),
      epoch_(parse_bounded_integer(cib.root().attribute("epoch"), 0)),
      updates_(parse_bounded_integer(cib.root().attribute("num_updates"), 0)) {
  for (const Element* state : status_->children("node_state")) {
    if (const MaybeText name = state->attribute("uname")) states_by_name_.emplace(*name, state);
    states_by_id_.emplace(state->id(), state);
  }
  if (!quirks.configures_nodes) return;
  for (const Element* node : section("nodes").children("node")) {
    configured_nodes_.insert(node->attribute("uname").value_or(""));
  }
}

Element& StatusEditor::section(std::string_view name) {
  return child(child(cib_->edit_root(), "configuration"), name);
}

Element& StatusEditor::child(Element& parent, std::string_view name, MaybeText id) {
  if (const Element* existing = parent.child(name)) return cib_->edit_child(parent, *existing);
  Element& created = cib_->append_child(parent, name);
  if (id) cib_->set_attribute(created, "id", *id);
  return created;
}

Element& StatusEditor::child_with_id(Element& parent, std::string_view name, std::string_view id) {
  if (const Element* existing = parent.child(name, id)) return cib_->edit_child(parent, *existing);
  Element& created = cib_->append_child(parent, name);
  cib_->set_attribute(created, "id", id);
  return created;
}

Element& StatusEditor::node_state(std::string_view node, MaybeText id) {
  if (quirks_.configures_nodes) configure_node(node);
  const Element* named = only_state(states_by_name_, node);
  Element& state = named != nullptr ? cib_->edit_child(*status_, *named)
                                    : claim_node_state(node, id ? *id : node_state_id(*cib_, node));
  if (quirks_.folds_repeats) merge_with_itself(state);
  return state;
}

void StatusEditor::forget(Element& node_state) {
  histories_.erase(&node_state);
  for (const std::string_view name : {"lrm", "transient_attributes"}) {
    while (const Element* part = node_state.child(name)) {
      cib_->remove_child(node_state, *part);
      count_status_change();
    }
  }
}

Element* StatusEditor::find_history(Element& node_state, std::string_view resource) {
  const Histories& histories = histories_of(node_state);
  const auto found = histories.first.find(resource);
  if (found == histories.first.end() || histories.repeats.contains(resource)) return nullptr;
  return &cib_->edit_child(history_list(node_state), *found->second);
}

Element& StatusEditor::add_history(Element& node_state, std::string_view resource,
                                   const Agent& agent) {
  Histories& histories = histories_of(node_state);
  const auto found = histories.first.find(resource);
  Element& list = history_list(node_state);
  Element& history = found != histories.first.end() ? cib_->edit_child(list, *found->second)
                                                    : cib_->append_child(list, "lrm_resource");
  if (histories.repeats.contains(resource)) {
    histories.overwritten = &history;
    repeated_.insert(&history);
  }
  cib_->set_attribute(history, "id", resource);
  if (agent.standard) cib_->set_attribute(history, "class", *agent.standard);
  if (agent.provider) cib_->set_attribute(history, "provider", *agent.provider);
  if (agent.type) cib_->set_attribute(history, "type", *agent.type);
  histories.first.emplace(history.id(), &history);
  return history;
}

void StatusEditor::remove_history(Element& node_state, std::string_view resource) {
  Histories& histories = histories_of(node_state);
  const auto found = histories.first.extract(resource);
  if (found.empty()) return;
  Element& list = history_list(node_state);
  cib_->remove_child(list, *found.mapped());
  if (const auto repeats = histories.repeats.extract(resource)) {
    for (const Element* repeat : repeats.mapped()) cib_->remove_child(list, *repeat);
    histories.overwritten = nullptr;
  }
  count_status_change();
}

std::int64_t StatusEditor::next_call_id(const Element& history) const {
  if (repeated_.contains(&history)) return 1;
  int highest = 0;
  for (const Element* entry : history.children("lrm_rsc_op")) {
    highest = std::max(highest, parse_bounded_integer(entry->attribute("call-id"), 0));
  }
  return std::int64_t{highest} + 1;
}

void StatusEditor::count_configuration_change() {
  ++epoch_;
  updates_ = 0;
}

void StatusEditor::finish() {
  Element& root = cib_->edit_root();
  const auto update = [&](std::string_view name, std::int64_t value) {
    if (parse_bounded_integer(root.attribute(name), 0) == value) return;
    cib_->set_attribute(root, name, std::to_string(value));
  };
  update("epoch", epoch_);
  update("num_updates", updates_);
}

void StatusEditor::configure_node(std::string_view node) {
  if (configured_nodes_.contains(node)) return;
  Element& entry = cib_->append_child(section("nodes"), "node");
  cib_->set_attribute(entry, "id", node);
  cib_->set_attribute(entry, "uname", node);
  configured_nodes_.insert(entry.id());
  count_configuration_change();
}

// Gives the name, as it was typed, to the state with this id, or to a new one.
Element& StatusEditor::claim_node_state(std::string_view node, std::string_view id) {
  const Element* existing = only_state(states_by_id_, id);
  Element& state = existing != nullptr ? cib_->edit_child(*status_, *existing)
                                       : cib_->append_child(*status_, "node_state");
  if (existing == nullptr) {
    cib_->set_attribute(state, "id", id);
    states_by_id_.emplace(state.id(), &state);
  } else if (const MaybeText old_name = state.attribute("uname")) {
    states_by_name_.erase(*old_name);
  }
  cib_->set_attribute(state, "uname", node);
  states_by_name_.emplace(*state.attribute("uname"), &state);
  count_status_change();
  return state;
}

// After the first time, only what has been written since can be changed by it.
void StatusEditor::merge_with_itself(Element& node_state) {
  if (!histories_.contains(&node_state)) fold_repeats(*cib_, node_state);
  Histories& histories = histories_of(node_state);
  if (Element* history = std::exchange(histories.overwritten, nullptr)) {
    for (const Element* repeat : histories.repeats.at(history->id())) {
      merge_into(*cib_, *history, *repeat);
    }
  }
}

Element& StatusEditor::history_list(Element& node_state) {
  return child(child(node_state, "lrm", node_state.id()), "lrm_resources");
}

StatusEditor::Histories& StatusEditor::histories_of(const Element& node_state) {
  const auto [entry, is_new] = histories_.try_emplace(&node_state);
  const Element* lrm = is_new ? node_state.child("lrm") : nullptr;
  if (const Element* list = lrm != nullptr ? lrm->child("lrm_resources") : nullptr) {
    Histories& histories = entry->second;
    histories.first.reserve(list->children().size());
    for (const Element* history : list->children("lrm_resource")) {
      if (!histories.first.emplace(history->id(), history).second) {
        histories.repeats[history->id()].push_back(history);
      }
    }
  }
  return entry->second;
}

}  // namespace forebeat::execution
