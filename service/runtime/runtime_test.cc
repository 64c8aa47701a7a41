#include <gtest/gtest.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "service/runtime/lane.h"
#include "service/runtime/tokens.h"

namespace forebeat::service {
namespace {

TEST(Lane, TakesWhatFitsAndFinishesItBeforeItEnds) {
  std::latch gate(1);
  std::atomic<int> finished = 0;
  {
    Lane lane({.workers = 2, .queue = 3});
    int accepted = 0;
    for (int i = 0; i < 10; ++i) {
      accepted += lane.try_submit([&](const Lane::MustGiveWay&) {
        gate.wait();
        ++finished;
        return true;
      });
    }
    EXPECT_EQ(accepted, 5);
    gate.count_down();
  }
  EXPECT_EQ(finished, 5);
}

TEST(Lane, ItsWorkersGiveWayToTheThreadThatFeedsThem) {
  const int before = getpriority(PRIO_PROCESS, 0);
  int niceness = 0;
  int policy = 0;
  Lane({.niceness = 3}).try_submit([&](const Lane::MustGiveWay&) {
    niceness = getpriority(PRIO_PROCESS, 0);
    policy = sched_getscheduler(0);
    return true;
  });
  EXPECT_EQ(niceness, std::min(before + 3, 19));
  EXPECT_EQ(policy, SCHED_BATCH);
  EXPECT_EQ(getpriority(PRIO_PROCESS, 0), before);
}

TEST(Lane, AShortJobPassesLongOnesWhichStillEndOnce) {
  std::latch gate(1);
  std::latch on_trial(1);
  std::latch short_job_done(1);
  std::atomic<int> ended = 0;
  {
    Lane lane({.queue = 2,
               .long_job = std::chrono::milliseconds(1),
               .longest_trial = std::chrono::hours(1)});
    const Lane::Job long_job = [&](const Lane::MustGiveWay& must_give_way) {
      if (must_give_way) {
        on_trial.count_down();
        while (!must_give_way()) std::this_thread::yield();
        return false;
      }
      gate.wait();
      ++ended;
      return true;
    };
    lane.try_submit(long_job);
    lane.try_submit(long_job);
    on_trial.wait();
    lane.try_submit([&](const Lane::MustGiveWay&) {
      short_job_done.count_down();
      return true;
    });
    short_job_done.wait();
    EXPECT_EQ(ended, 0);
    gate.count_down();
  }
  EXPECT_EQ(ended, 2);
}

TEST(TokenFile, AFaultNamesItsLineAndNotTheToken) {
  EXPECT_EQ(parse_token_file("good\nBearer hunter2\n").status().message(),
            "line 2 is not one token of printable ASCII without spaces");
}

TEST(TokenFile, CommentsAloneDoNotOpenTheServer) {
  EXPECT_EQ(parse_token_file("# none yet\n").status().message(), "it holds no token");
}

}  // namespace
}  // namespace forebeat::service
