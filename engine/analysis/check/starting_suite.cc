#include "engine/analysis/check/starting_suite.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "engine/base/words.h"
#include "engine/world/provisos.h"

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

std::vector<Expectation> those_that_hold(const Cluster& cluster,
                                         const std::vector<Expectation>& wished) {
  const std::vector<Judgement> judgements =
      judge_scenario(cluster.situation, {}, {cluster.cib}, wished, /*explain=*/false).judgements;
  std::vector<Expectation> holding;
  for (std::size_t index = 0; index < wished.size(); ++index) {
    if (judgements[index].holds()) holding.push_back(wished[index]);
  }
  return holding;
}

// For each expectation of a check that is repeated, the nodes for which it holds.
std::vector<std::vector<std::string>> where_each_holds(const Cluster& cluster, const Check& wished,
                                                       const std::vector<std::string>& nodes,
                                                       const Executor& executor) {
  std::vector<std::vector<Judgement>> judgements(nodes.size());
  executor(nodes.size(), [&](std::size_t index) {
    const Check check = for_node(wished, nodes[index]);
    judgements[index] = judge_scenario(cluster.situation, check.when, {cluster.cib}, check.expect,
                                       /*explain=*/false)
                            .judgements;
  });
  std::vector<std::vector<std::string>> holding(wished.expect.size());
  for (std::size_t index = 0; index < holding.size(); ++index) {
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (judgements[node][index].holds()) holding[index].push_back(nodes[node]);
    }
  }
  return holding;
}

// Repeated for the nodes `held` among `nodes`, and as yet without expectations.
Check check_for(const Check& wished, const Expectation& first, const std::vector<std::string>& held,
                const std::vector<std::string>& nodes) {
  Check check{.name = wished.name, .for_each_node = true, .when = wished.when};
  if (first.kind == Kind::kFenced) check.name = "$node is fenced if it fails";
  if (held == nodes) return check;
  for (const std::string& node : held) check.nodes.push_back({node});
  if (first.kind == Kind::kFenced || first.kind == Kind::kNeverActiveTwice) return check;
  std::vector<std::string> fatal = nodes;
  std::erase_if(fatal, [&](const std::string& node) { return std::ranges::count(held, node) > 0; });
  check.name = concat({"services that need ", list_text(fatal), " survive losing $node"});
  return check;
}

// Expectations that hold for the same nodes share a check.
void add_what_holds(const Cluster& cluster, const Check& wished, const Executor& executor,
                    std::vector<Check>& checks) {
  const std::vector<std::string> nodes = each_node(*cluster.situation.status);
  const auto held = where_each_holds(cluster, wished, nodes, executor);
  std::map<std::vector<std::string>, std::size_t> places;
  for (std::size_t index = 0; index < held.size(); ++index) {
    if (held[index].empty()) continue;
    const auto [place, is_new] = places.emplace(held[index], checks.size());
    if (is_new) checks.push_back(check_for(wished, wished.expect[index], held[index], nodes));
    checks[place->second].expect.push_back(wished.expect[index]);
  }
}

}  // namespace

std::vector<Check> starting_checks(const Cluster& cluster, const Executor& executor) {
  const world::Plan rest = world::settle(cluster.situation, {});
  std::vector<Expectation> holding = those_that_hold(cluster, wishes(*rest.end.status));
  Check healthy{.name = "the cluster is healthy",
                .expect = those_that_hold(cluster, {{.kind = Kind::kNoValidationErrors}})};
  healthy.expect.insert(healthy.expect.end(), holding.begin(), holding.end());
  if (healthy.expect.empty()) {
    refuse_input(
        "nothing-to-expect", {},
        "the cluster has errors, does not settle and runs nothing, so no check would pass");
  }
  std::ranges::copy(those_that_hold(cluster, {{.kind = Kind::kNothingFenced}}),
                    std::back_inserter(healthy.expect));
  std::vector<Check> checks = {std::move(healthy)};
  if (!world::unproven_recoveries(rest).empty()) return checks;

  using Change = scenario::Change;
  holding.push_back({.kind = Kind::kFenced, .nodes = {{"$node"}}});
  add_what_holds(cluster,
                 {.name = "services survive losing $node",
                  .when = {scenario::Step{{{.kind = Change::Kind::kNodeFail, .node = "$node"}}}},
                  .expect = holding},
                 executor, checks);
  if (each_node(*cluster.situation.status).size() < 2) return checks;
  add_what_holds(
      cluster,
      {.name = "cutting off $node causes no split brain",
       .when = {scenario::Step{{{.kind = Change::Kind::kPartition, .nodes = {"$node"}}}}},
       .expect = {{.kind = Kind::kNeverActiveTwice}}},
      executor, checks);
  return checks;
}

}  // namespace forebeat::analysis
