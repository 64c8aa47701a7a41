#include "engine/analysis/sweep/conduct.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

char letter_of(std::initializer_list<bool> flags) {
  unsigned bits = 0;
  for (const bool flag : flags) bits = (bits << 1U) | (flag ? 1U : 0U);
  return static_cast<char>(bits);
}

void append(std::string& text, std::initializer_list<std::string_view> fields) {
  for (const std::string_view field : fields) text.append(field).push_back('\0');
}

std::string state_of(const Resource& top_level) {
  std::string state;
  for_each_in_tree(top_level, [&](const Resource& part) {
    state += static_cast<char>(part.role);
    state += letter_of({part.managed, part.maintenance, part.blocked, part.failed, part.orphan,
                        part.failure_ignored, part.target_role == Role::kStopped});
    for (const Node* node : part.active_nodes) append(state, {node->name});
    state += '\n';
  });
  return state;
}

bool is_busy(const Resource& resource) {
  const auto is_due = [](const Action* action) { return action->required || action->in_graph; };
  // While orderings spread, an instance without a node finds its partner by ranking the nodes.
  const bool seeks_partner = resource.parent != nullptr && resource.parent->is<Clone>() &&
                             resource.parent->interleave && !resource.actions.all().empty() &&
                             next_node(resource) == nullptr;
  return resource.failed || seeks_partner || std::ranges::any_of(resource.actions.all(), is_due) ||
         !std::ranges::all_of(resource.active_nodes, &Node::online);
}

bool has_same_amounts(const Utilization& a, const Utilization& b) {
  return std::ranges::equal(a.amounts(), b.amounts(), [](const auto& one, const auto& other) {
    return one.value == other.value && one.name == other.name;
  });
}

class ConductWatcher : public PlacementWatcher {
 public:
  explicit ConductWatcher(const WorkingSet& loaded)
      : cluster_(loaded), counts_(loaded.nodes.size()) {
    for (const Resource* resource : loaded.resources) {
      conducts_[resource] = {.id = std::string(resource->id), .state = state_of(*resource)};
    }
  }

  void before_sorting(std::span<const Claim> claims, const ClaimOrder& /*order*/) override {
    capacities_.resize(cluster_.nodes.size());
    for (const Resource* resource : cluster_.resources) {
      conducts_[resource].claim = claims[resource->rank];
      if (!resource->connection) listed_.push_back(resource);
    }
  }

  void before_turn(const Resource* top_level) override {
    for (const Node* node : cluster_.nodes) note_load(*node);
    in_turn_ = top_level != nullptr ? &conducts_[top_level] : nullptr;
    if (top_level != nullptr && !heeds_capacity()) listed_.push_back(top_level);
  }

  void note_tie(const Resource& resource) override { conducts_[&outermost(resource)].busy = true; }

  void note_lack_of_room(const Resource& primitive, Score score) override {
    if (!stands_alone(outermost(primitive))) return note_tie(primitive);
    Score& best = best_without_room_.try_emplace(&primitive, score).first->second;
    best = std::max(best, score);
  }

  std::vector<Conduct> finish(const Outcome& outcome) && {
    for (const Decision& decision : outcome.decisions) {
      const Resource* resource = cluster_.resources.with_id(decision.resource);
      if (resource != nullptr) conducts_[&outermost(*resource)].busy = true;
    }
    for (const auto& [primitive, score] : best_without_room_) {
      if (primitive->assigned_node == nullptr || score >= primitive->assigned_score)
        note_tie(*primitive);
    }
    std::vector<Conduct> all;
    all.reserve(listed_.size());
    for (const Resource* resource : listed_) {
      all.emplace_back(std::move(conducts_[resource])).busy |= any_in_tree(*resource, is_busy);
    }
    return all;
  }

 private:
  bool heeds_capacity() const { return !capacities_.empty(); }

