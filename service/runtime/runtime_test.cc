#include <gtest/gtest.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <latch>

#include "service/runtime/lane.h"
#include "service/runtime/tokens.h"

namespace forebeat::service {
namespace {

TEST(Lane, TakesWhatFitsAndFinishesItBeforeItEnds) {
  std::latch gate(1);
  std::atomic<int> finished = 0;
  {
    Lane lane(2, 3, 0);
    int accepted = 0;
    for (int i = 0; i < 10; ++i) {
      accepted += lane.try_submit([&] {
        gate.wait();
        ++finished;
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
  Lane(1, 0, 3).try_submit([&] {
    niceness = getpriority(PRIO_PROCESS, 0);
    policy = sched_getscheduler(0);
  });
  EXPECT_EQ(niceness, std::min(before + 3, 19));
  EXPECT_EQ(policy, SCHED_BATCH);
  EXPECT_EQ(getpriority(PRIO_PROCESS, 0), before);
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
