#include "engine/model/transition.h"

#include <algorithm>
#include <limits>

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

constexpr std::uint32_t kMostInputsToScan = 12;
constexpr std::size_t kFirstCustomTask = static_cast<std::size_t>(Task::kCustom) + 1;
constexpr std::size_t kHashEntryBytes = 24;

}  // namespace

std::vector<Input> merged_inputs(const Action& action) {
  std::vector<Input> inputs(action.input_count);
  auto slot = inputs.rbegin();
  for (const Edge* edge = action.inputs; edge != nullptr; edge = edge->next_input) {
    *slot++ = {edge->first, edge->traits};
  }
  const auto age = [](const Input& input) { return input.first->id; };
  if (!std::ranges::is_sorted(inputs, {}, age)) std::ranges::sort(inputs, {}, age);

  std::size_t kept = 0;
  for (const Input& input : inputs) {
    if (kept > 0 && inputs[kept - 1].first == input.first) {
      inputs[kept - 1].traits |= input.traits;
    } else {
      inputs[kept++] = input;
    }
  }
  inputs.resize(kept);
  return inputs;
}

Task Transition::task_named(std::string_view name) {
  if (name == "monitor") return Task::kMonitor;
  for (std::size_t value = 0; value < static_cast<std::size_t>(Task::kCustom); ++value) {
    const auto task = static_cast<Task>(value);
    if (equals_ignoring_case(name, task_name(task))) return task;
  }
  const std::size_t next = kFirstCustomTask + custom_names_.size();
  if (next > std::numeric_limits<std::uint16_t>::max()) {
    refuse_over_limit("too-many-operation-names", {},
                      "the CIB has more than 65,000 different operation names");
  }
  const auto [entry, added] = custom_tasks_.try_emplace(lower_case(name), static_cast<Task>(next));
  if (added) custom_names_.push_back(name);
  return entry->second;
}

std::string_view Transition::name_of(Task task) const {
  if (task < Task::kCustom) return task_name(task);
  return custom_names_.at(static_cast<std::size_t>(task) - kFirstCustomTask);
}

Action& Transition::create_action(Resource* resource, Node* node, ActionKey key,
                                  std::string_view name) {
  budget_->charge();
  budget_->charge_memory(sizeof(Action));
  Action& action = actions_.emplace_back();
  action.id = static_cast<std::uint32_t>(actions_.size());
  action.resource = resource;
  action.of_collective = resource != nullptr && !resource->is<Primitive>();
  action.node = node;
  action.key = key;
  action.task = key.performed();
  action.name = name;
  if (resource != nullptr) resource->actions.add(action);
  return action;
}

bool Transition::attach(Action& first, Action& then, Traits traits, const Element* constraint) {
  if (traits.empty() || &first == &then) return false;
  budget_->charge();
  if (is_attached(first, then, traits)) return false;

  budget_->charge_memory(sizeof(Edge));
  Edge& edge = edges_.emplace_back(
      Edge{&first, &then, traits, traits, constraint, then.inputs, first.successors});
  then.inputs = &edge;
  first.successors = &edge;
  ++then.input_count;
  first.highest_successor = std::max(first.highest_successor, then.id);
  return true;
}

void Transition::record(const Side& first, const Side& then, Traits traits,
                        const Element* constraint) {
  const OrderingRecord original{first, then, traits, constraint};
  append(original);
  record_migration_mirrors(original);
}

bool Transition::is_attached(const Action& first, const Action& then, Traits traits) {
  // That settles it for most of the edges between two resource sets.
  if (then.id > first.highest_successor) return false;
  if (then.input_count > kMostInputsToScan) {
    const auto& index = index_inputs(then).by_first;
    const auto found = index.find(first.id);
    return found != index.end() && found->second.has_any(traits);
  }
  for (const Edge* edge = then.inputs; edge != nullptr; edge = edge->next_input) {
    if (edge->first == &first && edge->original_traits.has_any(traits)) return true;
  }
  return false;
}

// Brings the index up to date.
const Transition::InputIndex& Transition::index_inputs(const Action& then) {
  if (then.id >= input_indexes_.size()) input_indexes_.resize(actions_.size() + 1);
  InputIndex& index = input_indexes_[then.id];
  if (index.newest == nullptr) index.by_first.reserve(then.input_count);
  for (const Edge* edge = then.inputs; edge != index.newest; edge = edge->next_input) {
    budget_->charge_memory(kHashEntryBytes);
    index.by_first[edge->first->id] |= edge->original_traits;
  }
  index.newest = then.inputs;
  return index;
}

void Transition::append(const OrderingRecord& record) {
  budget_->charge();
  budget_->charge_memory(sizeof(OrderingRecord));
  records_.push_back(record);
}

void Transition::record_migration_mirrors(const OrderingRecord& original) {
  Resource* first = original.first.resource;
  Resource* then = original.then.resource;
  if (first == nullptr || then == nullptr || !then->migration_enabled) return;
  if (first == then || is_inside(*first, *then) || is_inside(*then, *first)) return;

  const auto mirror = [&](Task before, Task after, Traits traits) {
    append({{*first, before}, {*then, after}, traits, original.constraint});
  };
  const auto mirror_stop = [&](Task before, Traits traits) {
    mirror(before, Task::kMigrateTo, traits);
    if (then->partial_target != nullptr) mirror(before, Task::kMigrateFrom, traits);
  };
  const Traits unless_migrating =
      first->migration_enabled ? Trait::kPlain | Trait::kUnlessMigrating : Trait::kPlain;
  const std::pair tasks{original.first.task(), original.then.task()};

  if (tasks == std::pair{Task::kStart, Task::kStart}) {
    if (first->migration_enabled) mirror(Task::kMigrateFrom, Task::kMigrateTo, Trait::kPlain);
    mirror(Task::kStart, Task::kMigrateTo, unless_migrating);
  } else if (tasks == std::pair{Task::kStop, Task::kStop}) {
    mirror_stop(Task::kStop, unless_migrating);
  } else if (tasks == std::pair{Task::kPromote, Task::kStart}) {
    mirror(Task::kPromote, Task::kMigrateTo, Trait::kPlain);
  } else if (tasks == std::pair{Task::kDemote, Task::kStop}) {
    mirror_stop(Task::kDemote, Trait::kPlain);
  }
}

}  // namespace forebeat
