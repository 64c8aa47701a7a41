#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/flags.h"
#include "engine/model/action.h"

namespace forebeat {

// What an ordering of `first` before `then` implies.
enum class Trait : std::uint32_t {
  kPlain = 1U << 0U,                      // Precedence only.
  kFirstRequiresThen = 1U << 1U,          // A required first makes then required.
  kFirstRequiresThenOnNode = 1U << 2U,    // The same, but probes are not ordered along it.
  kThenRequiresFirst = 1U << 3U,          // Ties first to a required then.
  kPromotedThenRequiresFirst = 1U << 4U,  // A required then of a promoted resource requires first.
  kFirstMustBeRunnable = 1U << 5U,        // An unrunnable first makes then unrunnable.
  kEnoughFirstsRunnable = 1U << 6U,       // Then is runnable once enough of its firsts are.
  kRestart = 1U << 7U,                    // First is a stop on the way to then.
  kAsymmetric = 1U << 8U,                 // An asymmetric constraint.
  kSerial = 1U << 9U,                     // The two must not overlap.
  kThenPutsFirstInGraph = 1U << 10U,      // A required then forces first into the graph.
  kFirstPutsThenInGraph = 1U << 11U,      // A required, runnable first forces then into the graph.
  kSameNode = 1U << 12U,                  // Holds only when both are on one node.
  kSameNodeOrTarget = 1U << 13U,        // The same, with a migration's target counting as its node.
  kSameNodeIfRequired = 1U << 14U,      // Holds only when first is required and on then's node.
  kUnlessMigrating = 1U << 15U,         // Holds only when first is not part of a live migration.
  kThenMustBeMigratable = 1U << 16U,    // First cannot run unless then can, as a migration.
  kThenStandsInForFirst = 1U << 17U,    // An unrunnable first makes then real and unmigratable.
  kNestedProbe = 1U << 18U,             // A container's start before the probe of its connection.
  kInsideGuest = 1U << 19U,             // Holds even if first runs on the guest that then creates.
  kThenMakesFirstOptional = 1U << 20U,  // A required then makes first optional.
};

using Traits = Flags<Trait>;

constexpr Traits operator|(Trait a, Trait b) { return Traits(a) | b; }

// An ordering of two concrete actions. It is a link in then's inputs and in first's successors.
struct Edge {
  Action* first = nullptr;
  Action* then = nullptr;
  Traits traits;  // Empty once the edge is disabled.
  Traits original_traits;
  const Element* constraint = nullptr;  // Null if it is an implied ordering.
  Edge* next_input = nullptr;
  Edge* next_successor = nullptr;
};

// One end of a recorded ordering: an action, or all those of a resource that will have some key.
struct Side {
  Side(Resource& resource, ActionKey key) : resource(&resource), key(key) {}
  // NOLINTNEXTLINE(google-explicit-constructor): an action is its own side.
  Side(Action& action) : resource(action.resource), action(&action), key(action.key) {}

  Task task() const { return action != nullptr ? action->task : key.task; }

  Resource* resource = nullptr;
  Action* action = nullptr;
  ActionKey key;
};

// An ordering that is turned into edges once all actions have been planned.
struct OrderingRecord {
  Side first;
  Side then;
  Traits traits;
  const Element* constraint = nullptr;
};

// All the edges from one action into another, as one.
struct Input {
  Action* first = nullptr;
  Traits traits;         // Empty if it is disabled.
  bool trigger = false;  // Whether the graph waits for it.
};

// Oldest first. None is marked as a trigger.
std::vector<Input> merged_inputs(const Action& action);

// An action that is in the transition graph, with its merged inputs.
struct Synapse {
  Action* action = nullptr;
  std::vector<Input> inputs;
};

}  // namespace forebeat
