// Whether the cluster can fence its nodes and keep quorum, by the models that plans are made with.

#include "engine/world/fencer/fencing.h"

#include <functional>
#include <string>
#include <vector>

#include "engine/analysis/explain/settings.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/quorum/quorum.h"

namespace forebeat::analysis {
namespace {

Source source_of(const Node& node) {
  if (node.element != nullptr) return node.element->source();
  return node.connection != nullptr ? node.connection->source() : Source{node.name};
}

Source option_source(const WorkingSet& cluster, std::string_view name) {
  const std::string present = concat({"fencing-", name});
  const std::string former = concat({"stonith-", name});
  for (const Element* set : cluster.section("crm_config")->children()) {
    for (const Element* pair : set->children()) {
      if (is_one_of(pair->attribute("name").value_or(""), {present, former})) return pair->source();
    }
  }
  return {};
}

template <typename Predicate>
bool any_primitive(const WorkingSet& cluster, const Predicate& holds) {
  bool found = false;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& primitive) { found |= holds(primitive); });
  }
  return found;
}

void check_node(WorkingSet& cluster, world::Fencer& fencer, const Node& node, Findings& findings) {
  const std::vector<const Node*> members = world::cluster_nodes(cluster);
  const auto report = [&](std::string_view code, std::string_view harm,
                          const world::FenceVerdict& verdict, std::string_view usual_fix) {
    findings.risk(code, verdict.source.line > 0 ? verdict.source : source_of(node),
                  concat({harm, ": ", verdict.reason}),
                  std::string(verdict.fix.empty() ? usual_fix : verdict.fix));
  };
  const world::FenceVerdict fenced = fencer.judge({node, cluster.options.fencing_action, members});
  if (!fenced.succeeds()) {
    report("unfenceable-node",
           concat({"no device can fence ", node.name, ", so nothing is recovered if it fails"}),
           fenced, concat({"Give ", node.name, " a fence device that another node may run."}));
  }
  if (node.remote || !cluster.options.unfencing_in_use) return;
  const world::FenceVerdict unfenced = fencer.judge({node, "on", members});
  if (unfenced.succeeds() || !any_primitive(cluster, std::mem_fn(&Resource::needs_unfencing)))
    return;
  report(
      "unfencing-fails",
      concat({"no device can unfence ", node.name, ", so what needs unfencing cannot start there"}),
      unfenced, concat({"Add ", node.name, " to the device that provides unfencing."}));
}

// Instances of a plain clone are meant to run side by side.
void check_requirement(const WorkingSet& cluster, const Resource& resource, Findings& findings) {
  const Resource* hasty = nullptr;
  for_each_primitive(resource, [&](const Resource& each) {
    const bool is_exclusive = (each.unique || top(each).promotable) && !is_implied(each);
    if (hasty == nullptr && is_exclusive && !each.needs_fencing && !each.fence_device &&
        !each.connection && !each.orphan) {
      hasty = &each;
    }
  });
  if (hasty == nullptr) return;
  const std::string_view id = element_of(resource)->id();
  findings.risk(
      "starts-before-fencing", meta_element(cluster, *hasty, "requires")->source(),
      concat({hasty->configured_id(), " has requires=", hasty->meta.find("requires").value_or(""),
              ", so it is taken over from a node that is cut off without waiting for fencing"}),
      {concat({"Unless two may run at once, set the meta-attribute requires=fencing on ", id, "."}),
       {set_meta(id, "requires", "fencing")}});
}

// `all` holds the names of the cluster nodes.
bool outlives(const world::Quorum& quorum, world::NodeNames all, std::string_view lost) {
  all.erase(all.find(lost));
  const world::Membership rest{all, true};
  const bool quorate = quorum.holds(rest);
  return quorate && !quorum.resets(rest, quorate);
}

void report_quorum_loss(const WorkingSet& cluster, const world::Quorum& quorum, const Node& node,
                        world::NodeNames rest, Findings& findings) {
  rest.erase(rest.find(node.name));
  const bool resets = quorum.resets({rest, true}, false);
  std::string cause = concat({"the rest have ", quorum.tally_text({rest, true})});
  if (resets && rest.size() == 1) {
    cause = quorum.rules().two_node
                ? "sbd without a disk takes a lone node to be inquorate, even under two_node"
                : concat({"sbd without a disk cannot use two_node, so ", *rest.begin(),
                          " is inquorate (", quorum.tally_text({rest, true}), ")"});
  }
  findings.risk(
      "quorum-needs-node", resets ? option_source(cluster, "watchdog-timeout") : source_of(node),
      concat({"if ", node.name, " fails, ",
              resets ? "the watchdog resets what is left of the cluster: " : "quorum is lost: ",
              cause}),
      resets ? "Add a quorum device or a third node, or give sbd a shared disk."
             : "Add a quorum device or a node, even out the votes, or for two nodes set two_node.");
}

