#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// The view of an action of a group, clone or bundle sums up its children's actions; that of any
// other is its own flags. As in Pacemaker, taking a view writes some of it back to the action.
//
// Views are cached. While this object is in use no action may be created, and every change of
// `required`, `runnable`, `pseudo` or `migratable` must be reported to it.
class Views {
 public:
  explicit Views(WorkingSet& cluster);

  ActionFlags of(Action& action) {
    return action.of_collective ? of_collective(action) : action.flags();
  }

  // A clone's action as seen from one node: required only if an instance's action there is.
  ActionFlags of_clone_from(Action& action, const Node& node);

  // Each instance's newest action with this task. A bundle's instances are its containers.
  std::span<Action* const> instance_actions(const Resource& collective, Task task);

  void note_change(const Action& action);
  // For a change that no view depends on.
  void note_change() { ++epoch_; }
  // Differs from an earlier value if anything has changed since.
  std::uint64_t epoch() const { return epoch_; }

 private:
  using Actions = std::pmr::vector<Action*>;
  using ActionsByNode = std::pmr::unordered_map<const Node*, Actions>;

  // These are in `memory_`, and are never destroyed.
  struct InstanceActions {
    Task task = Task::kCustom;
    Actions anywhere;
    // Filled on first use. A group's action is under each node where a member has one.
    ActionsByNode* by_node = nullptr;
    InstanceActions* other = nullptr;  // Of another task of the same collective.
  };
  struct Cached {
    std::uint64_t epoch = 0;
    ActionFlags view;
    const Action** parts = nullptr;  // Of a group's action: each member's, or null.
  };
  struct Collective {
    std::uint64_t changed_below = 1;  // The epoch in which a descendant's action last did.
    InstanceActions* instance_actions = nullptr;
  };

  ActionFlags of_collective(Action& action);
  ActionFlags of_group(Action& action, std::span<const Action* const> parts);
  ActionFlags of_instances(Action& action, std::span<Action* const> actions, const Node* node);
  ActionFlags of_group_on(Action& action, const Node& node);
  ActionsByNode& index_by_node(std::span<Action* const> actions);
  InstanceActions& find_instance_actions(const Resource& collective, Task task);
  InstanceActions& summed_actions(const Action& action);
  void write_back(Action& action, bool ActionFlags::* flag, bool value);

  WorkingSet* cluster_;
  std::uint64_t epoch_ = 1;
  ArenaResource memory_;
  std::pmr::polymorphic_allocator<> allocator_{&memory_};
  std::vector<Collective> collectives_;  // By ResourceId.
  std::vector<Cached> cached_;           // By action id.
  InstanceActions no_actions_;
};

// The task that stands for a clone's or bundle's action in one of its instances.
Task task_in_instance(const Action& action, const Resource& instance);

}  // namespace forebeat
