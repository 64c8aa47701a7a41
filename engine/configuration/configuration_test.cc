#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

TEST(Nodes, AreListedInNaturalOrderButTiesGoByBytes) {
  const TestPlan plan = TestCib({"node10", "node2"}).primitive("web").probed();
  EXPECT_EQ(plan.status("Online"), "Online: [ node2 node10 ]");
  EXPECT_EQ(plan.decisions(), "Start web (node10)");
}

TEST(Nodes, TheSiteNameFallsBackToTheClusterName) {
  const TestPlan plan = TestCib()
                            .option("cluster-name", "main")
                            .node_attribute("node1", "site-name", "annex")
                            .primitive("web")
                            .constraints(R"(<rsc_location rsc="web"><rule score="5">
          <expression attribute="#site-name" operation="eq" value="main"/></rule></rsc_location>)");
  EXPECT_EQ(plan.scores("web"), "node1=0 node2=5");
}

TEST(Nodes, ARepeatedNameIsReported) {
  EXPECT_EQ(TestPlan(TestCib({"node1", "NODE1"})).codes(), "duplicate-node");
}

TEST(MetaAttributes, AChildsOwnValueBeatsItsParentsAndTheDefaults) {
  const TestPlan plan =
      TestCib()
          .configuration("<rsc_defaults>" + meta({{"target-role", "Stopped"}}) + "</rsc_defaults>")
          .primitive("idle")
          .resources(R"(<group id="g">)" + meta({{"target-role", "Started"}}) +
                     R"(<primitive id="a"/><primitive id="b">)" +
                     meta({{"target-role", "Stopped"}}) + "</primitive></group>");
  EXPECT_EQ(plan.decisions(), "Start a (node1)");
}

TEST(MetaAttributes, BadValuesAreReportedAndFallBack) {
  for (const NameValue bad : std::initializer_list<NameValue>{{"priority", "high"},
                                                              {"migration-threshold", "-1"},
                                                              {"failure-timeout", "1d"},
                                                              {"multiple-active", "both"},
                                                              {"requires", "luck"},
                                                              {"requires", "unfencing"},
                                                              {"target-role", "Up"},
                                                              {"target-role", "Promoted"}}) {
    const TestPlan plan = TestCib().primitive("web", {bad});
    EXPECT_EQ(plan.codes(), "invalid-meta-attribute") << bad.name;
    EXPECT_EQ(plan.decisions(), "Start web (node1)") << bad.name;
  }
}

TEST(MetaAttributes, AnythingButTrueIsUnmanaged) {
  EXPECT_EQ(TestPlan(TestCib().primitive("web", {{"is-managed", "maybe"}})).decisions(), "");
}

TEST(Templates, AnOperationOverridesByNameWhateverTheInterval) {
  const TestPlan plan = TestCib().probed().resources(
      R"(<template id="base" class="ocf" provider="heartbeat" type="Dummy">)" +
      parameters({{"port", "1"}, {"host", "a"}}) +
      R"(<operations><op name="monitor" interval="10s"/><op name="start" interval="0" timeout="7s"/>
         </operations></template><primitive id="web" template="base">)" +
      parameters({{"port", "2"}}) +
      R"(<operations><op name="monitor" interval="30s"/></operations></primitive>)");
  EXPECT_EQ(plan.actions(), "web_monitor_30000 node1; web_start_0 node1");
  EXPECT_EQ(plan.attribute("web_start_0", "CRM_meta_timeout"), "7000");
  EXPECT_EQ(plan.attribute("web_start_0", "port"), "2");
  EXPECT_EQ(plan.attribute("web_start_0", "host"), "a");
}

TEST(Guests, AMetaAttributeImpliesANodeAndItsConnection) {
  const TestPlan plan = TestCib({"node1"}).primitive(
      "vm",
      {{"remote-node", "guest"}, {"remote-addr", "10.0.0.1"}, {"remote-connect-timeout", "5s"}});
  EXPECT_EQ(plan.decisions(), "Start vm (node1); Start guest (node1)");
  EXPECT_EQ(plan.attribute("guest_start_0", "addr"), "10.0.0.1");
  EXPECT_EQ(plan.attribute("guest_start_0", "CRM_meta_timeout"), "5000");
  EXPECT_TRUE(plan.waits("guest_start_0 node1", "vm_start_0 node1"));
}

TEST(Launchers, BadOnesAreReported) {
  EXPECT_EQ(TestPlan(TestCib().primitive("a", {{"container", "box"}})).codes(),
            "unknown-container");
  EXPECT_EQ(
      TestPlan(TestCib().primitive("a", {{"container", "b"}}).primitive("b", {{"container", "a"}}))
          .codes(),
      "container-cycle");
}

TestCib clone_of(const std::string& settings, const std::string& child) {
  return TestCib().resources(R"(<clone id="all">)" + settings + child + "</clone>");
}

TEST(Clones, HaveAnInstanceForEachNodeByDefault) {
  EXPECT_EQ(TestPlan(clone_of("", R"(<primitive id="c"/>)")).decisions(),
            "Start c:0 (node1); Start c:1 (node2)");
}

