#include "engine/analysis/sweep/census.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/model/resource_queries.h"
#include "engine/scheduler/watched.h"
#include "engine/world/agents/service.h"

namespace forebeat::analysis {
namespace {

// Reading it does the same whatever state its node is in.
bool is_uneventful(const HistoryEntry& entry) {
  return entry.status == op_status::kDone && entry.exit_code == entry.expected_exit_code &&
         !entry.operation.starts_with("migrate");
}

// The controller would tidy it up in the course of any transition.
bool is_untidy(const WorkingSet& cluster, const HistoryBlock& block) {
  if (block.id != base_name(block.id)) {
    const Resource* resource = cluster.resources.with_id(block.id);
    if (resource == nullptr || !resource->unique) return true;
  }
  return std::ranges::any_of(block.entries, [&](const HistoryEntry& entry) {
    return entry.status == op_status::kInFlight ||
           std::ranges::count(block.entries, entry.id, &HistoryEntry::id) > 1;
  });
}

}  // namespace

// Before each turn, adds to the nodes what the parts that are left out would have put there by
// then.
class Census::LoadFeeder : public PlacementWatcher {
 public:
  LoadFeeder(const Census& census, const PartSet& kept, WorkingSet& cluster)
      : census_(census), kept_(kept), nodes_(cluster.table_context.nodes) {}

  void before_turn(const Resource* top_level) override {
    std::size_t turn = census_.conducts_.size();
    if (top_level != nullptr) {
      const auto found = census_.turns_.find(top_level->id);
      in_order = in_order && found != census_.turns_.end() && found->second >= next_;
      if (!in_order) return;
      turn = found->second;
    }
    for (; next_ < turn; ++next_) {
      if (kept_[census_.part_by_turn_[next_]]) continue;
      for (const auto& [node, added] : census_.conducts_[next_].load)
        nodes_[node]->assigned_count += added;
    }
    ++next_;
  }

  void note_tie(const Resource& /*resource*/) override {}

  bool in_order = true;

