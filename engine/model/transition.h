#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/budget.h"
#include "engine/model/action.h"
#include "engine/model/ordering.h"

namespace forebeat {

// The actions of one run and the orderings between them.
class Transition {
 public:
  Transition(Budget& budget, std::pmr::memory_resource& memory)
      : budget_(&budget), actions_(&memory), edges_(&memory), records_(&memory) {}

  // Interns a task's name, ignoring case.
  Task task_named(std::string_view name);
  std::string_view name_of(Task task) const;

  // A new action: real, optional and runnable. Stages use planning/requests.h instead.
  Action& create_action(Resource* resource, Node* node, ActionKey key, std::string_view name);

  // Adds an edge, unless an earlier one between the two shares any trait with it. Pacemaker then
  // drops the new one whole, other traits included. Returns whether it was added.
  bool attach(Action& first, Action& then, Traits traits, const Element* constraint = nullptr);

  // Notes an ordering for later, followed by those that it implies for live migrations.
  void record(const Side& first, const Side& then, Traits traits,
              const Element* constraint = nullptr);

  // Both are oldest first.
  std::pmr::deque<Action>& actions() { return actions_; }
  const std::pmr::deque<Action>& actions() const { return actions_; }
  const std::pmr::deque<OrderingRecord>& records() const { return records_; }

  // The actions that are in the graph, in the graph's order.
  std::vector<Synapse>& synapses() { return synapses_; }
  const std::vector<Synapse>& synapses() const { return synapses_; }

 private:
  struct InputIndex {
    absl::flat_hash_map<std::uint32_t, Traits> by_first;  // By its id.
    const Edge* newest = nullptr;                         // Of those that it covers.
  };

  bool is_attached(const Action& first, const Action& then, Traits traits);
  const InputIndex& index_inputs(const Action& then);
  void append(const OrderingRecord& record);
  void record_migration_mirrors(const OrderingRecord& original);

  Budget* budget_;
  std::unordered_map<std::string, Task> custom_tasks_;
  std::vector<std::string_view> custom_names_;
  std::pmr::deque<Action> actions_;
  std::pmr::deque<Edge> edges_;
  std::pmr::deque<OrderingRecord> records_;
  // By action id, for those with too many inputs to scan.
  std::vector<InputIndex> input_indexes_;
  std::vector<Synapse> synapses_;
};

}  // namespace forebeat
