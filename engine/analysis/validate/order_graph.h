#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat::analysis {

// What must come before what, whenever both happen: the order constraints, and the orders within
// groups, clones and bundles. Unlike a transition, it does not depend on what is running now.
class OrderGraph {
 public:
  // One step of a cycle: the action, and the constraint that puts the next after it, if any does.
  struct Step {
    const Resource* resource = nullptr;
    Task task = Task::kStart;
    const Element* constraint = nullptr;
  };

  explicit OrderGraph(WorkingSet& cluster);

  // Whether some part of one action precedes some part of the other.
  bool precedes(const Resource& first, Task first_task, const Resource& then, Task then_task) const;

  // At least one cycle if there are any, and at most `most`.
  std::vector<std::vector<Step>> cycles(std::size_t most) const;

 private:
  // The beginning or the completion of a resource's start, stop, promotion or demotion.
  using Moment = std::size_t;

  struct Arc {
    Moment to = 0;
    const Element* constraint = nullptr;
  };

  struct Visit {
    Moment moment = 0;
    std::size_t arcs_taken = 0;
  };

  static Moment moment(const Resource& resource, Task task);
  void add(const Resource& first, Task first_task, const Resource& then, Task then_task,
           const Element* constraint = nullptr);
  void add_structure(const Resource& resource);
  std::vector<Step> cycle_from(Moment start, const std::vector<Visit>& path) const;

  Budget& budget_;
  std::vector<const Resource*> resources_;  // By index.
  std::vector<std::vector<Arc>> arcs_;      // By moment.
};

}  // namespace forebeat::analysis