 private:
  const Census& census_;
  const PartSet& kept_;
  const std::vector<Node*>& nodes_;
  std::size_t next_ = 0;
};

std::unique_ptr<const Census> Census::of(const Baseline& baseline) {
  if (baseline.situation.other_side) return nullptr;
  Run run = world::load_run(baseline.situation);
  // Capacity ties every resource to all that are placed before it.
  if (run.cluster().options.placement_strategy != PlacementStrategy::kDefault) return nullptr;
  std::string states = node_states(run.cluster());
  std::vector<Conduct> conducts;
  schedule_noting_conduct(run, {.status = std::nullopt, .placements = false, .graph = false},
                          conducts);
  return std::make_unique<const Census>(baseline, run.cluster(), std::move(conducts),
                                        std::move(states));
}

Census::Census(const Baseline& baseline, const WorkingSet& scheduled, std::vector<Conduct> conducts,
               std::string states)
    : baseline_(baseline),
      parts_(baseline.situation, scheduled),
      conducts_(std::move(conducts)),
      node_states_(std::move(states)),
      sizes_(parts_.count()),
      present_(scheduled.nodes.size()),
      indispensable_(parts_.count()) {
  indispensable_[kCore] = true;
  for (const Conduct& conduct : conducts_) {
    turns_.emplace(conduct.id, part_by_turn_.size());
    const Part part = part_by_turn_.emplace_back(parts_.of(conduct.id));
    if (conduct.busy) indispensable_[part] = true;
  }
  for (const Resource* resource : scheduled.resources) {
    const Part part = parts_.of(resource->id);
    for_each_primitive(*resource, [&](const Resource& primitive) {
      ++sizes_[part];
      for (const Node* node : primitive.active_nodes) present_[node->index()].push_back(part);
    });
  }
  for (const NodeHistory& history : scheduled.histories) note_history(scheduled, history);
  for (const auto& [id, service] : baseline.situation.agents.services()) {
    for (const world::agents::Site& site : service->sites) {
      const Node* node = site.running() ? scheduled.nodes.named(site.node) : nullptr;
      if (node != nullptr) present_[node->index()].push_back(parts_.of(id));
    }
  }
  for (const auto& [node, conditions] : baseline.situation.truth.conditions.by_node()) {
    for (const auto& [id, condition] : conditions) {
      if (world::is_dead(condition)) indispensable_[parts_.of(id)] = true;
    }
  }
  for (const Snapshot::Resource& resource : baseline.snapshot.resources) {
    part_in_snapshot_.push_back(parts_.of(resource.id));
  }
}

void Census::note_history(const WorkingSet& cluster, const NodeHistory& history) {
  const Node* node = cluster.nodes.with_id(history.node_state().id());
  if (node == nullptr)
    node = cluster.nodes.named(history.node_state().attribute("uname").value_or(""));
  for (const HistoryBlock& block : history.blocks()) {
    if (is_untidy(cluster, block)) indispensable_[parts_.of(block.id)] = true;
    if (node != nullptr && !std::ranges::all_of(block.entries, is_uneventful)) {
      present_[node->index()].push_back(parts_.of(block.id));
    }
  }
}

double Census::share_of(const PartSet& parts) const {
  double kept = 0;
  for (Part part = 0; part < parts.size(); ++part) kept += parts[part] ? sizes_[part] : 0;
  return kept / std::accumulate(sizes_.begin(), sizes_.end(), 0.0);
}

Baseline Census::excerpt(const PartSet& kept, std::string_view resource) const {
  const Snapshot& whole = baseline_.snapshot;
  // The situation's status stays that of the whole cluster. Events only look names up in it.
  Baseline excerpt{.situation = baseline_.situation,
                   .snapshot = {.has_quorum = whole.has_quorum,
                                .maintenance_mode = whole.maintenance_mode,
                                .nodes = whole.nodes,
                                .helpers = whole.helpers}};
  excerpt.situation.cib = parts_.excerpt(kept);
  for (std::size_t place = 0; place < whole.resources.size(); ++place) {
    if (kept[part_in_snapshot_[place]])
      excerpt.snapshot.resources.push_back(whole.resources[place]);
  }
  for (const Role role : {Role::kStarted, Role::kUnpromoted, Role::kPromoted}) {
    std::pair<std::string, Role> instance(resource, role);
    if (baseline_.unwatched.contains(instance)) excerpt.unwatched.insert(std::move(instance));
  }
  return excerpt;
}

std::optional<Outcome> Census::schedule_excerpt(Run& run, const OutcomeOptions& options,
                                                const PartSet& kept) const {
  if (run.cluster().nodes.size() != node_states_.size()) return std::nullopt;
  LoadFeeder feeder(*this, kept, run.cluster());
  Outcome outcome = schedule_watched(run, options, feeder);
  return feeder.in_order ? std::optional(std::move(outcome)) : std::nullopt;
}

PartSet Census::touched_by(const std::string& node_states) const {
  PartSet touched(parts_.count());
  for (std::size_t node = 0; node < node_states_.size(); ++node) {
    if (node < node_states.size() && node_states[node] == node_states_[node]) continue;
    for (const Part part : present_[node]) touched[part] = true;
  }
  return touched;
}

std::optional<PartSet> Census::astir(std::span<const Conduct> conducts) const {
  PartSet astir(parts_.count());
  std::size_t next = 0;
  const auto miss_until = [&](std::size_t turn) {
    for (; next < turn; ++next) astir[part_by_turn_[next]] = true;
  };
  for (const Conduct& conduct : conducts) {
    const auto found = turns_.find(conduct.id);
    if (found == turns_.end() || found->second < next) return std::nullopt;
    miss_until(found->second);
    if (conduct.busy || conduct != conducts_[next]) astir[part_by_turn_[next]] = true;
    ++next;
  }
  miss_until(conducts_.size());
  return astir;
}

}  // namespace forebeat::analysis
