#include "engine/analysis/plan/handovers.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Lines = std::vector<std::string>;

// server runs on node1, and copy on node2.
Lines handovers_after(const world::Story& story, std::string_view order = "") {
  const TestCib cib =
      TestCib()
          .resources(world::monitored("server") + world::monitored("copy"))
          .constraints(concat({R"(<rsc_location rsc="server" node="node1" score="10"/>
                 <rsc_location rsc="copy" node="node2" score="10"/>)",
                               order}));
  Lines last;
  world::settle(world::settled(cib), world::scenario_of(story),
                [&](const world::Round& round) { last = handovers_in(round); });
  return last;
}

TEST(Handovers, SayWhichComesFirst) {
  const world::Story story = {"standby node1", "disable copy"};
  EXPECT_EQ(handovers_after(story), Lines{"on node2, copy stops before server starts"});
  EXPECT_EQ(
      handovers_after(
          story,
          R"(<rsc_order first="server" then="copy" then-action="stop" kind="Optional" symmetrical="false"/>)"),
      Lines{"on node2, server starts before copy stops"});
}

TEST(Handovers, LeaveOutARestartInPlace) {
  EXPECT_EQ(handovers_after({"standby node1", "resource_fail copy"}), Lines{});
}

}  // namespace
}  // namespace forebeat::analysis
