#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/name_values.h"
#include "engine/base/values.h"
#include "engine/model/node.h"

namespace forebeat {

struct Edge;
struct Operation;

// What an action does. Values from kCustom on are interned by Transition::task_named.
enum class Task : std::uint16_t {
  kStart,
  kRunning,
  kStop,
  kStopped,
  kPromote,
  kPromoted,
  kDemote,
  kDemoted,
  kMonitor,
  kMigrateTo,
  kMigrateFrom,
  kReloadAgent,
  kNotify,
  kNotified,
  kCancel,
  kDelete,
  kLrmDelete,
  kClearFailcount,
  kStonith,
  kShutdown,
  kCustom,
};

// The name of a task below kCustom.
std::string_view task_name(Task task);

// Start, stop, promote, demote, or the completion of one of them.
constexpr bool changes_role(Task task) { return task <= Task::kDemoted; }
constexpr bool is_completion(Task task) {
  return changes_role(task) && static_cast<int>(task) % 2 == 1;
}
// start <-> running and so on. Both leave any other task as it is.
constexpr Task completion_of(Task task) {
  return changes_role(task) ? static_cast<Task>(static_cast<int>(task) | 1) : task;
}
constexpr Task beginning_of(Task task) {
  return changes_role(task) ? static_cast<Task>(static_cast<int>(task) & ~1) : task;
}

enum class NotifyPhase : std::uint8_t { kNone, kPre, kConfirmedPre, kPost, kConfirmedPost };

// "pre", "confirmed-pre" and so on.
std::string_view phase_name(NotifyPhase phase);

// Identifies an action among those of one resource on one node.
struct ActionKey {
  // NOLINTNEXTLINE(google-explicit-constructor): most keys are just a task.
  constexpr ActionKey(Task task, IntervalMs interval = 0) : task(task), interval(interval) {}
  constexpr ActionKey(NotifyPhase phase, Task event) : task(event), phase(phase) {}

  // The task of an action with this key, unless it has been turned into a cancellation.
  constexpr Task performed() const {
    if (phase == NotifyPhase::kNone) return task;
    const bool confirms =
        phase == NotifyPhase::kConfirmedPre || phase == NotifyPhase::kConfirmedPost;
    return confirms ? Task::kNotified : Task::kNotify;
  }

  bool operator==(const ActionKey&) const = default;

  Task task;  // For a notification, what it announces.
  NotifyPhase phase = NotifyPhase::kNone;
  IntervalMs interval = 0;
};

enum class Prerequisite : std::uint8_t { kNothing, kQuorum, kFencing };

struct ActionFlags {
  bool required = false;
  bool runnable = true;
  bool pseudo = false;  // It calls no agent.
  bool migratable = false;
  bool forced = false;  // In the graph even if optional.

  bool operator==(const ActionFlags&) const = default;
};

// The ordering or colocation through which another action changed this one.
struct ActionCause {
  const Action* action = nullptr;
  const Element* constraint = nullptr;  // Null if it is an implied one.
};

// Why an action cannot run.
struct Obstacle : ActionCause {
  enum class Kind : std::uint8_t {
    kNone,           // Of a group, clone or bundle: it rests on its parts.
    kAction,         // Another action, which cannot run either.
    kTooFewInputs,   // See Action::threshold.
    kNoNode,         // Its resource is to run nowhere.
    kNodeDown,       // Its node is offline, or still joining.
    kHostNotFenced,  // Its node is a guest whose host is lost.
    kNoQuorum,
    kUnmanaged,
  };

  Obstacle(Kind kind = Kind::kNone) : kind(kind) {}  // NOLINT(google-explicit-constructor)
  explicit Obstacle(const ActionCause& cause) : ActionCause(cause), kind(Kind::kAction) {}

  Kind kind;
};

struct Action : ActionFlags {
  ActionFlags& flags() { return *this; }
  const ActionFlags& flags() const { return *this; }
  bool recurring() const { return key.interval > 0; }
  void rule_out(const Obstacle& why) {
    runnable = false;
    obstacle = why;
  }

  // Looks through `own_meta`, `notification_lists` and `settings`, in that order.
  MaybeText meta(std::string_view name) const;
  bool has_own_meta(std::string_view name) const {
    return own_meta != nullptr && own_meta->contains(name);
  }

  Prerequisite prerequisite = Prerequisite::kNothing;
  bool dangling = false;        // The stop that ends a migration whose source never stopped.
  bool rescheduled = false;     // A running recurring operation that has to be issued again.
  bool has_parameters = false;  // Whether `parameters` has been evaluated.
  bool in_graph = false;
  bool of_collective = false;  // Its resource is a group, clone or bundle.
  Task task = Task::kCustom;
  ActionKey key = Task::kCustom;
  std::uint32_t id = 0;  // In order of creation, from 1.
  Score priority = 0;

  std::string_view name;  // Of key.task, as it was spelled.
  Resource* resource = nullptr;
  Node* node = nullptr;

  const Operation* operation = nullptr;            // The <op> that defines it.
  const NameValues* settings = nullptr;            // Its configured meta-attributes.
  const NameValues* notification_lists = nullptr;  // Meta-attributes shared within a clone.
  const NameValues* own_meta = nullptr;            // Those set by planning. Often shared too.
  const NameValues* parameters = nullptr;          // The operation's own; they beat the resource's.

  MaybeText reason;
  ActionCause required_by;
  Obstacle obstacle;  // Only while it cannot run.

  // For a counting action, how many of its inputs must be runnable. Otherwise 0.
  int threshold = 0;

  // Both lists are newest first.
  Edge* inputs = nullptr;
  Edge* successors = nullptr;
  std::uint32_t input_count = 0;
  std::uint32_t highest_successor = 0;  // An id.
};

// "start", "cancel", "notified", "load_stopped_node1".
std::string_view task_name(const Action& action);

// "db:0_monitor_10000", "db_pre_notify_start_0", "stonith-node1-reboot".
std::string key_text(const Action& action);

// The actions of one resource. Its memory must be an arena: it frees nothing, and so a span that it
// has given stays valid while actions are added.
class ActionList {
 public:
  explicit ActionList(std::pmr::memory_resource& memory) : all_(&memory), by_key_(&memory) {}

  void add(Action& action);

  // Both are oldest first.
  std::span<Action* const> all() const { return all_; }
  std::span<Action* const> with_key(const ActionKey& key) const;

  // The oldest on exactly this node.
  Action* exact(const ActionKey& key, const Node& node) const;

  // The oldest on this node or on none; without a node, the oldest anywhere. Given a node, it moves
  // every nodeless action with the key onto it, for good.
  Action* adopt(const ActionKey& key, Node* node);

  // Given a node, only actions on it count.
  Action* newest(Task task, const Node* node = nullptr) const;

 private:
  struct Several {
    std::pmr::vector<Action*> actions;
    std::pmr::vector<Action*> by_node;  // The oldest on each. Kept once there are too many to scan.
  };

  // Most keys have one action.
  struct SameKey {
    std::span<Action* const> actions() const {
      return several != nullptr ? several->actions : std::span(&oldest, 1);
    }

    ActionKey key;
    Action* oldest = nullptr;
    Several* several = nullptr;
    bool has_nodeless = false;
  };

  const SameKey* find(const ActionKey& key) const;
  void add_another(SameKey& same, Action& action);
  static Action* oldest_on(const SameKey& same, const Node& node);
  static void index_by_node(Several& several, Action& action);

  std::pmr::vector<Action*> all_;
  std::pmr::vector<SameKey> by_key_;
};

}  // namespace forebeat
