#include <ranges>

#include "engine/model/working_set.h"
#include "engine/outcome/action_names.h"
#include "engine/outcome/describe.h"

namespace forebeat {
namespace {

using State = Diagram::State;

State state_of(const Action& action) {
  if (action.in_graph) return State::kInGraph;
  if (action.resource != nullptr && !action.resource->managed) return State::kUnmanaged;
  return action.required ? State::kBlocked : State::kOptional;
}

class DiagramBuilder {
 public:
  DiagramBuilder(WorkingSet& cluster, bool all_actions)
      : cluster_(cluster),
        all_actions_(all_actions),
        places_(cluster.transition.actions().size() + 1, kNoBox) {}

  Diagram build() && {
    std::vector<const Synapse*> synapses(places_.size());
    for (const Synapse& synapse : cluster_.transition.synapses()) {
      synapses[synapse.action->id] = &synapse;
    }
    const auto newest_first = std::views::reverse(cluster_.transition.actions());
    for (const Action& action : newest_first) {
      if (is_drawn(action)) box_of(action);
    }
    for (const Action& action : newest_first) {
      if (const Synapse* synapse = synapses[action.id]) {
        add_arrows(synapse->inputs, action);
      } else if (is_drawn(action)) {
        add_arrows(merged_inputs(action), action);
      }
    }
    return std::move(diagram_);
  }

 private:
  static constexpr std::uint32_t kNoBox = UINT32_MAX;

  bool is_drawn(const Action& action) const {
    const State state = state_of(action);
    return all_actions_ || state == State::kInGraph || state == State::kBlocked;
  }

  bool is_drawn(const Input& input) const {
    if (input.trigger) return true;
    if (input.traits.empty()) return false;
    return all_actions_ || (is_drawn(*input.first) && input.traits != Trait::kSameNodeOrTarget);
  }

  std::uint32_t box_of(const Action& action) {
    std::uint32_t& place = places_[action.id];
    if (place == kNoBox) {
      place = static_cast<std::uint32_t>(diagram_.boxes.size());
      diagram_.boxes.push_back({cluster_.text.keep(diagram_name(action)), action.id,
                                state_of(action), action.pseudo, is_drawn(action)});
    }
    return place;
  }

  void add_arrows(const std::vector<Input>& inputs, const Action& then) {
    for (const Input& input : inputs) {
      if (!is_drawn(input)) continue;
      diagram_.arrows.push_back({box_of(*input.first), box_of(then), input.trigger});
    }
  }

  WorkingSet& cluster_;
  bool all_actions_;
  std::vector<std::uint32_t> places_;  // By action id.
  Diagram diagram_;
};

}  // namespace

Diagram describe_diagram(WorkingSet& cluster, bool all_actions) {
  return DiagramBuilder(cluster, all_actions).build();
}

}  // namespace forebeat