TEST(Clones, AnAnonymousOneHasOneInstancePerNode) {
  const TestPlan plan =
      clone_of(meta({{"clone-max", "4"}, {"clone-node-max", "2"}, {"globally-unique", "false"}}),
               R"(<primitive id="c"/>)");
  EXPECT_EQ(plan.codes(), "clone-node-max-ignored");
  EXPECT_EQ(plan.decisions(), "Start c:0 (node1); Start c:1 (node2)");
}

TEST(Clones, AnAgentWithoutParametersCannotBeUnique) {
  const TestPlan plan = clone_of(meta({{"clone-max", "4"}, {"globally-unique", "true"}}),
                                 R"(<primitive id="c" class="systemd" type="sshd"/>)");
  EXPECT_EQ(plan.codes(), "clone-made-anonymous");
  EXPECT_EQ(plan.attribute("all_start_0", "CRM_meta_clone_max"), "2");
}

TEST(Clones, MakingOneAnonymousMissesTheRestOfTheLastInstance) {
  const TestPlan plan = clone_of(
      meta({{"globally-unique", "true"}}),
      R"(<group id="g"><primitive id="a"/><primitive id="b" class="systemd" type="sshd"/></group>)");
  EXPECT_EQ(plan.actions("monitor_0 node2"), "a:1_monitor_0 node2; b:1_monitor_0 node2");
}

TEST(Clones, AGroupThatStaysUniqueHidesWhereItsCloneIsKnown) {
  const TestPlan plan =
      clone_of(meta({{"globally-unique", "true"}, {"clone-max", "1"}}),
               R"(<group id="g"><primitive id="b" class="systemd" type="sshd"/></group>)")
          .option("symmetric-cluster", "false")
          .probed();
  EXPECT_EQ(plan.status("Clone Set"), "Clone Set: all [g]:");
  EXPECT_EQ(plan.status("Stopped"), "");
}

TEST(Clones, OnlyAnOcfAgentCanBePromoted) {
  const TestPlan plan = clone_of(meta({{"promotable", "true"}}),
                                 R"(<primitive id="c" class="systemd" type="sshd"/>)");
  EXPECT_EQ(plan.codes(), "not-promotable unusable-resource");
}

TEST(Clones, TooManyInstancesAreRefusedAtOnce) {
  EXPECT_EQ(
      TestPlan(clone_of(meta({{"clone-max", "2000000000"}}), R"(<primitive id="c"/>)")).codes(),
      "too-many-resources");
}

TEST(Bundles, TheSmallestIsJustAContainer) {
  const TestPlan plan = TestCib().resources(R"(<bundle id="b"><docker image="app"/></bundle>)");
  EXPECT_EQ(plan.decisions(), "Start b-docker-0 (node1)");
  EXPECT_EQ(plan.attribute("b-docker-0_start_0", "run_opts"),
            " --restart=no -e PCMK_stderr=1 -e PCMK_remote_port=3121 ");
}

TEST(Bundles, ContainersGetTheirAddressesPortsAndMounts) {
  const TestPlan plan = TestCib().resources(R"(
      <bundle id="b"><podman image="app" replicas="2" options="-q"/>
        <network ip-range-start="10.0.0.254" add-host="false"><port-mapping port="80" internal-port="8080"/></network>
        <storage><storage-mapping source-dir-root="/srv" target-dir="/data" options="rw"/></storage>
        <primitive id="app"/></bundle>)");
  EXPECT_EQ(plan.attribute("b-ip-10.0.1.1_start_0", "ip"), "10.0.1.1");
  EXPECT_EQ(plan.attribute("b-podman-1_start_0", "mount_points"),
            "/srv/b-1,/var/log/pacemaker/bundles/b-1");
  EXPECT_EQ(plan.attribute("b-podman-1_start_0", "run_opts"),
            " -h b-1 -e PCMK_stderr=1 -e PCMK_remote_port=3121 -v /srv/b-1:/data:rw"
            " -v /etc/pacemaker/authkey:/etc/pacemaker/authkey"
            " -v /var/log/pacemaker/bundles/b-1:/var/log -p 10.0.1.1:80:8080 -p 10.0.1.1:3121:3121"
            " -q  --hosts-entry=10.0.0.254=b-0 --hosts-entry=10.0.1.1=b-1");
}

TEST(Bundles, WithoutAnAddressTheConnectionGoesToTheHost) {
  const TestPlan plan = TestCib().resources(
      R"(<bundle id="b"><podman image="app"/><network control-port="4000"/><primitive id="app"/></bundle>)");
  EXPECT_EQ(plan.decisions(), "Start b-podman-0 (node1); Start b-0 (node1); Start app:0 (b-0)");
  EXPECT_EQ(plan.attribute("b-0_start_0", "addr"), "node1");
}

TEST(Bundles, APrimitiveMustBeReachable) {
  const TestPlan plan =
      TestCib().resources(R"(<bundle id="b"><podman image="app"/><primitive id="app"/></bundle>)");
  EXPECT_EQ(plan.codes(), "unreachable-bundle unusable-resource");
}

}  // namespace
}  // namespace forebeat
