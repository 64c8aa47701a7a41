#include "engine/analysis/diff/overruling.h"

#include <algorithm>
#include <string>

#include "engine/analysis/diff/comparing.h"
#include "engine/analysis/diff/course.h"
#include "engine/analysis/explain/standbys.h"
#include "engine/model/resource_queries.h"
#include "engine/world/agents/adoption.h"

namespace forebeat::analysis {
namespace {

Finding overruling(std::string message) {
  Finding finding;
  finding.severity = Severity::kError;
  finding.code = kOverrulesAgent;
  finding.message = std::move(message);
  finding.fix = "Take what the agent has written from the cluster, not from an older copy.";
  return finding;
}

// A replica that is restarted has been looked at by its agent again.
void add_raised_scores(const world::Plan& unchanged, const world::Plan& changed,
                       std::vector<Finding>& findings) {
  std::vector<Standby> held = standbys_in(unchanged.end);
  std::erase_if(held,
                [](const Standby& each) { return !each.is_modelled || !each.is_held_back(); });
  if (held.empty()) return;
  const Effects effects = by_resource(effects_of(changed));
  for (const Standby& now : standbys_in(changed.end)) {
    const auto effect = effects.find(now.resource);
    const bool restarts = effect != effects.end() && effect->second.interrupted();
    const auto is_it = [&](const Standby& each) { return each.is_same_instance(now); };
    if (restarts || now.is_held_back() || std::ranges::none_of(held, is_it)) continue;
    findings.push_back(overruling(concat({"the agent of ", now.resource, " holds it back on ",
                                          now.node, ", and the proposal overwrites that"})));
  }
}

// Of a replica that does not run, the agent cannot check what it is told.
void add_changed_notes(const world::Plan& unchanged, const WorkingSet& old,
                       const world::Plan& changed, std::vector<Finding>& findings) {
  const std::vector<world::agents::KeptAttribute> kept = unchanged.end.agents.kept_attributes();
  if (kept.empty()) return;

  const Run new_run = world::load_run(changed.end);
  for (const auto& note : kept) {
    const Resource* keeper = old.resources.named(note.resource);
    if (keeper == nullptr || !top(*keeper).promotable) continue;
    for (const Node* node : old.nodes) {
      const Node* same = new_run.cluster().nodes.named(node->name);
      const MaybeText was = node->attributes.find(note.attribute);
      const MaybeText is = same != nullptr ? same->attributes.find(note.attribute) : std::nullopt;
      const auto is_replica = [&](const Resource* each) {
        return each->configured_id() == note.resource;
      };
      if (!was || !is || was == is || std::ranges::any_of(node->running, is_replica) ||
          std::ranges::any_of(same->running, is_replica))
        continue;
      findings.push_back(overruling(concat({note.attribute, " is what the agent of ", note.resource,
                                            " knows of its absent replica on ", node->name,
                                            ", and the proposal overwrites it"})));
    }
  }
}

const Element& constraints_of(const world::Plan& plan) {
  return *plan.end.cib.root().child("configuration")->child("constraints");
}

// One that validate calls a leftover has done its job.
void add_removed_constraints(const world::Plan& unchanged, WorkingSet& old,
                             const world::Plan& changed, std::span<const Finding> mended,
                             std::vector<Finding>& findings) {
  for (const auto& [stem, resource] : kept_constraints(unchanged.end.agents, old)) {
    for (const Element* location : constraints_of(unchanged).children("rsc_location")) {
      const std::string_view id = location->id();
      const auto is_leftover = [&](const Finding& each) {
        return each.code == "leftover-agent-constraint" && each.xml_id == id;
      };
      if (!id.starts_with(stem) || constraints_of(changed).child("rsc_location", id) != nullptr ||
          std::ranges::any_of(mended, is_leftover))
        continue;
      findings.push_back(overruling(concat({id, " keeps the missing peer of ", resource,
                                            " from being promoted, and the proposal removes it"})));
    }
  }
}

}  // namespace

std::vector<Finding> overruled_agents(const world::Plan& unchanged, const world::Plan& changed,
                                      std::span<const Finding> mended) {
  std::vector<Finding> findings;
  if (unchanged.end.agents.services().empty()) return findings;
  add_raised_scores(unchanged, changed, findings);
  // During maintenance, no agent turns its notes into scores.
  if (findings.empty() && has_maintenance(changed.end) && !standbys_in(changed.end).empty()) {
    const Course course{.ends_maintenance = true};
    add_raised_scores(resume_service(course, unchanged.end), resume_service(course, changed.end),
                      findings);
  }
  Run old = world::load_run(unchanged.end);
  add_changed_notes(unchanged, old.cluster(), changed, findings);
  add_removed_constraints(unchanged, old.cluster(), changed, mended, findings);
  return findings;
}

}  // namespace forebeat::analysis
