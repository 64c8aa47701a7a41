#include "engine/world/fencer/fencing.h"

#include <gtest/gtest.h>

#include "engine/model/working_set.h"
#include "engine/scheduler/scheduler.h"
#include "engine/testing/test_cib.h"

namespace forebeat::world {
namespace {

using enum Fenceability;

std::string device(std::string_view id, std::initializer_list<NameValue> parameters = {},
                   std::string_view type = "fence_ipmilan") {
  std::string xml = concat({R"(<primitive class="stonith" id=")", id, R"(" type=")", type,
                            R"("><instance_attributes>)"});
  for (const auto& [name, value] : parameters) {
    xml += concat({R"(<nvpair name=")", name, R"(" value=")", value, R"("/>)"});
  }
  return xml + "</instance_attributes></primitive>";
}

TestCib with(const std::string& devices) {
  return TestCib().option("stonith-enabled", "true").resources(devices);
}

Fenceability of_node1(const TestCib& cib, Executioners executioners = Executioners::kOtherNodes) {
  auto run = forebeat::Run::load(cib.document(), {.now = {TestCib::kNow}});
  EXPECT_TRUE(run->schedule().ok());
  return judge_fencing(run->cluster(), *run->cluster().nodes.named("node1"), executioners)
      .fenceability;
}

TEST(Fencing, NeedsToBeEnabledAndToHaveADevice) {
  EXPECT_EQ(of_node1(TestCib().resources(device("a"))), kNotFenceable);
  EXPECT_EQ(of_node1(with("")), kNotFenceable);
}

TEST(Fencing, GoesByTheHostParameters) {
  EXPECT_EQ(of_node1(with(device("a"))), kUnknown);
  EXPECT_EQ(of_node1(with(device("a", {{"pcmk_host_list", "node2, NODE1"}}))), kFenceable);
  EXPECT_EQ(of_node1(with(device("a", {{"pcmk_host_list", "node10 node2"}}))), kNotFenceable);
  EXPECT_EQ(of_node1(with(device("a", {{"pcmk_host_map", "node2:1,2;node1:3"}}))), kFenceable);
  EXPECT_EQ(of_node1(with(device("a", {{"pcmk_host_map", "node2:node1"}}))), kNotFenceable);
  EXPECT_EQ(of_node1(with(device("a", {{"pcmk_host_check", "none"}}))), kFenceable);
  EXPECT_EQ(
      of_node1(with(device("a", {{"pcmk_host_check", "status"}, {"pcmk_host_list", "node2"}}))),
      kUnknown);
}

TEST(Fencing, NeedsANodeThatMayRunTheDevice) {
  const TestCib cib = with(device("a", {{"pcmk_host_list", "node1"}}))
                          .constraints(R"(<rsc_location rsc="a" node="node2" score="-INFINITY"/>)");
  EXPECT_EQ(of_node1(cib), kNotFenceable);
  EXPECT_EQ(of_node1(cib, Executioners::kOnlineNodes), kFenceable);
  EXPECT_EQ(of_node1(with(device("a")).option("symmetric-cluster", "false")), kNotFenceable);
}

TEST(Fencing, NeedsEveryDeviceOfSomeLevel) {
  const auto topology = [](std::string_view levels) {
    return of_node1(
        with(device("good", {{"pcmk_host_list", "node1"}}) + device("maybe") +
             device("bad", {{"pcmk_host_list", "node2"}}))
            .configuration(concat({"<fencing-topology>", levels, "</fencing-topology>"})));
  };
  EXPECT_EQ(topology(R"(<fencing-level id="l" target="node1" index="1" devices="good,bad"/>)"),
            kNotFenceable);
  EXPECT_EQ(
      topology(R"(<fencing-level id="l" target-pattern="^node" index="1" devices="good,maybe"/>)"),
      kUnknown);
  EXPECT_EQ(topology(R"(<fencing-level id="l" target="node1" index="1" devices="bad"/>
                        <fencing-level id="m" target="node1" index="2" devices="good"/>)"),
            kFenceable);
  EXPECT_EQ(topology(R"(<fencing-level id="l" target="node2" index="1" devices="bad"/>)"),
            kFenceable);
}

TEST(Fencing, CountsTheWatchdogOnlyWithItsTimeout) {
  EXPECT_EQ(of_node1(with("").option("have-watchdog", "true")), kNotFenceable);
  TestCib cib = with("").option("have-watchdog", "true").option("stonith-watchdog-timeout", "10s");
  EXPECT_EQ(of_node1(cib), kFenceable);
  EXPECT_EQ(
      of_node1(cib.resources(device("watchdog", {{"pcmk_host_list", "node2"}}, "fence_watchdog"))),
      kNotFenceable);
}

}  // namespace
}  // namespace forebeat::world
