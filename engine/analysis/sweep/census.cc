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

// Only without it does the room on a node never grow from one turn to the next.
bool has_negative_demand(const Resource* top_level) {
  return any_in_tree(*top_level, [](const Resource& part) {
    return std::ranges::any_of(part.demand.amounts(),
                               [](const auto& each) { return each.value < 0; });
  });
}

}  // namespace

// Before each turn, adds to the nodes what the parts that are left out would have put there by
// then.
class Census::LoadFeeder : public PlacementWatcher {
 public:
  LoadFeeder(const Census& census, const PartSet& kept, WorkingSet& cluster,
             std::vector<Part>& crowded)
      : census_(census),
        kept_(kept),
        cluster_(cluster),
        crowded_(crowded),
        sequence_(census.conducts_.size()) {
    std::iota(sequence_.begin(), sequence_.end(), 0);
  }

  // Sorts the whole cluster as a full run would, with the baseline's claims for what is left out.
  void before_sorting(std::span<const Claim> claims, const ClaimOrder& order) override {
    heeds_capacity_ = true;
    std::vector<const Claim*> by_turn;
    by_turn.reserve(census_.conducts_.size());
    for (const Conduct& conduct : census_.conducts_) by_turn.push_back(&conduct.claim);
    std::size_t earliest = 0;
    for (const Resource* resource : cluster_.resources) {
      if (resource->connection) continue;
      const std::size_t turn = turn_of(resource);
      in_order = in_order && turn >= earliest && turn < by_turn.size();
      if (!in_order) return;
      by_turn[turn] = &claims[resource->rank];
      earliest = turn + 1;
    }
    std::ranges::stable_sort(
        sequence_, [&](std::size_t a, std::size_t b) { return order(*by_turn[a], *by_turn[b]); });
  }

  void before_turn(const Resource* top_level) override {
    if (!in_order) return;
    const std::size_t turn = turn_of(top_level);
    for (; next_ < sequence_.size() && sequence_[next_] != turn; ++next_) feed(sequence_[next_]);
    in_order = top_level == nullptr || next_++ < sequence_.size();
  }

  void note_tie(const Resource& /*resource*/) override {}
  void note_lack_of_room(const Resource& /*primitive*/, Score /*score*/) override {}

  bool in_order = true;

 private:
  std::size_t turn_of(const Resource* top_level) const {
    if (top_level == nullptr) return SIZE_MAX;
    const auto found = census_.turns_.find(top_level->id);
    return found != census_.turns_.end() ? found->second : SIZE_MAX;
  }

  Node& node_of(const Load& load) const { return *cluster_.table_context.nodes[load.node]; }

  // Colocations weigh the room on every node, and for all that must run together.
  bool finds_room(std::size_t turn) const {
    if (census_.alone_by_turn_[turn]) {
      return std::ranges::all_of(census_.conducts_[turn].loads, [&](const Load& load) {
        return node_of(load).capacity.fits(load.used);
      });
    }
    const Utilization& demand = census_.demands_[census_.part_by_turn_[turn]];
    return std::ranges::all_of(cluster_.nodes, [&](const Node* node) {
      return !node->available() || node->capacity.fits(demand);
    });
  }

  void feed(std::size_t turn) {
    const Part part = census_.part_by_turn_[turn];
    if (kept_[part]) return;
    if (heeds_capacity_ && !finds_room(turn)) crowded_.push_back(part);
    for (const Load& load : census_.conducts_[turn].loads) {
      node_of(load).assigned_count += load.resources;
      node_of(load).capacity.subtract(load.used);
    }
  }

  const Census& census_;
  const PartSet& kept_;
  WorkingSet& cluster_;
  std::vector<Part>& crowded_;
  std::vector<std::size_t> sequence_;  // Places in the census, in the order of this run's turns.
  std::size_t next_ = 0;
  bool heeds_capacity_ = false;
};

std::unique_ptr<const Census> Census::of(const Baseline& baseline) {
  if (baseline.situation.other_side) return nullptr;
  Run run = world::load_run(baseline.situation);
  if (std::ranges::any_of(run.cluster().resources, has_negative_demand)) return nullptr;
  std::string states = node_states(run.cluster());
  Storage text = run.status().storage;
  std::vector<Conduct> conducts;
  schedule_noting_conduct(run, {.status = std::nullopt, .placements = false, .graph = false},
                          conducts);
  return std::make_unique<const Census>(baseline, run.cluster(), std::move(conducts),
                                        std::move(states), std::move(text));
}

Census::Census(const Baseline& baseline, const WorkingSet& scheduled, std::vector<Conduct> conducts,
               std::string states, Storage text)
    : baseline_(baseline),
      text_(std::move(text)),
      parts_(baseline.situation, scheduled),
      conducts_(std::move(conducts)),
      node_states_(std::move(states)),
      alone_by_turn_(conducts_.size()),
      sizes_(parts_.count()),
      demands_(parts_.count()),
      present_(scheduled.nodes.size()),
      indispensable_(parts_.count()) {
  indispensable_[kCore] = true;
  for (const Conduct& conduct : conducts_) {
    turns_.emplace(conduct.id, part_by_turn_.size());
    const Part part = part_by_turn_.emplace_back(parts_.of(conduct.id));
    if (conduct.busy) indispensable_[part] = true;
  }
  for (const Resource* resource : scheduled.resources) note_resource(*resource);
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

void Census::note_resource(const Resource& top_level) {
  if (!top_level.connection) alone_by_turn_[turns_.at(top_level.id)] = stands_alone(top_level);
  const Part part = parts_.of(top_level.id);
  for_each_primitive(top_level, [&](const Resource& primitive) {
    ++sizes_[part];
    demands_[part].add(primitive.demand);
    for (const Node* node : primitive.active_nodes) present_[node->index()].push_back(part);
  });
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

Baseline Census::excerpt(const PartSet& kept) const {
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
  return excerpt;
}

std::optional<Outcome> Census::schedule_excerpt(Run& run, const OutcomeOptions& options,
                                                const PartSet& kept,
                                                std::vector<Part>& crowded) const {
  if (run.cluster().nodes.size() != node_states_.size()) return std::nullopt;
  LoadFeeder feeder(*this, kept, run.cluster(), crowded);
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
