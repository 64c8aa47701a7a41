#include "engine/analysis/check/starting_suite.h"

#include <algorithm>
#include <map>

#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using Kind = Expectation::Kind;

// Fence devices and connections are the cluster's own machinery.
bool is_service(const ResourceStatus& resource) {
  if (resource.kind == ResourceStatus::Kind::kBundle) return true;
  if (!resource.children.empty()) return std::ranges::any_of(resource.children, is_service);
  return !resource.orphan && resource.agent.standard != "stonith" &&
         agent_text(resource.agent) != "ocf:pacemaker:remote";
}

std::vector<Expectation> wishes(const ClusterStatus& status) {
  const Roster roster(snapshot_of(status));
  std::vector<Expectation> wished = {{.kind = Kind::kSettles}};
  for (const ResourceStatus& resource : status.resources) {
    if (!is_service(resource)) continue;
    const Target running{{std::string(resource.clone ? resource.clone->cloned_id : resource.id)}};
    const Target promoted{running.resource, Role::kPromoted};
    wished.push_back({.kind = Kind::kRunning, .targets = {running}});
    if (const std::size_t count = roster.working(promoted).size(); count == 1) {
      wished.push_back({.kind = Kind::kPromoted, .targets = {promoted}, .count = 1});
    } else if (count > 1) {
      wished.push_back({.kind = Kind::kPromoted, .targets = {promoted}});
    }
  }
  return wished;
}

scenario::Scenario losing(const std::string& node) {
  return {scenario::Step{{{.kind = scenario::Change::Kind::kNodeFail, .node = node}}}};
}

// For each expectation, the nodes whose loss it survives.
std::vector<std::vector<std::string>> survived_losses(const Cluster& cluster,
                                                      const std::vector<std::string>& nodes,
                                                      const std::vector<Expectation>& expectations,
                                                      const Executor& executor) {
  std::vector<std::vector<bool>> held(nodes.size());
  executor(nodes.size(), [&](std::size_t index) {
    Replay replay(cluster.situation, losing(nodes[index]));
    Judge judge(replay, cluster.cib);
    for (const Expectation& each : expectations) held[index].push_back(judge.holds(each));
  });
  std::vector<std::vector<std::string>> survived(expectations.size());
  for (std::size_t index = 0; index < expectations.size(); ++index) {
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (held[node][index]) survived[index].push_back(nodes[node]);
    }
  }
  return survived;
}

Check loss_check(const std::vector<std::string>& survived, const std::vector<std::string>& nodes) {
  Check check{
      .name = "services survive losing $node", .for_each_node = true, .when = losing("$node")};
  if (survived == nodes) return check;
  std::vector<std::string> fatal = nodes;
  std::erase_if(fatal, [&](const std::string& node) {
    return std::ranges::find(survived, node) != survived.end();
  });
  check.name = concat({"services that need ", list_text(fatal), " survive losing $node"});
  for (const std::string& node : survived) check.nodes.push_back({node});
  return check;
}

}  // namespace

std::vector<Check> starting_checks(const Cluster& cluster, const Executor& executor) {
  Replay today(cluster.situation, {});
  Judge judge(today, cluster.cib);
  std::vector<Expectation> holding = wishes(*today.plan().end.status);
  std::erase_if(holding, [&](const Expectation& each) { return !judge.holds(each); });

  std::vector<Check> checks = {{.name = "the cluster is healthy", .expect = holding}};
  if (const Expectation valid{.kind = Kind::kNoValidationErrors}; judge.holds(valid)) {
    checks.front().expect.insert(checks.front().expect.begin(), valid);
  }
  if (checks.front().expect.empty()) {
    refuse_input(
        "nothing-to-expect", {},
        "the cluster has errors, does not settle and runs nothing, so no check would pass");
  }

  // Expectations that survive the same losses share a check.
  const std::vector<std::string> nodes = each_node(*cluster.situation.status);
  const auto survived = survived_losses(cluster, nodes, holding, executor);
  std::map<std::vector<std::string>, std::size_t> places;
  for (std::size_t index = 0; index < holding.size(); ++index) {
    if (survived[index].empty()) continue;
    const auto [place, is_new] = places.emplace(survived[index], checks.size());
    if (is_new) checks.push_back(loss_check(survived[index], nodes));
    checks[place->second].expect.push_back(holding[index]);
  }
  return checks;
}

}  // namespace forebeat::analysis
