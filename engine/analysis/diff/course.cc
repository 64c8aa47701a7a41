#include "engine/analysis/diff/course.h"

#include <algorithm>

namespace forebeat::analysis {
namespace {

using Kind = scenario::Change::Kind;

// The value that would end the maintenance which a child of `set` imposes, if it does.
MaybeText releasing_value(const Element& set, const Element& pair) {
  const std::string_view name = pair.attribute("name").value_or("");
  const bool is_meta = set.name() == "meta_attributes";
  const MaybeText value = pair.attribute("value");
  if (is_meta && name == "is-managed" && is_false(value)) return "true";
  const bool maintains = is_meta
                             ? name == "maintenance"
                             : set.name() == "cluster_property_set" && name == "maintenance-mode";
  return maintains && is_true(value) ? MaybeText("false") : std::nullopt;
}

bool sets_maintenance(const Element& parent) {
  return std::ranges::any_of(parent.children(), [&](const Element* child) {
    return child->name() == "nvpair" ? releasing_value(parent, *child).has_value()
                                     : sets_maintenance(*child);
  });
}

// It goes by the XML, since defaults and templates are beyond the reach of a Change.
void end_maintenance(Document& cib, Element& parent) {
  for (std::size_t place = 0; place < parent.children().size(); ++place) {
    const Element& child = *parent.children()[place];
    if (const MaybeText value = releasing_value(parent, child)) {
      cib.set_attribute(cib.edit_child(parent, child), "value", *value);
    } else if (sets_maintenance(child)) {
      end_maintenance(cib, cib.edit_child(parent, child));
    }
  }
}

bool is_in_maintenance(const NodeStatus& node) {
  return node.maintenance && node.kind != NodeStatus::Kind::kBundle;
}

bool is_down(const NodeStatus& node) { return !node.online && !node.is_launched(); }

// One that corosync.conf has forgotten, or that has no connection, is not coming back.
bool can_return(const world::Situation& situation, const NodeStatus& node) {
  if (node.kind == NodeStatus::Kind::kRemote) {
    return std::ranges::any_of(situation.status->resources, [&](const ResourceStatus& each) {
      return each.id == node.name && !each.orphan;
    });
  }
  return std::ranges::count(situation.quorum.rules().voters, node.name, &world::Voter::name) > 0;
}

void bring_up(const NodeStatus& node, scenario::Step& step) {
  const std::string name(node.name);
  step.changes.push_back({.kind = Kind::kNodeUp, .node = name});
  if (node.kind != NodeStatus::Kind::kRemote) return;
  step.changes.push_back({.kind = Kind::kEnable, .resource = name});
  step.changes.push_back({.kind = Kind::kCleanup, .resource = name});
}

bool stands_by(const NodeStatus& node) { return node.standby && !node.standby_by_failure; }

}  // namespace

bool has_maintenance(const world::Situation& situation) {
  return sets_maintenance(*situation.cib.root().child("configuration")) ||
         std::ranges::any_of(situation.status->nodes, is_in_maintenance);
}

std::vector<std::string> nodes_out_of_service(const world::Situation& situation) {
  std::vector<std::string> names;
  for (const NodeStatus& node : situation.whole_status().nodes) {
    if (is_down(node) ? can_return(situation, node) : stands_by(node))
      names.emplace_back(node.name);
  }
  return names;
}

world::Plan resume_service(const Course& course, const world::Situation& idle) {
  scenario::Step step;
  if (course.ends_maintenance) {
    Document& cib = step.proposal.emplace(idle.cib);
    end_maintenance(cib, cib.edit_child(cib.edit_root(), *cib.root().child("configuration")));
  }
  for (const NodeStatus& node : idle.whole_status().nodes) {
    const std::string name(node.name);
    if (course.ends_maintenance && is_in_maintenance(node))
      step.changes.push_back({.kind = Kind::kUnmaintenance, .name = name});
    if (std::ranges::count(course.returning_nodes, name) == 0) continue;
    if (stands_by(node)) step.changes.push_back({.kind = Kind::kUnstandby, .node = name});
    if (is_down(node) && can_return(idle, node)) bring_up(node, step);
  }
  return world::settle(idle, {std::move(step)});
}

world::Plan follow(const Course& course, world::Plan rest) {
  if (course.resumes_service()) rest = resume_service(course, rest.end);
  for (const EpochSeconds time : course.rechecks) rest = world::settle_recheck_at(rest.end, time);
  return rest;
}

}  // namespace forebeat::analysis
