#include "engine/base/parallel_for.h"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

namespace forebeat {
namespace {

constexpr std::size_t kCount = 500;

void on_four_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    });
  }
}

TEST(RunInOrder, DeliversInOrderAndComputesNoFurtherAheadThanAllowed) {
  constexpr std::size_t kMostAhead = 3;
  std::vector<std::size_t> results;
  std::atomic<std::size_t> delivered = 0;
  run_in_order<std::size_t>(
      on_four_threads, kCount,
      [&](std::size_t index) {
        EXPECT_LT(index, delivered + kMostAhead);
        std::this_thread::yield();
        return index;
      },
      [&](std::size_t /*index*/, std::size_t& result) {
        results.push_back(result);
        ++delivered;
      },
      kMostAhead);
  std::vector<std::size_t> expected(kCount);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(results, expected);
}

TEST(RunInOrder, TheFirstExceptionInOrderEndsItAndWakesThoseThatWait) {
  for (const bool in_delivery : {false, true}) {
    std::size_t delivered = 0;
    const auto fail_from_ten = [](std::size_t index) {
      if (index == 10) throw std::range_error("first");
      if (index > 10) throw std::logic_error("later");
    };
    const auto compute = [&](std::size_t index) {
      if (!in_delivery) fail_from_ten(index);
      return index;
    };
    const auto deliver = [&](std::size_t index, std::size_t& /*result*/) {
      fail_from_ten(index);
      ++delivered;
    };
    EXPECT_THROW(run_in_order<std::size_t>(on_four_threads, kCount, compute, deliver, 2),
                 std::range_error);
    EXPECT_EQ(delivered, 10);
  }
}

}  // namespace
}  // namespace forebeat
