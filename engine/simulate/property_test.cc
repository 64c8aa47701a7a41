// What must hold of any cluster, checked on clusters generated from fixed seeds.

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "engine/cib/reader.h"
#include "engine/simulate/simulate.h"
#include "engine/testing/test_job.h"

namespace forebeat::simulate {
namespace {

constexpr unsigned kSeeds = 150;

// A cluster with resources of every kind, in no particular state, and then an event.
class RandomCluster {
 public:
  explicit RandomCluster(unsigned seed) : random_(seed), nodes_(node_names()), cib_(nodes_) {
    if (one_in(2)) cib_.fencing();
    for (unsigned count = 2 + below(6); count > 0; --count)
      add_resource("r" + std::to_string(count));
    for (unsigned count = below(8); count > 0; --count) add_constraint();
    if (one_in(3)) cib_.node_attribute(any(nodes_), "standby", "on");
    if (one_in(2)) cib_.probed();
    xml = cib_.xml();
    if (one_in(2)) xml = run_job(xml, {.execute = true, .save_output = true}).output;
    if (!one_in(3)) (one_in(2) ? events.node_fail : events.node_down).push_back(any(nodes_));
  }

  Simulation simulated() const {
    return simulate(read_cib(xml).document,
                    {.environment = {.wall_clock = {TestCib::kNow}}, .events = events});
  }

  std::string xml;
  Events events;
  std::set<std::pair<std::string, std::string>> bans;  // Primitives and nodes.
  std::map<std::string, unsigned> promoted_max;        // By primitive.

 private:
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  bool one_in(unsigned odds) { return below(odds) == 0; }
  std::string any(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::vector<std::string> node_names() {
    std::vector<std::string> names = {"n1", "n2", "n3", "n4", "n5"};
    names.resize(2 + below(4));
    return names;
  }

  static std::string meta(std::initializer_list<NameValue> pairs) {
    std::string text = "<meta_attributes>";
    for (const auto& [name, value] : pairs) {
      text += concat({"<nvpair name='", name, "' value='", value, "'/>"});
    }
    return text + "</meta_attributes>";
  }

  std::string primitive(const std::string& id) {
    if (one_in(2)) {
      const std::string node = any(nodes_);
      cib_.running(id, node);
      if (one_in(4)) cib_.result(id, node, "monitor", 10'000, 1);
    }
    const std::string stickiness = any({"0", "10", "INFINITY"});
    return concat({"<primitive id='", id, "'>", meta({{"resource-stickiness", stickiness}}),
                   "<operations><op name='monitor' interval='10s'/></operations></primitive>"});
  }

  std::string promotable(const std::string& id) {
    for (const std::string& node : nodes_) {
      cib_.transient_attribute(node, "master-" + id, std::to_string(below(20)));
      if (one_in(4)) cib_.promoted(id, node);
    }
    promoted_max[id] = 1 + below(2);
    return meta({{"promotable", "true"},
                 {"promoted-max", std::to_string(promoted_max[id])},
                 {"notify", any({"true", "false"})}});
  }

  void add_resource(const std::string& id) {
    const std::string kind = any({"primitive", "group", "clone", "promotable", "bundle"});
    std::vector<std::string>& members = members_[id];
    if (kind == "primitive") {
      members = {id};
      cib_.resources(primitive(id));
    } else if (kind == "bundle") {
      members = {id + "-podman-0", id + "-podman-1"};
      cib_.resources(
          concat({"<bundle id='", id, "'><podman image='i' replicas='2'/>",
                  "<network control-port='3121'/><primitive id='", id, "a'/></bundle>"}));
    } else if (kind == "group") {
      members = {id + "a", id + "b"};
      cib_.resources(concat(
          {"<group id='", id, "'>", primitive(members[0]), primitive(members[1]), "</group>"}));
    } else {
      members = {id + "a"};
      cib_.resources(concat({"<clone id='", id, "'>", primitive(members[0]),
                             kind == "clone" ? "" : promotable(members[0]), "</clone>"}));
    }
    resources_.push_back(id);
  }

  // A resource depends only on earlier ones, so there are no cycles.
  void add_constraint() {
    const unsigned later = 1 + below(resources_.size() - 1);
    const std::string& id = resources_[later];
    const std::string& earlier = resources_[below(later)];
    const std::string score = any({"INFINITY", "-INFINITY", "-INFINITY", "50"});
    if (one_in(3)) {
      cib_.constraints(concat({"<rsc_order first='", earlier, "' then='", id, "'/>"}));
    } else if (one_in(3)) {
      cib_.constraints(concat(
          {"<rsc_colocation rsc='", id, "' with-rsc='", earlier, "' score='", score, "'/>"}));
    } else {
      const std::string node = any(nodes_);
      cib_.constraints(
          concat({"<rsc_location rsc='", id, "' node='", node, "' score='", score, "'/>"}));
      if (score != "-INFINITY") return;
      for (const std::string& member : members_[id]) bans.emplace(member, node);
    }
  }

  std::mt19937 random_;
  std::vector<std::string> nodes_;
  TestCib cib_;
  std::vector<std::string> resources_;
  std::map<std::string, std::vector<std::string>> members_;
};

std::string everything(const std::string& xml, const Events& events) {
  const JobResult result = run_job(xml, {.events = events,
                                         .execute = true,
                                         .report = {.scores = true},
                                         .save_output = true,
                                         .save_graph = true,
                                         .save_dot = true});
  EXPECT_PRED2(contains, result.report, "Revised Cluster Status") << result.complaints;
  return result.report + result.graph + result.dot + result.output;
}

TEST(AnyCluster, GivesTheSameBytesAgain) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const RandomCluster cluster(seed);
    ASSERT_EQ(everything(cluster.xml, cluster.events), everything(cluster.xml, cluster.events))
        << "seed " << seed;
  }
}

TEST(AnyCluster, IsScheduledTheSameOnceWrittenAndReadBack) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const RandomCluster cluster(seed);
    const JobResult direct =
        run_job(cluster.xml, {.events = cluster.events, .save_output = true, .save_graph = true});
    const JobResult reread = run_job(direct.output, {.save_graph = true});
    ASSERT_EQ(reread.exit_code, 0) << "seed " << seed << ": " << reread.complaints;
    ASSERT_EQ(direct.graph, reread.graph) << "seed " << seed;
  }
}

