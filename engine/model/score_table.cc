#include "engine/model/score_table.h"

#include <algorithm>

#include "engine/model/hash_order.h"

namespace forebeat {

bool ScoreTable::usable() const {
  for (const auto [node, score] : *this) {
    if (score >= 0 && node.available()) return true;
  }
  return false;
}

void ScoreTable::set_discovery(const Node& node, Discovery discovery) {
  cells_[node.index()].discovery = static_cast<unsigned>(discovery);
}

void ScoreTable::erase(const Node& node) {
  if (!contains(node)) return;
  watch_.report();
  cells_[node.index()] = {};
  std::erase(hash_history_, static_cast<std::int32_t>(node.index()));
}

void ScoreTable::clear() {
  watch_.report();
  cells_.clear();
  hash_history_.clear();
}

std::vector<Node*> ScoreTable::nodes_in_node_order() const {
  std::vector<Node*> nodes;
  nodes.reserve(cells_.size());
  for (const Entry entry : *this) nodes.push_back(&entry.node);
  if (!std::ranges::is_sorted(nodes, {}, &Node::rank)) std::ranges::sort(nodes, {}, &Node::rank);
  return nodes;
}

void ScoreTable::note_copies(std::size_t count) {
  if (!context_->keeps_hash_order || count == 0) return;
  if (hash_history_.empty() || hash_history_.back() >= 0) hash_history_.push_back(0);
  hash_history_.back() -= static_cast<std::int32_t>(count);
}

std::vector<Node*> ScoreTable::nodes_in_hash_order() const {
  std::vector<Node*> nodes;
  if (!context_->keeps_hash_order) {
    for (const Entry entry : *this) nodes.push_back(&entry.node);
    return nodes;
  }
  HashOrder order;
  for (const std::int32_t event : hash_history_) {
    if (event >= 0) order.insert(context_->nodes[event]->xml_id, event);
    for (std::int32_t copies = event; copies < 0 && order.copy(); ++copies) {
      context_->budget->charge(cells_.size());
    }
  }
  for (const std::size_t index : order.items()) nodes.push_back(context_->nodes[index]);
  return nodes;
}

void ScoreTable::create(const Node& node, Score initial) {
  if (node.index() >= cells_.size()) {
    const std::size_t size = context_->nodes.size();
    context_->budget->charge(size);
    context_->budget->charge_memory((size - cells_.size()) * sizeof(Cell));
    cells_.resize(size);
    if (context_->keeps_hash_order) hash_history_.reserve(size + 1);
  }
  watch_.report();
  cells_[node.index()] = {initial, static_cast<unsigned>(node.discovery), 1};
  if (context_->keeps_hash_order) hash_history_.push_back(static_cast<std::int32_t>(node.index()));
  if (context_->keeps_journal) record({last_step_, &node, {}, initial, initial, true});
}

void ScoreTable::record(const ScoreStep& step) {
  context_->budget->charge_memory(sizeof(ScoreStep));
  watch_.report();
  last_step_ = &context_->journal.emplace_back(step);
}

}  // namespace forebeat
