#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/world/agents/behaviour/trial.h"

namespace forebeat::world::agents {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Attributes, AreSetAtStartAndAtStop) {
  struct Row {
    std::string_view agent, parameters, attribute, values;
  };
  // Each runs on a, and has stopped on b.
  for (const Row& row : std::initializer_list<Row>{
           {"pacemaker:ping", "host_list=x~y~z multiplier=100", "pingd", "300 -"},
           {"pacemaker:ping", "host_list=x name=uplink", "uplink", "1 -"},
           {"pacemaker:attribute", "", "opa-it", "1 0"},
           {"pacemaker:attribute", "name=lit active_value=on inactive_value=off", "lit", "on off"},
           {"heartbeat:ethmonitor", "interface=bond0 multiplier=5", "ethmonitor-bond0", "5 -"},
           {"pacemaker:ifspeed", "", "ifspeed", "10 -"},
           {"pacemaker:HealthCPU", "", "#health-cpu", "green green"},
           {"pacemaker:HealthIOWait", "", "#health-iowait", "green green"},
           {"pacemaker:HealthSMART", "", "#health-smart", "green -"},
           {"pacemaker:SysInfo", "", "#health_disk", "green green"},
           {"heartbeat:storage-mon", "", "#health-it", "green green"},
           {"heartbeat:azure-events-az", "", "#health-azure", "0 0"},
           {"heartbeat:rabbitmq-cluster", "", "rmq-node-attr-it", "rabbit@a -"},
           {"heartbeat:rabbitmq-cluster", "", "rmq-node-attr-last-known-it",
            "rabbit@a rabbit@b"}}) {
    const Trial trial(cluster_of(2, clone_of("it", row.agent, row.parameters)));
    EXPECT_EQ(trial.values_after("standby b", row.attribute), row.values) << row.agent;
  }
}

TEST(Ping, DoesNotFindHostsByRestarting) {
  const Trial trial(cluster_of(2, clone_of("it", "pacemaker:ping", "host_list=x~y")));
  EXPECT_EQ(trial.values_after("node_attribute b:pingd=1; standby b; unstandby b", "pingd"), "2 1");
  EXPECT_EQ(trial.values_after("param it:multiplier=10", "pingd"), "20 20");
}

TEST(Ping, ANodeThatJoinsDoesNotReachWhatNoOtherDoes) {
  const auto trial = [](std::string_view of_b) {
    return Trial(cluster_of(3, clone_of("it", "pacemaker:ping", "host_list=x"))
                     .offline("c")
                     .running("it", "a")
                     .running("it", "b")
                     .transient_attribute("a", "pingd", "0")
                     .transient_attribute("b", "pingd", of_b));
  };
  EXPECT_EQ(trial("0").values_after("node_up c", "pingd"), "0 0 0");
  EXPECT_EQ(trial("1").values_after("node_up c", "pingd"), "0 1 1");
  EXPECT_EQ(trial("1").values_after("standby b; unstandby b", "pingd"), "0 1 -");
}

TEST(Ping, FailsBelowItsFailureScore) {
  const Trial trial(cluster_of(2, clone_of("it", "pacemaker:ping", "host_list=x~y failure_score=2",
                                           "migration-threshold=2")));
  EXPECT_EQ(trial.after("node_attribute b:pingd=1", "it"), "R -");
}

TEST(Ping, StopsWithTheNameThatItWasStartedWith) {
  const Trial trial(cluster_of(2, clone_of("it", "pacemaker:ping", "host_list=x name=old")));
  EXPECT_EQ(trial.values_after("param it:name=new", "old"), "- -");
  EXPECT_EQ(trial.values_after("param it:name=new", "new"), "1 1");
  EXPECT_EQ(trial.values_after("remove it-clone", "old"), "- -");
}

TEST(Ifspeed, TakesTheOthersValue) {
  const Trial trial(cluster_of(2, clone_of("it", "pacemaker:ifspeed"))
                        .running("it", "a")
                        .transient_attribute("a", "ifspeed", "250"));
  EXPECT_EQ(trial.values_after("", "ifspeed"), "250 250");
}

TEST(Controld, NeedsFencing) {
  const auto roles = [](std::string_view parameters) {
    return Trial(TestCib({"a"}).resources(clone_of("dlm", "pacemaker:controld", parameters)))
        .after("", "dlm");
  };
  EXPECT_EQ(roles(""), "-");
  EXPECT_EQ(roles("allow_stonith_disabled=true"), "R");
}

TEST(Attributes, ThatNoModelSetsAreListed) {
  const Trial trial(cluster_of(2, clone_of("it", "pacemaker:ping", "host_list=x")).constraints(R"(
      <rsc_location rsc="fence"><rule score="5">
        <expression attribute="pingd" operation="defined"/>
        <expression attribute="#uname" operation="defined"/>
        <expression attribute="licence" operation="defined"/></rule></rsc_location>)"));
  EXPECT_THAT(assumptions_of(trial.plan("")),
              HasSubstr("Rules read licence, which no agent model sets"));
}

TEST(Attributes, ThatAreMissingStaySoUntilARestart) {
  const Trial trial(
      cluster_of(1, clone_of("it", "pacemaker:ping", "host_list=x")).running("it", "a"));
  EXPECT_EQ(trial.values_after("", "pingd"), "-");
  EXPECT_THAT(assumptions_of(trial.plan("")), HasSubstr("it runs on a, where pingd is missing"));
  EXPECT_EQ(trial.values_after("resource_fail it", "pingd"), "1");
  EXPECT_THAT(assumptions_of(trial.saved_after("resource_fail it").plan("")),
              Not(HasSubstr("missing")));
}

}  // namespace
}  // namespace forebeat::world::agents