// Two nodes that both keep quorum shoot at each other when the network between them fails.
void check_race(WorkingSet& cluster, world::Fencer& fencer, const world::Quorum& quorum,
                Findings& findings) {
  const std::vector<const Node*> pair = world::cluster_nodes(cluster);
  const bool both_shoot =
      quorum.rules().two_node || cluster.options.quorum_policy == QuorumPolicy::kIgnore;
  if (pair.size() != 2 || !both_shoot || fencer.is_watchdog_only()) return;
  const auto has_priority = [](const Resource& primitive) { return primitive.priority != 0; };
  const bool by_priority = cluster.options.priority_fencing_delay > 0;
  if (by_priority && any_primitive(cluster, has_priority)) return;
  const world::FenceVerdict first = fencer.judge({*pair[0], cluster.options.fencing_action, pair});
  const world::FenceVerdict second = fencer.judge({*pair[1], cluster.options.fencing_action, pair});
  if (!first.succeeds() || !second.succeeds() || !world::coincide(first.delay, second.delay))
    return;
  std::string_view cause = "there is no fencing delay";
  if (first.delay.most_ms > 0) cause = "both have the same fencing delay";
  if (by_priority) cause = "priority-fencing-delay does nothing while no resource has a priority";
  findings.risk("fence-race", source_of(*pair[0]),
                concat({"if the network between ", pair[0]->name, " and ", pair[1]->name,
                        " fails, they can fence each other at once: ", cause}),
                concat({"Hold back the shot at one node, as with pcmk_delay_base=", pair[0]->name,
                        ":10s on its device, or add a quorum device."}));
}

void check_quorum(WorkingSet& cluster, const world::Quorum& quorum, Findings& findings) {
  const std::vector<const Node*> nodes = world::cluster_nodes(cluster);
  world::NodeNames all;
  for (const Node* node : nodes) all.emplace(node->name);
  if (all.size() < 2 || all.size() != nodes.size()) return;
  if (quorum.rules().two_node && quorum.rules().voters.size() > 2) {
    findings.risk("two-node-misapplied", {},
                  "corosync.conf has two_node and more than two nodes, so any one or two that are "
                  "cut off keep quorum and fence the rest",
                  "Remove two_node from corosync.conf.");
  }
  if (cluster.options.quorum_policy == QuorumPolicy::kIgnore) return;
  for (const Node* node : nodes) {
    if (!outlives(quorum, all, node->name))
      report_quorum_loss(cluster, quorum, *node, all, findings);
  }
}

}  // namespace

void check_watchdog_timeout(WorkingSet& cluster, Findings& findings) {
  if (!world::Fencer(cluster).lacks_its_watchdog()) return;
  findings.error("watchdog-timeout-without-sbd", option_source(cluster, "watchdog-timeout"),
                 "the watchdog timeout is set, but have-watchdog says that sbd does not run, so "
                 "Pacemaker shuts down on every node",
                 "Enable sbd on every node and restart the cluster, before you set it.");
}

void check_fencing(WorkingSet& cluster, world::Quorum quorum, Findings& findings) {
  world::Fencer fencer(cluster);
  quorum.adopt(world::known_nodes(cluster), fencer.is_watchdog_only());
  check_quorum(cluster, quorum, findings);
  check_watchdog_timeout(cluster, findings);
  if (!cluster.options.fencing_enabled) {
    findings.risk("fencing-disabled", option_source(cluster, "enabled"),
                  "fencing is disabled, so a node that stops answering may go on running what the "
                  "others start",
                  "Configure a fence device and enable fencing.");
    return;
  }
  for (const Node* node : cluster.nodes) {
    if (!is_guest(*node)) check_node(cluster, fencer, *node, findings);
  }
  for (const Resource* resource : cluster.resources)
    check_requirement(cluster, *resource, findings);
  check_fence_targets(cluster, findings);
  check_race(cluster, fencer, quorum, findings);
  if (fencer.is_watchdog_only() && cluster.options.quorum_policy == QuorumPolicy::kIgnore) {
    findings.risk(
        "watchdog-without-quorum", option_source(cluster, "watchdog-timeout"),
        "with no-quorum-policy=ignore a node that is cut off need not reset itself, though "
        "the others trust its watchdog and take over",
        "Remove no-quorum-policy, or give sbd a shared disk.");
  }
}

}  // namespace forebeat::analysis
