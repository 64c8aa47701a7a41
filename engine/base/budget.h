#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "engine/base/refusal.h"

namespace forebeat {

// How much one scheduling run may do. A value: copy it to each run and each thread.
struct WorkLimits {
  // A step is roughly one table entry, edge or rule condition visited.
  std::uint64_t steps = 20'000'000'000;
  // Steps spent folding the preferences of dependents into any one resource.
  std::uint64_t steps_per_merge = 50'000'000;
  // Primitives after clones and bundles have been expanded.
  std::size_t instances = 200'000;
  // Actions, orderings and score table entries, which is what a run's memory goes to.
  std::uint64_t memory_bytes = std::uint64_t{4} << 30;
  // How much of the calling thread's stack a run may use.
  std::size_t stack_bytes = std::size_t{6} << 20;
  // Polled now and then; returns kDeadline or kCancelled to stop the run. Must be thread-safe.
  std::function<std::optional<Refusal::Kind>()> interrupted;
};

// Meters one run, on the thread that created it. Every method throws a Refusal at its limit.
class Budget {
 public:
  explicit Budget(WorkLimits limits = {});

  const WorkLimits& limits() const { return limits_; }

  void charge(std::uint64_t steps = 1) {
    spent_ += steps;
    if (spent_ >= next_check_) check();
  }

  void charge_memory(std::uint64_t bytes);

  // Call on entry to any function that recurses as deeply as the input asks.
  void check_stack() const;

 private:
  void check();

  WorkLimits limits_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t memory_bytes_ = 0;
  std::uintptr_t stack_base_ = 0;
};

}  // namespace forebeat
