#include "engine/analysis/search/search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "engine/testing/refused.h"

namespace forebeat::analysis {
namespace {

using Property = std::function<bool(const Subset&)>;
using Answers = std::vector<Subset>;

Property has_all(Subset needed) {
  return [needed = std::move(needed)](const Subset& set) {
    return std::ranges::includes(set, needed);
  };
}

std::vector<Answers> answers(Search search, const std::vector<Property>& goals,
                             std::size_t* trials = nullptr) {
  search.goals.resize(goals.size());
  search.trial = [&](const Subset& set) {
    if (trials != nullptr) ++*trials;
    std::vector<bool> reached;
    reached.reserve(goals.size());
    for (const Property& goal : goals) reached.push_back(goal(set));
    return reached;
  };
  return smallest_subsets(search, run_serially);
}

TEST(Search, FindsWhatEachGoalNeedsInFewTrials) {
  std::size_t trials = 0;
  EXPECT_EQ(answers({.candidates = 1000}, {has_all({7}), has_all({3, 900})}, &trials),
            (std::vector<Answers>{{{7}}, {{3, 900}}}));
  EXPECT_LT(trials, 40);
}

TEST(Search, GivesEachOfSeveralSetsThatWouldDo) {
  const Property either = [](const Subset& set) { return has_all({2})(set) || has_all({5})(set); };
  EXPECT_EQ(answers({.candidates = 9, .most_answers = 3}, {either})[0], (Answers{{2}, {5}}));
}

TEST(Search, TakesAGoodHintAndSurvivesABadOne) {
  std::size_t trials = 0;
  EXPECT_EQ(answers({.candidates = 99, .goals = {{{{42}}}}}, {has_all({42})}, &trials)[0],
            Answers{{42}});
  EXPECT_EQ(trials, 1);
  EXPECT_EQ(answers({.candidates = 99, .goals = {{{{41}}}}}, {has_all({42})})[0], Answers{{42}});
}

TEST(Search, TriesSmallSetsWhereCandidatesConflict) {
  const Property spoiled = [](const Subset& set) {
    return has_all({1, 3})(set) && !has_all({4})(set);
  };
  EXPECT_EQ(answers({.candidates = 5}, {spoiled})[0], Answers());
  EXPECT_EQ(answers({.candidates = 5, .exhaustive_size = 3, .most_answers = 2}, {spoiled})[0],
            (Answers{{1, 3}}));
}

TEST(Search, GuessesNothingWhenTheTrialsRunOut) {
  std::vector<Property> goals;
  goals.reserve(200);
  for (std::size_t goal = 0; goal < 200; ++goal) goals.push_back(has_all({goal}));
  std::size_t trials = 0;
  const std::vector<Answers> found = answers({.candidates = 200}, goals, &trials);
  EXPECT_EQ(trials, 128);
  EXPECT_EQ(found.front(), Answers{{0}});
  EXPECT_EQ(found.back(), Answers());
  for (std::size_t goal = 0; goal < 200; ++goal) {
    EXPECT_TRUE(found[goal].empty() || found[goal] == Answers{{goal}});
  }
}

TEST(Search, AnswersReachTheGoalAndHaveNoSpareMemberWhateverTheProperty) {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    std::vector<bool> table(64);
    for (std::size_t bits = 1; bits < table.size(); ++bits) table[bits] = random() % 4 == 0;
    table.back() = true;
    const Property goal = [&](const Subset& set) -> bool {
      std::size_t bits = 0;
      for (const std::size_t member : set) bits |= std::size_t{1} << member;
      return table[bits];
    };
    const Subset found = answers({.candidates = 6}, {goal}).at(0).at(0);
    EXPECT_TRUE(goal(found));
    for (const std::size_t member : found) {
      Subset fewer = found;
      std::erase(fewer, member);
      EXPECT_FALSE(goal(fewer));
    }
  }
}

TEST(Search, FailsAsATrialDoes) {
  const Search search{.candidates = 2, .trial = [](const Subset&) -> std::vector<bool> {
                        throw Refusal(Refusal::Kind::kCancelled, {});
                      }};
  EXPECT_EQ(refused([&] { smallest_subsets(search, run_serially); }).kind(),
            Refusal::Kind::kCancelled);
}

}  // namespace
}  // namespace forebeat::analysis
