#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "engine/base/budget.h"
#include "engine/base/release.h"
#include "engine/base/score.h"
#include "engine/model/cause.h"
#include "engine/model/node.h"

namespace forebeat {

// What all the score tables of one run share.
struct TableContext {
  std::vector<Node*> nodes;  // By NodeId.
  Budget* budget = nullptr;
  Release release;
  bool keeps_journal = false;
  bool keeps_hash_order = false;
  std::deque<ScoreStep> journal;
  std::deque<MergeSource> merge_sources;
  std::vector<std::size_t> changed_tables;  // See ScoreTable::report_next_change.
};

// A resource's score on each node that it knows of. Having no entry differs from -INFINITY: only
// entries are listed, and most changes leave missing entries missing.
class ScoreTable {
  struct Cell {
    Score score : 24 = 0;
    unsigned discovery : 7 = 0;
    unsigned present : 1 = 0;
  };

  // It stays with its table: a copy has none, and being assigned to is a change.
  class Watch {
   public:
    Watch() = default;
    Watch(const Watch& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): a needless report does no harm.
    Watch& operator=(const Watch& /*other*/) {
      report();
      return *this;
    }

    void set(std::vector<std::size_t>& reports, std::size_t token) {
      reports_ = &reports;
      token_ = token;
    }
    void report() {
      if (reports_ != nullptr) std::exchange(reports_, nullptr)->push_back(token_);
    }

   private:
    std::vector<std::size_t>* reports_ = nullptr;
    std::size_t token_ = 0;
  };

 public:
  struct Entry {
    Node& node;
    Score score;
  };

  // Yields the entries by NodeId. Scores may be changed meanwhile.
  class Iterator {
   public:
    Iterator(const ScoreTable& table, std::size_t index) : table_(&table), index_(index) { skip(); }

    Entry operator*() const {
      return {*table_->context_->nodes[index_], table_->cells_[index_].score};
    }
    Iterator& operator++() {
      ++index_;
      skip();
      return *this;
    }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

   private:
    void skip() {
      while (index_ < table_->cells_.size() && !table_->cells_[index_].present) ++index_;
    }

    const ScoreTable* table_;
    std::size_t index_;
  };

  explicit ScoreTable(TableContext& context) : context_(&context) {}

  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, cells_.size()}; }
  bool empty() const { return begin() == end(); }

  bool contains(const Node& node) const {
    return node.index() < cells_.size() && cells_[node.index()].present;
  }
  // -INFINITY if there is no entry.
  Score score(const Node& node) const {
    return contains(node) ? cells_[node.index()].score : -kInfinity;
  }
  // The node's own mode if there is no entry.
  Discovery discovery(const Node& node) const {
    return contains(node) ? static_cast<Discovery>(cells_[node.index()].discovery) : node.discovery;
  }
  // Whether the node is available, and has a score of at least 0.
  bool admits(const Node& node) const { return score(node) >= 0 && node.available(); }
  // Whether it admits any node.
  bool usable() const;

  // Creates the entry, if it is missing, with this score and the node's discovery mode.
  void ensure(const Node& node, Score initial) {
    if (!contains(node)) create(node, initial);
  }
  // These two leave a missing entry missing.
  void add(const Node& node, Score amount, const Cause& cause) {
    if (contains(node)) store(node, add_scores(score(node), amount), amount, false, cause);
  }
  void set(const Node& node, Score value, const Cause& cause) {
    if (contains(node)) store(node, value, value, true, cause);
  }
  void ban(const Node& node, const Cause& cause) { set(node, -kInfinity, cause); }

  // Like `set`, but the journal shows the difference as an addition, unless the result is infinite.
  void move_to(const Node& node, Score value, const Cause& cause) {
    const Score before = score(node);
    const bool infinite = value == kInfinity || value == -kInfinity;
    if (value != before) store(node, value, infinite ? value : value - before, false, cause);
  }

  // The entry must exist.
  void set_discovery(const Node& node, Discovery discovery);
  void erase(const Node& node);
  void clear();

  // The next change of an entry, or of the journal, adds `token` to the context's changed_tables.
  void report_next_change(std::size_t token) { watch_.set(context_->changed_tables, token); }

  // The latest change, or null if no journal is kept.
  const ScoreStep* last_step() const { return last_step_; }

  std::vector<Node*> nodes_in_node_order() const;

  // Pacemaker keeps this table in a hash table, whose order depends on how often it was copied.
  void note_copies(std::size_t count = 1);
  // By NodeId unless the context keeps hash order.
  std::vector<Node*> nodes_in_hash_order() const;

 private:
  void create(const Node& node, Score initial);
  void store(const Node& node, Score result, Score amount, bool overwrites, const Cause& cause) {
    Cell& cell = cells_[node.index()];
    if (context_->keeps_journal && (!overwrites || cell.score != result)) {
      record({last_step_, &node, cause, amount, result, overwrites});
    }
    if (cell.score != result) watch_.report();
    cell.score = result;
  }
  void record(const ScoreStep& step);

  TableContext* context_;
  std::vector<Cell> cells_;
  const ScoreStep* last_step_ = nullptr;
  Watch watch_;
  // Insertions as node indexes, and runs of copies as negative counts.
  std::vector<std::int32_t> hash_history_;
};

}  // namespace forebeat
