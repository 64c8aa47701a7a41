#include "engine/analysis/sweep/failures.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using Kind = Failure::Kind;
using scenario::AgentAction;
using scenario::Change;

// An instance dies, after which `doomed` fails there too.
struct Death {
  Kind kind;
  std::string_view verb;
  std::optional<AgentAction> doomed;
};

constexpr auto kDeaths = std::to_array<Death>({
    {Kind::kResource, " fails on ", std::nullopt},
    {Kind::kStart, " fails to restart on ", AgentAction::kStart},
    {Kind::kStop, " fails to stop on ", AgentAction::kStop},
});

Failure failure_of_instance(const std::string& resource, const std::string& node,
                            const Death& death) {
  Failure failure{death.kind, concat({resource, death.verb, node}), {node}, resource};
  Change change{.kind = Change::Kind::kResourceFail, .resource = resource, .node = node};
  failure.step.changes.push_back(change);
  if (death.doomed) {
    change.kind = Change::Kind::kOpFail;
    change.action = *death.doomed;
    failure.step.changes.push_back(change);
  }
  return failure;
}

class Lister {
 public:
  Lister(const Snapshot& cluster, std::span<const Site> sites, std::size_t limit)
      : cluster_(cluster), sites_(sites), limit_(limit) {
    for (const Snapshot::Node& node : cluster.nodes) {
      if (node.online && node.kind != NodeStatus::Kind::kBundle) nodes_.push_back(node.name);
      const bool has_network =
          node.kind == NodeStatus::Kind::kCluster || node.kind == NodeStatus::Kind::kRemote;
      if (node.online && has_network) hosts_.push_back(node.name);
    }
  }

  void add_nodes() {
    for (const std::string& node : nodes_) add(failure_of_nodes({node}));
  }

  void add_node_pairs() {
    for (auto first = nodes_.begin(); first != nodes_.end(); ++first) {
      for (auto second = first + 1; second != nodes_.end(); ++second) {
        add(failure_of_nodes({*first, *second}));
      }
    }
  }

  void add_partitions() {
    for (const std::string& node : hosts_) add_cut(Kind::kPartition, node, {node});
  }

  void add_sites() {
    for (const Site& site : sites_) {
      Failure failure = failure_of_nodes(site.nodes);
      failure.kind = Kind::kSite;
      failure.name = site.name + " fails";
      failure.site = site.name;
      add(std::move(failure));
    }
  }

  void add_site_partitions() {
    for (const Site& site : sites_) add_cut(Kind::kSitePartition, site.name, site.nodes);
  }

  void add_instances(const std::set<Kind>& kinds) {
    for (const Snapshot::Resource& resource : cluster_.resources) {
      for (const Role role : {Role::kPromoted, Role::kUnpromoted, Role::kStarted}) {
        const auto found = std::ranges::find_if(resource.instances, [&](const Instance& instance) {
          return instance.working && instance.role == role;
        });
        if (found == resource.instances.end()) continue;
        for (const Death& death : kDeaths) {
          if (kinds.contains(death.kind)) add(failure_of_instance(resource.id, found->node, death));
        }
      }
    }
  }

  std::vector<Failure> take() { return std::move(failures_); }

 private:
  void add(Failure failure) {
    if (failures_.size() == limit_) {
      refuse_over_limit("too-many-scenarios", {},
                        concat({"the sweep has more than the limit of ",
                                count_text(limit_, "failure"), " to try"}));
    }
    failures_.push_back(std::move(failure));
  }

  void add_cut(Kind kind, const std::string& name, const std::vector<std::string>& nodes) {
    if (nodes.size() == hosts_.size()) return;
    add({.kind = kind,
         .name = name + " is cut off",
         .nodes = nodes,
         .step = {{{.kind = Change::Kind::kPartition, .nodes = nodes}}},
         .site = kind == Kind::kSitePartition ? name : ""});
  }

  const Snapshot& cluster_;
  std::span<const Site> sites_;
  std::size_t limit_;
  std::vector<std::string> nodes_;
  std::vector<std::string> hosts_;  // Those of them that are no guests.
  std::vector<Failure> failures_;
};

// The usual kinds, with their names for `--only`.
constexpr auto kUsualKinds = std::to_array<std::pair<Kind, std::string_view>>({
    {Kind::kNode, "nodes"},
    {Kind::kResource, "resources"},
    {Kind::kStop, "stops"},
    {Kind::kStart, "starts"},
    {Kind::kPartition, "partitions"},
});

}  // namespace

Failure failure_of_nodes(std::vector<std::string> nodes) {
  const bool several = nodes.size() > 1;
  Failure failure{.kind = several ? Kind::kNodePair : Kind::kNode,
                  .name = concat({list_text(nodes), several ? " fail" : " fails"}),
                  .nodes = std::move(nodes)};
  for (const std::string& node : failure.nodes) {
    failure.step.changes.push_back({.kind = Change::Kind::kNodeFail, .node = node});
  }
  return failure;
}

SweepScope scope_named(std::span<const std::string> names) {
  SweepScope scope;
  std::vector<std::string> known;
  for (const auto& [kind, name] : kUsualKinds) {
    known.emplace_back(name);
    if (names.empty() || std::ranges::count(names, name) > 0) scope.kinds.insert(kind);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    refuse_input("unknown-failure-kind", {},
                 concat({"only takes ", list_text(known, known.size()), ", not '", name, "'"}));
  }
  scope.asks_for_cuts = !names.empty();
  return scope;
}

std::vector<Failure> list_failures(const Snapshot& cluster, const SweepScope& scope,
                                   std::size_t limit) {
  Lister lister(cluster, scope.sites, limit);
  if (scope.kinds.contains(Kind::kNode)) lister.add_nodes();
  lister.add_instances(scope.kinds);
  if (scope.kinds.contains(Kind::kPartition)) lister.add_partitions();
  if (scope.kinds.contains(Kind::kNodePair)) lister.add_node_pairs();
  if (scope.kinds.contains(Kind::kSite)) lister.add_sites();
  if (scope.kinds.contains(Kind::kSitePartition)) lister.add_site_partitions();
  std::vector<Failure> failures = lister.take();
  for (Failure& failure : failures) {
    failure.advisory = failure.kind == Kind::kPartition && !scope.asks_for_cuts;
  }
  return failures;
}

std::vector<std::span<const Failure>> families_in(std::span<const Failure> failures) {
  std::vector<std::span<const Failure>> families;
  while (!failures.empty()) {
    const Failure& first = failures.front();
    const auto is_akin = [&](const Failure& other) {
      return !first.resource.empty() && other.resource == first.resource &&
             other.nodes == first.nodes;
    };
    const auto end = std::find_if_not(failures.begin() + 1, failures.end(), is_akin);
    families.emplace_back(failures.begin(), end);
    failures = {end, failures.end()};
  }
  return families;
}

}  // namespace forebeat::analysis
