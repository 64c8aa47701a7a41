// What keeps the cluster from recovering a service: switches left off, and what failures and manual
// moves leave behind.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/explain/journal.h"
#include "engine/analysis/explain/names.h"
#include "engine/analysis/explain/settings.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/base/words.h"
#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"
#include "engine/world/clock.h"

namespace forebeat::analysis {
namespace {

using Kind = scenario::Change::Kind;

Source source_of(const Element* element) {
  return element != nullptr ? element->source() : Source{};
}

void check_move_constraint(const Element& location, Findings& findings) {
  const std::string_view id = location.id();
  const bool bans = id.starts_with("cli-ban-") || id.starts_with("cli-standby-");
  if (!bans && !id.starts_with("cli-prefer-")) return;
  const std::string_view resource = location.attribute("rsc").value_or("its resource");
  const std::string_view node = location.attribute("node").value_or("a node");
  const bool only_promoted = parse_role(location.attribute("role").value_or("")) == Role::kPromoted;
  const std::string effect =
      location.child("rule") != nullptr ? ", for as long as its rule holds" : "";
  findings.risk(bans ? "leftover-ban" : "leftover-move", location.source(),
                concat({id, ", left by a manual ", bans ? "ban, keeps " : "move, pins ",
                        only_promoted ? "the primary of " : "", resource, bans ? " off " : " to ",
                        node, effect}),
                {concat({"Remove it, as with `crm_resource --clear --resource ", resource, "`."}),
                 {remove_constraint(location)}});
}

void check_fail_count(WorkingSet& cluster, Resource& primitive, const Node& node,
                      Findings& findings) {
  cluster.budget.charge();
  if (primitive.orphan || !reached_migration_threshold(cluster, primitive, node)) return;
  const std::string_view id = element_of(primitive)->id();
  const Score count = recorded_fail_count(primitive, node).count;
  findings.risk(
      "barred-by-fail-count", element_of(primitive)->source(),
      concat({primitive.configured_id(), " cannot run on ", node.name, ": ",
              count > 0 ? concat({"its fail count there, ", score_text(count), ","})
                        : "the fail count of what runs inside it",
              " has reached its migration-threshold",
              primitive.failure_timeout == 0 ? " and never expires" : ""}),
      {concat({"Mend the cause, then run `crm_resource --cleanup --resource ", id, " --node ",
               node.name, "`."}),
       {{.kind = Kind::kCleanup, .resource = std::string(id), .node = std::string(node.name)}}});
}

void check_cluster_switches(const WorkingSet& cluster, Findings& findings) {
  const ClusterOptions& options = cluster.options;
  if (options.maintenance_mode) {
    findings.risk("maintenance-left-on", source_of(option_element(cluster, {"maintenance-mode"})),
                  "the cluster is in maintenance-mode, so no failure is noticed or recovered",
                  {"Turn maintenance-mode off when the work is done.",
                   {{.kind = Kind::kUnmaintenance, .name = "cluster"}}});
  }
  if (options.stop_all_resources) {
    findings.risk(
        "all-resources-stopped", source_of(option_element(cluster, {"stop-all-resources"})),
        "stop-all-resources is set, so nothing runs",
        {"Turn it off when the work is done.", {set_option("stop-all-resources", "false")}});
  }
  const auto voters = static_cast<std::size_t>(
      std::ranges::count_if(cluster.nodes, [](const Node* node) { return !node->remote; }));
  if (options.quorum_policy == QuorumPolicy::kIgnore && voters >= 3) {
    findings.risk(
        "quorum-ignored", source_of(option_element(cluster, {"no-quorum-policy"})),
        concat({"no-quorum-policy is ignore on ", count_text(voters, "node"),
                ", so one that is cut off runs everything beside the rest, or fences them"}),
        {"Remove no-quorum-policy.", {set_option("no-quorum-policy", "")}});
  }
  for (const Node* node : cluster.nodes) {
    if (!is_true(node->attributes.find("maintenance"))) continue;
    findings.risk("maintenance-left-on",
                  source_of(node_attribute_element(cluster, *node, "maintenance")),
                  concat({node->name,
                          " is in maintenance, so nothing on it is recovered and "
                          "nothing can move to it"}),
                  {"Take it out of maintenance when the work is done.",
                   {{.kind = Kind::kUnmaintenance, .name = std::string(node->name)}}});
  }
}

using Reported = std::set<std::pair<const Element*, const Resource*>>;

// A setting is reported for the outermost resources that it reaches, which are several if it is
// shared.
void check_resource_switches(const WorkingSet& cluster, const Resource& resource,
                             Reported& reported, Findings& findings) {
  if (resource.orphan || is_implied(resource)) return;
  const bool in_maintenance = is_true(resource.meta.find("maintenance"));
  if (!in_maintenance && !is_false(resource.meta.find("is-managed"))) return;
  const std::string_view name = in_maintenance ? "maintenance" : "is-managed";
  const Element* pair = meta_element(cluster, resource, name);
  const auto defaults = std::ranges::find_if(
      cluster.resource_defaults.sets,
      [&](const Element* set) { return std::ranges::count(set->children(), pair) > 0; });
  const bool by_default =
      defaults != cluster.resource_defaults.sets.end() && (*defaults)->child("rule") == nullptr;
  if (!reported.emplace(pair, by_default ? nullptr : &outermost(resource)).second) return;
  findings.risk(in_maintenance ? "maintenance-left-on" : "unmanaged-resource", pair->source(),
                concat({by_default ? "by default, every resource" : resource.configured_id(),
                        in_maintenance ? " is in maintenance, so its failure is not noticed"
                                       : " is unmanaged, so it is not recovered when it fails"}),
                {concat({"Remove ", name, " when the work is done."}),
                 by_default ? Edits{} : Edits{switch_on(resource, name)}});
}

struct Bench {
  std::size_t promoted = 0;
  std::size_t eligible = 0;          // Standbys that could be promoted.
  std::vector<std::string> refused;  // "node2 has a score of -INFINITY".
};

void seat(const WorkingSet& cluster, const Resource& instance, const Node& node, Bench& bench) {
  const Element* pair = promotion_score_element(cluster, instance, node);
  const std::optional<Score> score =
      pair != nullptr ? cluster.parse_score(pair->attribute("value")) : std::nullopt;
  if (score.value_or(-1) >= 0 || instance.promotion.rank >= 0) {
    ++bench.eligible;
  } else {
    bench.refused.push_back(concat(
        {host_of(&node)->name, " has ", score ? "a score of " + score_text(*score) : "no score"}));
  }
}

Bench running_bench(const WorkingSet& cluster, const Resource& clone) {
  Bench bench;
  for (const Resource* instance : clone.children) {
    const Node* node = next_node(*instance);
    if (current_role(*instance) == Role::kPromoted) {
      ++bench.promoted;
    } else if (node != nullptr && !is_active_on(*instance, *node)) {
      ++bench.eligible;  // It is about to start, and its agent has not had its say.
    } else if (node != nullptr) {
      seat(cluster, *instance, *node, bench);
    }
  }
  return bench;
}

// Without a status there are only permanent scores to go by, and one that is missing says nothing.
Bench configured_bench(const WorkingSet& cluster, const Resource& clone) {
  Bench bench;
  for (const Node* node : cluster.nodes) {
    const Element* pair = promotion_score_element(cluster, *clone.children.front(), *node);
    const Score score =
        pair != nullptr ? cluster.parse_score(pair->attribute("value")).value_or(0) : 0;
    if (score < 0) {
      bench.refused.push_back(concat({node->name, " has a score of ", score_text(score)}));
    } else if (!node->remote) {
      ++(bench.promoted == 0 ? bench.promoted : bench.eligible);
    }
  }
  if (bench.refused.empty()) ++bench.eligible;
  return bench;
}

void check_standbys(const WorkingSet& cluster, const Resource& clone, Findings& findings) {
  const Clone& limits = *clone.as<Clone>();
  if (limits.max_promoted != 1 || limits.max_instances < 2 || !clone.managed) return;
  const Bench bench =
      cluster.histories.empty() ? configured_bench(cluster, clone) : running_bench(cluster, clone);
  if (bench.promoted == 0 || bench.eligible > 0) return;
  findings.risk(
      "no-promotable-standby", element_of(clone)->source(),
      concat({"nothing could take over from promoted ", name_of(clone), ": ",
              bench.refused.empty() ? "no other instance runs" : list_text(bench.refused)}),
      {bench.refused.empty()
           ? "Bring a second instance back."
           : "Get a standby in sync. Its agent then raises the score; do not set it by hand."});
}

}  // namespace

// The option is meant to bridge a few seconds.
void check_transition_delay(WorkingSet& cluster, Findings& findings) {
  constexpr EpochSeconds kLongestUsualDelay = 60;
  const EpochSeconds delay = world::transition_delay(cluster);
  if (delay <= kLongestUsualDelay) return;
  findings.risk("recovery-delayed", source_of(option_element(cluster, {"transition-delay"})),
                concat({"transition-delay holds back every recovery and all fencing by ",
                        std::to_string(delay), "s"}),
                "Remove it, or set it to a few seconds.");
}

void check_recovery(WorkingSet& cluster, Findings& findings) {
  check_transition_delay(cluster, findings);
  check_cluster_switches(cluster, findings);
  Reported reported;
  for (const Resource* resource : cluster.resources) {
    for_each_in_tree(*resource, [&](const Resource& part) {
      check_resource_switches(cluster, part, reported, findings);
    });
    if (const Resource* clone = promotable_clone_of(*resource)) {
      check_standbys(cluster, *clone, findings);
    }
  }
  for (const Element* location : cluster.section("constraints")->children("rsc_location")) {
    check_move_constraint(*location, findings);
  }
  for (const Node* node : cluster.nodes) {
    if (node->failure_attributes.empty()) continue;
    for (Resource* resource : cluster.resources) {
      for_each_primitive(*resource, [&](Resource& primitive) {
        check_fail_count(cluster, primitive, *node, findings);
      });
    }
  }
}

}  // namespace forebeat::analysis