TEST(AnyCluster, RunsEachActionOnceAndAfterItsTriggers) {
  std::size_t edges = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const Simulation simulation = RandomCluster(seed).simulated();
    const std::vector<GraphAction>& actions = simulation.outcome->graph.actions;
    std::set<ActionIndex> done;
    for (const ExecutedAction& executed : simulation.execution->actions) {
      for (const ActionIndex trigger : actions[executed.action].triggers) {
        ASSERT_TRUE(done.contains(trigger)) << "seed " << seed;
        ++edges;
      }
      ASSERT_TRUE(done.insert(executed.action).second) << "seed " << seed;
    }
    EXPECT_EQ(done.size() == actions.size(),
              simulation.execution->end == execution::TransitionEnd::kComplete);
  }
  EXPECT_GT(edges, kSeeds);
}

TEST(AnyCluster, StartsNothingWhereItIsBanned) {
  std::size_t starts_despite_bans = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const RandomCluster cluster(seed);
    const Simulation simulation = cluster.simulated();
    for (const GraphAction& action : simulation.outcome->graph.actions) {
      if (action.operation != "start" || !action.node) continue;
      for (const auto& [resource, node] : cluster.bans) {
        if (resource != action.resource->configured_id) continue;
        ASSERT_NE(action.node, node) << "seed " << seed << ": " << action.key;
        ++starts_despite_bans;
      }
    }
  }
  EXPECT_GT(starts_despite_bans, 20);
}

TEST(AnyCluster, KeepsToPromotedMax) {
  std::size_t full_clones = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const RandomCluster cluster(seed);
    const Simulation simulation = cluster.simulated();
    for (const auto& [primitive, most] : cluster.promoted_max) {
      unsigned promoted = 0;
      for (const Placement& placement : simulation.outcome->placements) {
        if (placement.configured_id != primitive || !placement.managed) continue;
        if (placement.next_role == Role::kPromoted) ++promoted;
      }
      ASSERT_LE(promoted, most) << "seed " << seed << ": " << primitive;
      if (promoted == most) ++full_clones;
    }
  }
  EXPECT_GT(full_clones, 20);
}

}  // namespace
}  // namespace forebeat::simulate
