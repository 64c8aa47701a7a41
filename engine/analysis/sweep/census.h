#pragma once

// The parts of a baseline, and how each of them behaves while nothing fails.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/analysis/sweep/baseline.h"
#include "engine/analysis/sweep/conduct.h"
#include "engine/analysis/sweep/parts.h"

namespace forebeat::analysis {

class Census {
 public:
  // Null if no part of the cluster could ever be left out. The baseline must outlive it. May throw
  // a Refusal.
  static std::unique_ptr<const Census> of(const Baseline& baseline);
  // `scheduled` is a run of the baseline, in which the nodes were loaded with these states. `text`
  // keeps that run's text.
  Census(const Baseline& baseline, const WorkingSet& scheduled, std::vector<Conduct> conducts,
         std::string states, Storage text);

  const Parts& parts() const { return parts_; }
  // The core, and the parts that are not at rest even now.
  const PartSet& indispensable() const { return indispensable_; }
  // Of all the instances of resources, from 0 to 1.
  double share_of(const PartSet& parts) const;

  // The baseline with these parts alone.
  Baseline excerpt(const PartSet& kept) const;
  // Schedules a run of such an excerpt, with the load of the other parts on the nodes. Nothing if
  // its resources are not in the baseline's order. Parts that are left out, and might no longer
  // have found room, are added to `crowded`.
  std::optional<Outcome> schedule_excerpt(Run& run, const OutcomeOptions& options,
                                          const PartSet& kept, std::vector<Part>& crowded) const;

  // The parts that run, or have had trouble, on a node whose state is no longer the baseline's.
  PartSet touched_by(const std::string& node_states) const;
  // The parts whose conduct in a run of the whole cluster is not the baseline's. Nothing if their
  // order is not.
  std::optional<PartSet> astir(std::span<const Conduct> conducts) const;

 private:
  class LoadFeeder;

  void note_resource(const Resource& top_level);
  void note_history(const WorkingSet& cluster, const NodeHistory& history);

  const Baseline& baseline_;
  Storage text_;
  Parts parts_;
  std::vector<Conduct> conducts_;
  std::string node_states_;
  std::unordered_map<std::string_view, std::size_t> turns_;  // Places in conducts_, by id.
  std::vector<Part> part_by_turn_;
  std::vector<bool> alone_by_turn_;
  std::vector<Part> part_in_snapshot_;
  std::vector<std::size_t> sizes_;          // By Part.
  std::vector<Utilization> demands_;        // By Part.
  std::vector<std::vector<Part>> present_;  // By NodeId.
  PartSet indispensable_;
};

}  // namespace forebeat::analysis