  // Charges what has changed on the node to the turn that has just ended.
  void note_load(const Node& node) {
    const std::size_t id = node.index();
    Load load{id, node.assigned_count - std::exchange(counts_[id], node.assigned_count)};
    bool has_new_names = false;
    if (heeds_capacity() && !has_same_amounts(capacities_[id], node.capacity)) {
      load.used = std::exchange(capacities_[id], node.capacity);
      has_new_names = load.used.amounts().size() != node.capacity.amounts().size();
      load.used.subtract(node.capacity);
    }
    if (in_turn_ == nullptr || (load.resources == 0 && load.used.empty())) return;
    in_turn_->busy |= has_new_names;
    in_turn_->loads.push_back(std::move(load));
  }

  const WorkingSet& cluster_;
  std::vector<int> counts_;              // By NodeId, as the last turn left them.
  std::vector<Utilization> capacities_;  // Likewise, under a placement strategy.
  std::vector<const Resource*> listed_;
  std::unordered_map<const Resource*, Conduct> conducts_;
  Conduct* in_turn_ = nullptr;
  std::unordered_map<const Resource*, Score> best_without_room_;
};

// A remote node or a guest loses its history when it is fenced or connected anew. Unfencing
// restarts resources, and a shutdown waits for them.
bool reaches_other_parts(const Action& action) {
  if (!action.required && !action.in_graph) return false;
  if (action.resource != nullptr) {
    return action.in_graph && (action.resource->connection || !action.resource->launched.empty());
  }
  if (action.task != Task::kStonith) return !action.pseudo;
  return action.node->remote || action.meta("stonith_action") == "on";
}

void append_node(std::string& text, const Node& node, const Parts& parts) {
  append(text, {node.name, std::to_string(node.base_score)});
  for (const auto& [name, value] : node.attributes) {
    if (!parts.owner_of_attribute(name)) append(text, {name, value});
  }
  for (const Action* fencing : node.fence_actions) {
    if (fencing->required) text += letter_of({true, fencing->runnable, fencing->in_graph});
  }
  text += '\n';
}

}  // namespace

bool Load::operator==(const Load& other) const {
  return node == other.node && resources == other.resources && has_same_amounts(used, other.used);
}

bool stands_alone(const Resource& top_level) {
  return top_level.is<Primitive>() && top_level.primaries.empty() && top_level.dependents.empty();
}

Outcome schedule_noting_conduct(Run& run, const OutcomeOptions& options,
                                std::vector<Conduct>& conducts) {
  ConductWatcher watcher(run.cluster());
  Outcome outcome = schedule_watched(run, options, watcher);
  conducts = std::move(watcher).finish(outcome);
  return outcome;
}

std::string node_states(const WorkingSet& cluster) {
  std::string states(cluster.nodes.size(), '\0');
  for (const Node* node : cluster.nodes) {
    states[node->index()] =
        letter_of({node->online, node->unclean, node->shutting_down, node->standby, node->pending,
                   node->maintenance, node->expected_up, node->needs_reset});
  }
  return states;
}

std::optional<std::string> surroundings_of(const WorkingSet& scheduled, const Outcome& outcome,
                                           const std::string& loaded_states, const Parts& parts) {
  // A recheck that is due a second later is made before the scenario ends.
  if (outcome.graph.recheck_by.value_or(INT64_MAX) <= scheduled.now() + 1) return std::nullopt;
  if (std::ranges::any_of(scheduled.transition.actions(), reaches_other_parts)) return std::nullopt;
  const std::string states = node_states(scheduled);
  std::string text = loaded_states + states;
  for (const Node* node : scheduled.nodes) {
    // Which resources see such a change would depend on when it came.
    if (!node->remote && states[node->index()] != loaded_states[node->index()]) return std::nullopt;
    append_node(text, *node, parts);
  }
  for (const NodeHistory& history : scheduled.histories) {
    for (const Attribute& each : history.node_state().attributes())
      append(text, {each.name(), each.value()});
    text += letter_of({history.resources() != nullptr});
  }
  const ClusterOptions& options = scheduled.options;
  text += letter_of({options.has_quorum, options.unfencing_in_use, scheduled.has_fence_device});
  append(text, {std::to_string(scheduled.now()),
                std::to_string(static_cast<int>(options.quorum_policy))});
  return text;
}

}  // namespace forebeat::analysis
