#include "engine/analysis/search/search.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace forebeat::analysis {
namespace {

// Trials that are started together. It is fixed, so that every machine gives the same answers.
constexpr std::size_t kTrialsAtOnce = 8;

using Results = std::map<Subset, std::vector<bool>>;

Subset joined(std::span<const std::size_t> some, const Subset& others) {
  Subset all;
  std::ranges::set_union(some, others, std::back_inserter(all));
  return all;
}

Subset without(const Subset& some, const Subset& others) {
  Subset rest;
  std::ranges::set_difference(some, others, std::back_inserter(rest));
  return rest;
}

// Steps to the next set of its size, in lexical order. False if it was the last.
bool advance(Subset& subset, std::size_t candidates) {
  for (std::size_t place = subset.size(); place-- > 0;) {
    if (subset[place] + (subset.size() - place) == candidates) continue;
    std::iota(subset.begin() + static_cast<std::ptrdiff_t>(place), subset.end(), subset[place] + 1);
    return true;
  }
  return false;
}

// Looks for one more answer to one goal, as far as the results so far allow. The first set that it
// asks about and that has not been tried becomes `wanted`; from there on it only winds down, and is
// run afresh once that result is in.
class Attempt {
 public:
  Attempt(const Search& search, const Results& results, std::size_t goal,
          const std::vector<Subset>& earlier)
      : search_(search), results_(results), goal_(goal), earlier_(earlier) {}

  // Meaningless if something is wanted.
  std::optional<Subset> run() {
    if (std::optional<Subset> small = try_small_sets()) return small;
    Subset used;
    for (const Subset& answer : earlier_) used = joined(answer, used);
    for (const Subset& likely : search_.goals[goal_].likely) {
      if (Subset start = without(likely, used); reaches(start)) return shrink(std::move(start));
    }
    Subset all(search_.candidates);
    std::iota(all.begin(), all.end(), 0);
    if (Subset start = without(all, used); reaches(start)) return shrink(std::move(start));
    return std::nullopt;
  }

  std::optional<Subset> wanted;

 private:
  bool reaches(const Subset& subset) {
    if (subset.empty() || wanted) return false;
    const auto found = results_.find(subset);
    if (found != results_.end()) return found->second[goal_];
    wanted = subset;
    return false;
  }

  std::optional<Subset> try_small_sets() {
    const std::size_t largest = std::min(search_.exhaustive_size, search_.candidates);
    for (std::size_t size = 1; size <= largest && !wanted; ++size) {
      Subset subset(size);
      std::iota(subset.begin(), subset.end(), 0);
      const auto is_held = [&](const Subset& answer) {
        return std::ranges::includes(subset, answer);
      };
      for (bool more = true; more && !wanted; more = advance(subset, search_.candidates)) {
        if (std::ranges::none_of(earlier_, is_held) && reaches(subset)) return subset;
      }
    }
    return std::nullopt;
  }

  // `rest` and what is kept always reach the goal together.
  Subset shrink(Subset rest) {
    Subset kept;
    while (!wanted && !rest.empty() && !reaches(kept)) {
      std::size_t too_few = 0;
      std::size_t enough = rest.size();
      while (enough - too_few > 1) {
        const std::size_t middle = std::midpoint(too_few, enough);
        (reaches(joined(std::span(rest).first(middle), kept)) ? enough : too_few) = middle;
      }
      kept.insert(kept.begin(), rest[too_few]);
      rest.resize(too_few);
    }
    return prune(std::move(kept));
  }

  // Where one candidate undoes another, one that was kept may not be needed after all.
  Subset prune(Subset kept) {
    for (const std::size_t member : kept) {
      if (Subset fewer = without(kept, {member}); reaches(fewer)) return prune(std::move(fewer));
    }
    return kept;
  }

  const Search& search_;
  const Results& results_;
  std::size_t goal_;
  const std::vector<Subset>& earlier_;
};

class Searcher {
 public:
  Searcher(const Search& search, const Executor& executor)
      : search_(search), executor_(executor), answers_(search.goals.size()) {}

  std::vector<std::vector<Subset>> run() {
    // Every goal gets its first answer before any gets a second.
    for (std::size_t found = 0; found < search_.most_answers; ++found) {
      std::vector<std::size_t> open;
      for (std::size_t goal = 0; goal < answers_.size(); ++goal) {
        if (answers_[goal].size() == found) open.push_back(goal);
      }
      for (std::vector<Subset> batch = next_batch(open); !batch.empty(); batch = next_batch(open)) {
        try_all(batch);
      }
    }
    return std::move(answers_);
  }

 private:
  // Takes the goals that are decided out of `open`, and says what the first of the others want.
  std::vector<Subset> next_batch(std::vector<std::size_t>& open) {
    const std::size_t room = std::min(kTrialsAtOnce, search_.most_trials - results_.size());
    std::vector<Subset> batch;
    std::erase_if(open, [&](std::size_t goal) {
      if (room > 0 && batch.size() == room) return false;
      Attempt attempt(search_, results_, goal, answers_[goal]);
      std::optional<Subset> answer = attempt.run();
      if (!attempt.wanted) {
        if (answer) answers_[goal].push_back(std::move(*answer));
        return true;
      }
      if (room > 0 && std::ranges::count(batch, *attempt.wanted) == 0) {
        batch.push_back(std::move(*attempt.wanted));
      }
      return false;
    });
    return batch;
  }

  void try_all(const std::vector<Subset>& batch) {
    run_in_order<std::vector<bool>>(
        executor_, batch.size(), [&](std::size_t index) { return search_.trial(batch[index]); },
        [&](std::size_t index, std::vector<bool>& reached) {
          results_.emplace(batch[index], std::move(reached));
        });
  }

  const Search& search_;
  const Executor& executor_;
  Results results_;
  std::vector<std::vector<Subset>> answers_;
};

}  // namespace

std::vector<std::vector<Subset>> smallest_subsets(const Search& search, const Executor& executor) {
  return Searcher(search, executor).run();
}

}  // namespace forebeat::analysis
