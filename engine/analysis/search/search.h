#pragma once

// Finds small sets of candidates that have a property, where trying one set is dear.
//
// The candidates are only numbers here: to `diff` they are the changes of a proposal, and the
// property is that an effect occurs. Several properties, the goals, are searched for at once, since
// one trial answers for all of them. No set is tried twice.
//
// For each goal the search takes a set that reaches it, and shrinks that by bisection: it finds the
// shortest run of the set's candidates that still reaches the goal, keeps the last of them, and
// goes on with those before it. That takes about log2(n) trials for each candidate kept. Nothing is
// inferred: every answer was itself tried and reaches the goal, and without any one of its members
// it was tried and does not.

#include <cstddef>
#include <functional>
#include <vector>

#include "engine/base/parallel_for.h"

namespace forebeat::analysis {

// Candidates by number, in rising order.
using Subset = std::vector<std::size_t>;

struct Search {
  struct Goal {
    // Sets that probably reach it, to be shrunk in place of all the candidates. The likeliest
    // first.
    std::vector<Subset> likely;
  };

  std::size_t candidates = 0;
  // None may be reached by the empty set, which is never tried. The first have the first claim on
  // the trials.
  std::vector<Goal> goals = {{}};
  // Says for each goal whether the set reaches it. It is called on the executor's threads.
  std::function<std::vector<bool>(const Subset&)> trial;
  // All sets of up to this many candidates are tried first, smallest first and then in the order of
  // the candidates. Use it where candidates get in each other's way, so that all of them together
  // may reach nothing, or where only the very smallest set will do.
  std::size_t exhaustive_size = 0;
  std::size_t most_answers = 1;  // For each goal. None of them holds another.
  std::size_t most_trials = 128;
};

// For each goal, its answers in the order found. It has none if no set that was tried reaches it,
// or if the trials ran out first. The result does not depend on the executor. It fails as the first
// trial to fail does.
std::vector<std::vector<Subset>> smallest_subsets(const Search& search, const Executor& executor);

}  // namespace forebeat::analysis
