#include <gtest/gtest.h>

#include "engine/analysis/validate/validate.h"
#include "engine/testing/test_cib.h"
#include "engine/world/fencer/testing/devices.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using world::fence_device;

// "code: message" for each risk and error, one to a line.
std::string findings_of(const TestCib& cib) {
  std::string text;
  const std::vector<Finding> findings = validate(inspect_cib(cib.xml()), {.now = {TestCib::kNow}});
  for (const Finding& finding : findings) {
    if (finding.severity != Severity::kNote) text += finding.code + ": " + finding.message + "\n";
  }
  return text;
}

testing::AssertionResult finds(const TestCib& cib, std::string_view code, std::string_view words) {
  const std::string text = findings_of(cib);
  const std::size_t start = text.find(concat({code, ": "}));
  if (start != std::string::npos && text.find(words, start) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << text;
}

TestCib pair(const std::string& devices) {
  return TestCib().option("stonith-enabled", "true").resources(devices);
}

TestCib trio(const std::string& devices) {
  return TestCib({"node1", "node2", "node3"}).option("stonith-enabled", "true").resources(devices);
}

TEST(ValidateFencing, NamesTheSlipThatLeavesANodeUnfenceable) {
  const auto slip = [](std::string_view name, std::string_view value, std::string_view words) {
    return finds(trio(fence_device("f", {{name, value}})), "unfenceable-node", words);
  };
  EXPECT_TRUE(slip("pcmk_host_map", "node1:1,node2:2,node3:3", "semicolons, not commas"));
  EXPECT_TRUE(slip("pcmk_host_map", "node1;node2;node3", "NODE:PORT"));
  EXPECT_TRUE(slip("pcmk_host_check", "static", "pcmk_host_check"));
  EXPECT_TRUE(slip("pcmk_host_list", "node1 node2", "fence node3"));
}

TEST(ValidateFencing, FindsANodeThatCannotBeUnfenced) {
  const TestCib cib = trio(fence_device("f", {{"pcmk_host_list", "node1 node2"}}))
                          .primitive("fs", {{"requires", "unfencing"}});
  EXPECT_TRUE(finds(cib, "unfencing-fails", "unfence node3"));
}

TEST(ValidateFencing, FindsARaceUnlessADelayPartsTheShots) {
  EXPECT_TRUE(finds(pair(fence_device("f")), "fence-race", "no fencing delay"));
  EXPECT_TRUE(
      finds(pair(fence_device("f", {{"pcmk_delay_base", "5s"}})), "fence-race", "the same"));
  EXPECT_EQ(findings_of(pair(fence_device("f", {{"pcmk_delay_base", "node1:5s"}}))), "");
  EXPECT_EQ(findings_of(pair(fence_device("f", {{"pcmk_delay_max", "15s"}}))), "");
  EXPECT_EQ(findings_of(trio(fence_device("f"))), "");
  TestCib by_priority = pair(fence_device("f")).option("priority-fencing-delay", "15s");
  EXPECT_TRUE(finds(by_priority, "fence-race", "no resource has a priority"));
  EXPECT_EQ(findings_of(by_priority.resources(
                world::monitored("db", world::pair_set("meta_attributes", "priority", "10")))),
            "");
}

TEST(ValidateFencing, FindsThatTwoNodesCannotRelyOnTheWatchdogAlone) {
  const auto with_sbd = [](TestCib cib) {
    return cib.option("have-watchdog", "true").option("stonith-watchdog-timeout", "10s");
  };
  EXPECT_TRUE(finds(with_sbd(pair("")), "quorum-needs-node", "if node1 fails"));
  EXPECT_EQ(findings_of(with_sbd(trio(""))), "");
  EXPECT_TRUE(finds(with_sbd(pair("")).option("no-quorum-policy", "ignore"),
                    "watchdog-without-quorum", "trust"));
}

TEST(ValidateFencing, WarnsOfWhatStartsBeforeFencingUnlessItRunsEverywhere) {
  const std::string hasty =
      R"(<meta_attributes><nvpair name="requires" value="quorum"/></meta_attributes>)";
  const auto is_found = [](const std::string& xml) {
    return findings_of(trio(fence_device("f") + xml)).find("starts-before-fencing") !=
           std::string::npos;
  };
  EXPECT_TRUE(is_found("<primitive id='db'>" + hasty + "</primitive>"));
  EXPECT_FALSE(is_found("<clone id='webs'>" + hasty + "<primitive id='web'/></clone>"));
  EXPECT_FALSE(
      is_found("<bundle id='box'><podman image='proxy' replicas='3'/>" + hasty + "</bundle>"));
}

TEST(ValidateFencing, FindsTwoNodesBehindOneSwitch) {
  const auto shares = [](const std::string& devices) {
    return static_cast<bool>(finds(pair(devices), "shared-fence-target", "node2"));
  };
  const auto two = [](std::string_view second_address, std::string_view agent) {
    return fence_device("a", {{"ip", "192.0.2.1"}, {"pcmk_host_list", "node1"}}, agent) +
           fence_device("b", {{"ipaddr", second_address}, {"pcmk_host_list", "node2"}}, agent);
  };
  EXPECT_TRUE(shares(two("192.0.2.1", "fence_ipmilan")));
  EXPECT_FALSE(shares(two("192.0.2.2", "fence_ipmilan")));
  EXPECT_FALSE(shares(two("192.0.2.1", "fence_vmware_rest")));
  const auto alike_but_for = [](NameValue first, NameValue second, std::string_view agent) {
    return fence_device("a", {first, {"ip", "192.0.2.1"}, {"pcmk_host_list", "node1"}}, agent) +
           fence_device("b", {second, {"ip", "192.0.2.1"}, {"pcmk_host_list", "node2"}}, agent);
  };
  EXPECT_TRUE(
      shares(fence_device("a", {{"hostname", "node1"}, {"ipaddr", "192.0.2.1"}}, "external/ipmi") +
             fence_device("b", {{"hostname", "node2"}, {"ipaddr", "192.0.2.1"}}, "external/ipmi")));
  EXPECT_FALSE(shares(alike_but_for({"target", "0x82"}, {"target", "0x84"}, "fence_ipmilan")));
  EXPECT_TRUE(shares(alike_but_for({"plug", "3"}, {"port", "3"}, "fence_apc")));
  EXPECT_TRUE(shares(fence_device("a", {{"pcmk_host_map", "node1:1;node2:1"}}, "fence_apc")));
  EXPECT_FALSE(shares(fence_device("a", {{"pcmk_host_map", "node1:1;node2:2"}}, "fence_apc")));
}

TEST(ValidateFencing, FindsAWatchdogTimeoutWithoutSbd) {
  const auto with = [](std::string_view has_watchdog, std::string_view timeout) {
    return static_cast<bool>(finds(trio(fence_device("f"))
                                       .option("have-watchdog", has_watchdog)
                                       .option("stonith-watchdog-timeout", timeout),
                                   "watchdog-timeout-without-sbd", "shuts down"));
  };
  EXPECT_TRUE(with("false", "10s"));
  EXPECT_FALSE(with("false", "0"));
  EXPECT_FALSE(with("true", "10s"));
}

}  // namespace
}  // namespace forebeat::analysis
