#include "engine/analysis/validate/order_graph.h"

#include <algorithm>
#include <unordered_set>

#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

constexpr std::size_t kMomentsPerResource = static_cast<std::size_t>(Task::kDemoted) + 1;

// Leaves out "any one of", which goes through an action of its own, and "not at the same time".
bool is_strict_order(const OrderingRecord& record) {
  const auto is_role_change = [](const Side& side) {
    return side.resource != nullptr && side.action == nullptr && changes_role(side.key.task);
  };
  return record.constraint != nullptr && record.constraint->name() == "rsc_order" &&
         is_role_change(record.first) && is_role_change(record.then) &&
         !record.traits.has(Trait::kSerial);
}

}  // namespace

OrderGraph::OrderGraph(WorkingSet& cluster)
    : budget_(cluster.budget),
      resources_(cluster.resources.created()),
      arcs_(resources_.size() * kMomentsPerResource) {
  for (const Resource* resource : cluster.resources) {
    for_each_in_tree(*resource, [&](const Resource& each) { add_structure(each); });
  }
  for (const OrderingRecord& record : cluster.transition.records()) {
    if (!is_strict_order(record)) continue;
    add(*record.first.resource, completion_of(record.first.key.task), *record.then.resource,
        beginning_of(record.then.key.task), record.constraint);
  }
}

bool OrderGraph::precedes(const Resource& first, Task first_task, const Resource& then,
                          Task then_task) const {
  const Moment goal = moment(then, completion_of(then_task));
  std::vector<Moment> pending = {moment(first, first_task)};
  std::unordered_set<Moment> seen;
  while (!pending.empty()) {
    const std::vector<Arc>& arcs = arcs_[pending.back()];
    pending.pop_back();
    budget_.charge(10 * (1 + arcs.size()));
    for (const Arc& arc : arcs) {
      if (arc.to == goal) return true;
      if (seen.insert(arc.to).second) pending.push_back(arc.to);
    }
  }
  return false;
}

std::vector<std::vector<OrderGraph::Step>> OrderGraph::cycles(std::size_t most) const {
  enum class Mark : std::uint8_t { kNew, kOnPath, kDone };
  std::vector<Mark> marks(arcs_.size());
  std::vector<std::vector<Step>> found;
  std::vector<Visit> path;
  const auto enter = [&](Moment next) {
    marks[next] = Mark::kOnPath;
    path.push_back({next});
  };
  for (Moment root = 0; root < arcs_.size(); ++root) {
    if (marks[root] == Mark::kNew) enter(root);
    while (!path.empty() && found.size() < most) {
      Visit& visit = path.back();
      if (visit.arcs_taken == arcs_[visit.moment].size()) {
        marks[visit.moment] = Mark::kDone;
        path.pop_back();
        continue;
      }
      const Moment next = arcs_[visit.moment][visit.arcs_taken++].to;
      if (marks[next] == Mark::kOnPath) found.push_back(cycle_from(next, path));
      if (marks[next] == Mark::kNew) enter(next);
    }
  }
  return found;
}

OrderGraph::Moment OrderGraph::moment(const Resource& resource, Task task) {
  return (resource.index() * kMomentsPerResource) + static_cast<std::size_t>(task);
}

void OrderGraph::add(const Resource& first, Task first_task, const Resource& then, Task then_task,
                     const Element* constraint) {
  arcs_[moment(first, first_task)].push_back({moment(then, then_task), constraint});
}

void OrderGraph::add_structure(const Resource& resource) {
  resources_[resource.index()] = &resource;
  for (const Task task : {Task::kStart, Task::kStop, Task::kPromote, Task::kDemote}) {
    add(resource, task, resource, completion_of(task));
    for (const Resource* child : resource.children) {
      add(resource, task, *child, task);
      add(*child, completion_of(task), resource, completion_of(task));
    }
  }
  add(resource, Task::kRunning, resource, Task::kPromote);
  add(resource, Task::kDemoted, resource, Task::kStop);
  const Group* const group = resource.as<Group>();
  if (group == nullptr || !group->ordered) return;
  for (std::size_t i = 1; i < resource.children.size(); ++i) {
    add(*resource.children[i - 1], Task::kRunning, *resource.children[i], Task::kStart);
    add(*resource.children[i], Task::kStopped, *resource.children[i - 1], Task::kStop);
  }
}

std::vector<OrderGraph::Step> OrderGraph::cycle_from(Moment start,
                                                     const std::vector<Visit>& path) const {
  std::vector<Step> steps;
  for (auto visit = std::ranges::find(path, start, &Visit::moment); visit != path.end(); ++visit) {
    const Step step{resources_[visit->moment / kMomentsPerResource],
                    beginning_of(static_cast<Task>(visit->moment % kMomentsPerResource)),
                    arcs_[visit->moment][visit->arcs_taken - 1].constraint};
    // An action's beginning and its completion are one step.
    if (!steps.empty() && steps.back().resource == step.resource &&
        steps.back().task == step.task) {
      steps.pop_back();
    }
    steps.push_back(step);
  }
  if (steps.size() > 1 && steps.back().constraint == nullptr &&
      steps.back().resource == steps.front().resource && steps.back().task == steps.front().task) {
    steps.pop_back();
  }
  return steps;
}

}  // namespace forebeat::analysis
