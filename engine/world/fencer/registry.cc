#include "engine/world/fencer/registry.h"

#include <algorithm>

#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

template <typename Test>
bool any_owner(const Resource& device, const Test& test) {
  for (const Resource* owner = &device; owner != nullptr; owner = owner->parent) {
    if (test(*owner)) return true;
  }
  return false;
}

bool lacks_a_ticket(const Resource& owner) {
  return std::ranges::any_of(owner.tickets, [](const TicketDependency& each) {
    return !each.ticket->granted || each.ticket->standby;
  });
}

bool may_depend_on_status(const WorkingSet& cluster, const Resource& device) {
  const auto has_rule = [](const Location* location) {
    return location->cause.element != nullptr && location->cause.element->child("rule") != nullptr;
  };
  return cluster.options.health_strategy != HealthStrategy::kNone ||
         any_owner(device, [&](const Resource& owner) {
           return !owner.tickets.empty() || std::ranges::any_of(owner.locations, has_rule);
         });
}

bool is_started_on(const Resource& device, const Node& node) {
  return std::ranges::any_of(node.running, [&](const Resource* each) {
    return each->definition == device.definition && !each->failed;
  });
}

// The values of those that bear on where a device may run.
std::vector<MaybeText> placement_options(const Document& cib) {
  std::vector<MaybeText> values;
  for (const Element* set : cib.root().child("configuration")->child("crm_config")->children()) {
    for (const Element* pair : set->children("nvpair")) {
      const std::string_view name = pair->attribute("name").value_or("");
      if (name == "symmetric-cluster" || name.starts_with("node-health-"))
        values.push_back(pair->attribute("value"));
    }
  }
  return values;
}

bool has_date(const Element& element) {
  return element.name() == "date_expression" ||
         std::ranges::any_of(element.children(),
                             [](const Element* each) { return has_date(*each); });
}

// Older releases do not record it, but a node's history begins then.
EpochSeconds joined_at(const WorkingSet& cluster, const Node& node) {
  EpochSeconds earliest = cluster.now();
  const auto note = [&](EpochSeconds time) {
    if (time > 1) earliest = std::min(earliest, time);
  };
  for (const NodeHistory* history : cluster.histories_of(node.name)) {
    note(parse_integer(history->node_state().attribute("crmd")).value_or(0));
    for (const HistoryBlock& block : history->blocks()) {
      for (const HistoryEntry& entry : block.entries) note(entry.changed_at.value_or(0));
    }
  }
  return earliest;
}

}  // namespace

const Element* dated_location_of(const Resource& device) {
  for (const Resource* owner = &device; owner != nullptr; owner = owner->parent) {
    for (const Location* location : owner->locations) {
      const Element* constraint = location->cause.element;
      if (constraint != nullptr && has_date(*constraint)) return constraint;
    }
  }
  return nullptr;
}

bool is_allowed_on(const WorkingSet& cluster, const Resource& device, const Node& node) {
  std::optional<Score> total;
  if (cluster.options.symmetric) total = 0;
  bool is_exclusive = false;
  bool is_chosen = false;
  for (const Resource* owner = &device; owner != nullptr; owner = owner->parent) {
    for (const Location* location : owner->locations) {
      const Cause::Kind kind = location->cause.kind;
      if (kind != Cause::Kind::kLocation && kind != Cause::Kind::kNodeHealth) continue;
      is_exclusive |= location->discovery == Discovery::kExclusive;
      for (const Location::NodeScore& entry : location->scores) {
        if (entry.node != &node) continue;
        total = add_scores(total.value_or(0), entry.score);
        is_chosen |= location->discovery == Discovery::kExclusive;
      }
    }
  }
  return total.value_or(-1) >= 0 && is_exclusive == is_chosen && !any_owner(device, lacks_a_ticket);
}

Registry::Entry Registry::entry_of(const Resource& device, const Node& node) {
  const Document* const outdated = readings_.outdated_for(node.name);
  const Document& cib = cluster_->document;
  const EpochSeconds now = cluster_->now();
  const bool is_allowed = is_allowed_on(*cluster_, device, node);
  if (is_allowed && is_started_on(device, node)) return Entry::kRegistered;
  if (!may_depend_on_status(*cluster_, device) &&
      (outdated == nullptr || placement_options(*outdated) == placement_options(cib)))
    return is_allowed ? Entry::kRegistered : Entry::kNotAllowed;
  if (!is_allowed_in({&cib, now}, device, node)) return Entry::kNotAllowed;
  if (outdated != nullptr && !is_allowed_in({outdated, now}, device, node))
    return Entry::kMissedEdit;
  if (dated_location_of(device) == nullptr) return Entry::kRegistered;
  const EpochSeconds read_at = std::max(readings_.read_at(), joined_at(*cluster_, node));
  return is_allowed_in({&cib, read_at}, device, node) ? Entry::kRegistered : Entry::kMissedDate;
}

bool Registry::is_allowed_in(Reading reading, const Resource& device, const Node& node) {
  const WorkingSet& configured = without_status(reading);
  const Resource* same_device = configured.resources.with_id(device.id);
  const Node* same_node = configured.nodes.named(node.name);
  return same_device != nullptr && same_node != nullptr &&
         is_allowed_on(configured, *same_device, *same_node);
}

const WorkingSet& Registry::without_status(Reading reading) {
  auto found = without_status_.find(reading);
  if (found == without_status_.end()) {
    Document cib = *reading.first;
    if (const Element* status = cib.root().child("status"))
      cib.set_children(cib.edit_child(cib.edit_root(), *status), {});
    Environment environment = cluster_->environment;
    environment.now.epoch = reading.second;
    found = without_status_.emplace(reading, Run::load(std::move(cib), environment)).first;
    found->second.schedule(kNoOutcome);
  }
  return found->second.cluster();
}

}  // namespace forebeat::world
