#include "engine/analysis/history/lanes.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/analysis/history/evidence.h"

namespace forebeat::history {
namespace {

using Resource = analysis::Snapshot::Resource;
using Node = analysis::Snapshot::Node;

void add_span(Lane& lane, Span span) {
  if (!lane.spans.empty()) {
    const Span& last = lane.spans.back();
    if (std::tie(last.state, last.nodes, last.promoted_nodes) ==
        std::tie(span.state, span.nodes, span.promoted_nodes)) {
      return;
    }
    span.from = std::max(span.from, last.from);
  }
  lane.spans.push_back(std::move(span));
}

bool promotes(const Sighting& sighting, std::string_view resource) {
  return std::ranges::any_of(sighting.planned, [&](const Step& step) {
    return step.resource == resource && step.operation == "promote";
  });
}

std::string_view state_of(const Node& node, bool is_up, bool fenced) {
  if (node.unclean) return "unclean";
  if (!is_up) return fenced ? "fenced" : "offline";
  if (node.maintenance) return "maintenance";
  return node.standby ? "standby" : "online";
}

Outages::State state_of(bool works, bool is_expected) {
  if (works) return Outages::State::kUp;
  return is_expected ? Outages::State::kDown : Outages::State::kNotWanted;
}

// A migration's target takes over before its source stops, and otherwise stops come first.
int turn_in_second(const Operation* result) {
  if (result->operation == "migrate_from") return 0;
  if (is_one_of(result->operation, {"demote", "stop"})) return 1;
  return result->failed ? 3 : 2;
}

}  // namespace

Lanes::Service* Lanes::find_service(const Sighting& sighting, std::string_view resource) {
  const auto renamed = sighting.counted_as.find(resource);
  const auto found =
      services_.find(renamed != sighting.counted_as.end() ? renamed->second : resource);
  return found != services_.end() ? &found->second : nullptr;
}

void Lanes::take_settings(const Sighting& sighting) {
  for (auto& [name, service] : services_) service.wanted = false;
  for (const Resource& resource : sighting.snapshot.resources) {
    if (resource.fence_device) continue;
    const auto [place, is_new] = services_.try_emplace(resource.id);
    Service& service = place->second;
    if (is_new) service_order_.push_back(service.lane.name = resource.id);
    if (!resource.orphan) service.lane.holders = resource.holders;
    service.promotable = resource.promotable;
    service.wanted = !resource.disabled && !resource.orphan && !sighting.stops_all_resources;
    service.promotion_wanted = !resource.kept_unpromoted;
    const bool is_unwatched = resource.maintenance || sighting.snapshot.maintenance_mode;
    service.is_left_alone = is_unwatched || resource.unmanaged;
    service.is_cloned = resource.bundle || resource.is_cloned();
    service.watch.note_maintenance(is_unwatched, sighting.time);
  }
}

void Lanes::leave(Service& service, const std::string& node, const When& when, bool only_role) {
  service.promoted.erase(node);
  if (!only_role) service.working.erase(node);
  update(service, when);
}

void Lanes::doubt(Service& service, const std::string& node, EpochSeconds since) {
  service.presumed.insert(node);
  update(service, {.known = since});
}

void Lanes::doubt_node(const std::string& node, EpochSeconds since) {
  for (auto& [name, service] : services_) {
    if (service.working.contains(node)) doubt(service, node, since);
  }
}

void Lanes::note_what_is_given_up(const Sighting& sighting) {
  for (auto& [name, service] : services_) {
    std::erase_if(service.given_up_at,
                  [&](const auto& each) { return sighting.is_online(each.first); });
  }
  if (sighting.snapshot.has_quorum) return;
  for (const Step& step : sighting.planned) {
    Service* const service = find_service(sighting, step.resource);
    if (service == nullptr || !is_one_of(step.operation, {"stop", "demote"}) ||
        !service->working.contains(step.node))
      continue;
    service->given_up_at.emplace(step.node, sighting.time);
  }
}

// The nodes that have shut down and joined again between two inputs.
void Lanes::note_returns(const Passage& passage, std::size_t entry) {
  for (const Node& node : passage.after.snapshot.nodes) {
    if (!passage.has_come_back(node.name) || passage.restarted) continue;
    lose_node(node.name, {passage.before.time, passage.after.time, entry}, /*is_clean=*/true);
    add_span(lane_of(node.name), {passage.before.time, "offline"});
  }
}

// A cleanup in the gap may have erased their starts.
void Lanes::note_instances_from_gap(const Passage& passage) {
  for (const Resource& resource : passage.after.snapshot.resources) {
    Service* const service = find_service(passage.after, resource.id);
    if (service == nullptr || !service->is_cloned || service->working.empty()) continue;
    for (const analysis::Instance& instance : resource.instances) {
      if (!instance.working) continue;
      service->working.insert(instance.node);
      if (instance.promoted() && !service->promoted.empty())
        service->promoted.insert(instance.node);
    }
  }
}

void Lanes::lose_node(std::string_view node, const When& when, bool is_clean) {
  for (auto& [name, service] : services_) {
    if (!service.working.contains(node)) continue;
    if (is_clean && service.is_left_alone) {
      service.presumed.emplace(node);
      service.watch.note_departure(when.earliest.value_or(when.known), when.entry);
    } else {
      When gone = when;
      if (const auto given_up = service.given_up_at.extract(std::string(node));
          given_up && gone.earliest)
        gone.earliest = std::min(*gone.earliest, given_up.mapped());
      leave(service, std::string(node), gone);
      service.went_with_node = service.working.empty() && !fenced_.contains(node);
    }
  }
}

// Of those that are `going`, the nodes that must have gone before `next` began, or all if it is
// null.
void Lanes::lose_nodes(const Passage& passage, const Operation* next, Entries entries,
                       Names& going) {
  const Sighting& before = passage.before;
  EpochSeconds known = next != nullptr ? next->began : passage.after.time;
  if (passage.restarted) known = std::min(known, restart_time(passage));
  std::erase_if(going, [&](const std::string& node) {
    if (next != nullptr && !passage.restarted && !is_takeover(before, *next, node)) return false;
    const bool was_planned = passage.restarted ? before.is_shutting_down() : before.fences(node);
    lose_node(node, {before.time, known, was_planned ? entries.before : entries.after},
              passage.restarted && was_planned);
    if (!passage.restarted) add_span(lane_of(node), {known, "fenced"});
    return true;
  });
}

// The restart has erased the stops. But one that had failed or timed out would have left an input.
void Lanes::stop_for_shutdown(const Passage& passage, std::size_t entry) {
  const Sighting& before = passage.before;
  const EpochSeconds by = std::min(before.time + before.longest_transition, restart_time(passage));
  std::vector<std::pair<Service*, std::string>> stops;
  for (const Step& step : before.planned) {
    Service* const service = find_service(before, step.resource);
    if (step.operation != "stop" || service == nullptr) continue;
    doubt(*service, step.node, before.time);
    stops.emplace_back(service, step.node);
  }
  for (const auto& [service, node] : stops) leave(*service, node, {before.time, by, entry});
}

void Lanes::presume(const Passage& passage, const Plan& plan, const Operation* shown,
                    std::size_t entry) {
  const auto brings_up = [](const Step& step) { return activates(step.operation); };
  std::span<const Step> steps = plan.steps;
  if (shown != nullptr) steps = {std::ranges::find(steps, shown->step()) + 1, steps.end()};
  Service* const service =
      steps.empty() ? nullptr : find_service(passage.before, steps.front().resource);
  if (service == nullptr) return;
  const auto is_out_of_reach = [&](const Step& step) {
    return brings_up(step) && !passage.before.is_online(step.node);
  };
  // That a service went down for good takes more than a presumption.
  const bool is_succeeded = steps.front().operation == "demote"
                                ? promotes(passage.before, steps.front().resource)
                                : service->working.size() > 1;
  if (std::ranges::any_of(steps, is_out_of_reach)) return;
  const EpochSeconds time = shown != nullptr ? shown->ended : passage.before.time;
  if (!is_succeeded && std::ranges::none_of(steps, brings_up)) {
    if (steps.back().operation == "stop") doubt(*service, steps.back().node, time);
    return;
  }
  for (const Step& step : steps) {
    if (brings_up(step)) {
      service->working.insert(step.node);
      service->presumed.insert(step.node);
    }
    if (step.operation == "promote") service->promoted.insert(step.node);
    if (is_one_of(step.operation, {"demote", "stop"})) service->promoted.erase(step.node);
    if (step.operation == "stop") service->working.erase(step.node);
    update(*service, {time, time, entry, /*is_presumed=*/true});
  }
}

void Lanes::confirm(Service& service, const analysis::Instance& instance, EpochSeconds time) {
  const bool was_presumed = service.presumed.erase(instance.node) > 0;
  if (service.presumed.empty()) service.watch.note_life();
  if (!was_presumed) return;
  service.outages.confirm_end(time);
  if (instance.promoted()) service.role_outages.confirm_end(time);
}

// A node that was only cut off comes back with its history. That shows what has run there, and that
// what else this side took for lost may have run on too.
void Lanes::note_survivors(const Passage& passage) {
  const std::vector<const Operation*> kept = kept_while_away(passage);
  for (const Operation* each : kept) {
    Service* const service = find_service(passage.after, each->resource);
    if (service == nullptr || !activates(each->operation)) continue;
    service->outages.cut_short(each->ended);
    service->working.emplace(each->node);
    if (each->operation != "promote") continue;
    service->role_outages.cut_short(each->ended);
    service->promoted.emplace(each->node);
  }
  if (kept.empty()) return;
  for (auto& [name, service] : services_) {
    if (!service.went_with_node) continue;
    service.outages.refute();
    service.role_outages.refute();
  }
}

void Lanes::note_erasures(const Passage& passage) {
  for (const Operation* erased : passage.erased()) {
    Service* const service = find_service(passage.before, erased->resource);
    if (service == nullptr || !service->working.contains(erased->node)) continue;
    const auto history = passage.before.history_of(erased->node, erased->resource);
    service->watch.note_erasure(
        std::ranges::max_element(history, {}, &Operation::interval)->interval);
  }
}

// Without fencing, the scheduler counts it as stopped at once.
void Lanes::expect_what_lost_nodes_ran(const Sighting& first) {
  for (const auto& [node, record] : first.records) {
    if (!record.is_lost()) continue;
    for (const Operation& result : first.operations_on(node)) {
      Service* const service = find_service(first, result.resource);
      if (service == nullptr || result.failed || !activates(result.operation)) continue;
      service->expected = true;
      service->promotion_expected |= result.operation == "promote";
    }
  }
}

// The presumption was wrong, so what it has ended goes on.
void Lanes::reopen(Service& service, EpochSeconds known) {
  service.outages.reopen(known);
  service.role_outages.reopen(known);
}

When Lanes::death_of(const Service& service, std::optional<EpochSeconds> last_seen,
                     EpochSeconds known, std::size_t entry) {
  return {service.watch.last_alive(last_seen), known, service.watch.entry_to_blame(entry)};
}

// A start is tried on the node, so what was presumed to run there, or in its stead, does not.
void Lanes::disprove(const Passage& passage, Service& service, const std::string& node,
                     const When& found_dead) {
  for (const std::string& place : Nodes(service.presumed)) {
    const bool is_about_to_go = passage.before.fences(place);
    if (place == node ? passage.has_gap : service.is_cloned || is_about_to_go) continue;
    service.presumed.erase(place);
    if (service.working.size() == 1 && !passage.has_gap) reopen(service, found_dead.known);
    leave(service, place, found_dead);
  }
}

void Lanes::arrive(const Passage& passage, const Operation& result, Service& service,
                   std::size_t entry) {
  const std::string node(result.node);
  const When planned{passage.since, result.began, entry};
  const When found_dead = death_of(service, passage.since, result.began, entry);
  // A step that a later one has overwritten, or a reboot erased, leaves no time of its own.
  const auto was_planned = [&](const char* step) {
    return passage.before.planned.contains({std::string(result.resource), node, step});
  };
  for (const std::string& other : Nodes(service.working)) {
    if (passage.has_come_back(other) && !service.is_left_alone) leave(service, other, planned);
    const bool is_replaced = !service.is_cloned && other != node && result.operation == "start";
    if (is_replaced && passage.has_gap) leave(service, other, planned);
  }
  if (result.operation == "start") disprove(passage, service, node, found_dead);
  if (was_planned("stop") && passage.since < result.began) doubt(service, node, passage.since);
  if (was_planned("stop") || was_planned("demote"))
    leave(service, node, planned, !was_planned("stop"));
  // After a cleanup, the probe has found it dead.
  if (result.operation == "start" && service.working.contains(node) && !passage.has_gap &&
      !passage.before.has_history(node, result.resource)) {
    leave(service, node, found_dead);
  }
  service.working.insert(node);
  if (result.operation == "promote") service.promoted.insert(node);
  service.watch.note_life();
  (result.operation == "promote" ? service.role_outages : service.outages).prove(result.began);
  update(service, {.known = result.ended});
}

void Lanes::apply(const Passage& passage, const Operation& result, Entries entries) {
  Service* const service = find_service(passage.after, result.resource);
  if (service == nullptr || result.ended < passage.since) return;
  const std::string node(result.node);
  const std::string_view operation = result.operation;
  // Its cause lies in the inputs that are missing.
  if (passage.has_gap && !passage.before.planned.contains(result.step()))
    entries.before = entries.after;
  if (result.failed && result.interval > 0) {
    leave(*service, node,
          {service->watch.last_alive(last_pass(result, passage.since), result.interval),
           result.ended, entries.after});
  } else if (result.failed) {
    if (operation == "start")
      disprove(passage, *service, node,
               death_of(*service, passage.since, result.began, entries.before));
    const bool has_overwritten_stop =
        operation == "start" &&
        passage.before.planned.contains({std::string(result.resource), node, "stop"});
    if (has_overwritten_stop) doubt(*service, node, passage.since);
    service->expected |= operation == "start";
    leave(*service, node, {passage.since, result.ended, entries.before});
  } else if (is_one_of(operation, {"stop", "demote"})) {
    leave(*service, node, {passage.since, result.began, entries.before}, operation == "demote");
  } else if (activates(operation)) {
    arrive(passage, result, *service, entries.before);
  }
}

void Lanes::follow(const Passage& passage, std::span<const Intent> judged, Entries entries) {
  const Sighting& before = passage.before;
  last_seen_ = before.time;
  std::vector<const Operation*> results = passage.results;
  std::ranges::stable_sort(results, {}, [](const Operation* each) {
    return std::pair(each->ended, turn_in_second(each));
  });
  const auto hidden = hidden_plans(passage, judged);
  const auto presume_after = [&](const Operation* result) {
    for (const auto& [plan, shown] : hidden) {
      if (shown == result) presume(passage, *plan, shown, entries.before);
    }
  };
  note_survivors(passage);
  presume_after(nullptr);
  note_erasures(passage);
  if (passage.restarted && !passage.has_gap && before.is_shutting_down())
    stop_for_shutdown(passage, entries.before);
  Names going;
  for (const Node& node : before.snapshot.nodes) {
    if (passage.shows_fenced(node.name)) fenced_.insert(node.name);
    if (passage.restarted || passage.shows_fenced(node.name)) going.push_back(node.name);
    if (passage.restarted && node.online && node.kind == NodeStatus::Kind::kCluster)
      add_span(lane_of(node.name), {before.time, "unknown"});
    if (node.online && before.fences(node.name) && passage.shows_fenced(node.name))
      doubt_node(node.name, before.time);
  }
  // Across a gap, the results are of what has been done there since.
  if (passage.has_gap) note_returns(passage, entries.before);
  for (const Operation* result : results) {
    lose_nodes(passage, result, entries, going);
    apply(passage, *result, entries);
    presume_after(result);
  }
  lose_nodes(passage, nullptr, entries, going);
  if (!passage.has_gap) note_returns(passage, entries.before);
  if (passage.has_gap) note_instances_from_gap(passage);
  for (const Node& node : passage.after.snapshot.nodes) {
    if (node.online || !node.unclean || !before.is_online(node.name) ||
        passage.after.is_unprobed(node.name))
      continue;
    lose_node(node.name, {last_alive(passage, node.name), passage.after.time, entries.after});
  }
}

void Lanes::reconcile(Service& service, const Resource& resource, const Sighting& sighting,
                      std::span<const Sighting* const> others, std::size_t entry) {
  // Where a cleanup has erased the history, nothing is known until the probe, so nothing changes.
  const auto is_disproved = [&](const std::string& node) {
    const auto is_there = [&](const Sighting* side) { return side->is_online(node); };
    const bool may_run_on = service.is_left_alone && service.presumed.contains(node);
    if (!is_there(&sighting))
      return !may_run_on && !sighting.is_unprobed(node) && std::ranges::none_of(others, is_there);
    return resource.bundle || sighting.has_history(node, resource.id);
  };
  const Nodes was_working = service.working;
  const Nodes was_promoted = service.promoted;
  std::erase_if(service.working, is_disproved);
  std::erase_if(service.promoted, is_disproved);
  When when = death_of(service, last_seen_, sighting.time, entry);
  for (const analysis::Instance& instance : resource.instances) {
    const Operation* failure =
        last_seen_ || instance.working ? nullptr : last_failure(sighting, instance);
    if (failure != nullptr && failure->interval > 0)
      when.earliest = last_pass(*failure, std::nullopt);
    const bool is_up = works(sighting, resource, instance);
    // An instance that has failed or is lost was meant to work.
    service.expected = true;
    service.promotion_expected |= instance.promoted();
    if (is_up) {
      service.working.insert(instance.node);
      if (instance.working || sighting.is_online(instance.node)) {
        confirm(service, instance, sighting.time);
      } else {
        service.presumed.insert(instance.node);
        service.watch.note_departure(last_seen_.value_or(sighting.time), entry);
      }
    }
    if (is_up && instance.promoted() && !is_in_flight(sighting, instance, "promote")) {
      service.promoted.insert(instance.node);
    }
  }
  const auto is_probed = [&](const std::string& node) {
    return sighting.has_history(node, resource.id);
  };
  if (service.working.empty() && !was_working.empty() && was_working == service.presumed &&
      std::ranges::all_of(sighting.members(), is_probed)) {
    reopen(service, sighting.time);
  }
  // One side took it for lost, while it went on working on the other.
  if (!others.empty()) {
    if (was_working.empty() && !service.working.empty()) service.outages.refute();
    if (was_promoted.empty() && !service.promoted.empty()) service.role_outages.refute();
  }
  update(service, when);
}

void Lanes::show(const Sighting& sighting, std::size_t entry,
                 std::span<const Sighting* const> others) {
  const bool is_first = services_.empty();
  take_settings(sighting);
  if (is_first) expect_what_lost_nodes_ran(sighting);
  for (const Resource& resource : sighting.snapshot.resources) {
    if (resource.fence_device) continue;
    reconcile(services_.at(resource.id), resource, sighting, others, entry);
  }
  for (auto& [name, service] : services_) {
    if (service.wanted) continue;
    // It may have left the configuration, and then the status.
    std::erase_if(service.working, [&](const std::string& node) {
      return !sighting.has_history(node, service.lane.name);
    });
    update(service, {last_seen_, sighting.time, entry});
  }
  note_what_is_given_up(sighting);
  show_nodes(sighting, others);
  last_seen_.reset();
}

Lane& Lanes::lane_of(const std::string& node) {
  const auto found = std::ranges::find(nodes_, node, &Lane::name);
  return found != nodes_.end() ? *found : nodes_.emplace_back(Lane{.name = node});
}

void Lanes::show_nodes(const Sighting& sighting, std::span<const Sighting* const> others) {
  for (const Node& node : sighting.snapshot.nodes) {
    if (node.kind == NodeStatus::Kind::kBundle) continue;
    const auto is_there = [&](const Sighting* side) { return side->is_online(node.name); };
    if (!node.online && (std::ranges::any_of(others, is_there) || sighting.is_unprobed(node.name)))
      continue;
    if (node.online) fenced_.erase(node.name);
    // The scheduler treats a node whose controller has not joined yet as one in standby.
    const bool is_absent =
        node.kind == NodeStatus::Kind::kCluster && !node.unclean && !sighting.has_member(node.name);
    const bool fenced = fenced_.contains(node.name);
    add_span(lane_of(node.name),
             {sighting.time, state_of(node, node.online && !is_absent, fenced)});
  }
}

void Lanes::update(Service& service, const When& when) {
  service.expected = service.wanted && (service.expected || !service.working.empty());
  service.promotion_expected = service.wanted && service.promotable && service.promotion_wanted &&
                               (service.promotion_expected || !service.promoted.empty());
  service.went_with_node &= service.working.empty();
  service.outages.note(state_of(!service.working.empty(), service.expected), when);
  service.role_outages.note(state_of(!service.promoted.empty(), service.promotion_expected), when);
  std::string_view state = service.expected ? "down" : "stopped";
  if (!service.working.empty()) {
    state = !service.promotable ? "running" : service.promoted.empty() ? "unpromoted" : "promoted";
  }
  std::erase_if(service.presumed,
                [&](const std::string& node) { return !service.working.contains(node); });
  if (!service.presumed.empty() && service.presumed == service.working) state = "unknown";
  add_span(service.lane, {when.known,
                          state,
                          {service.working.begin(), service.working.end()},
                          {service.promoted.begin(), service.promoted.end()}});
}

std::vector<Outage> Lanes::finish(Timeline& timeline) && {
  std::vector<Outage> outages;
  for (const std::string& name : service_order_) {
    Service& service = services_.at(name);
    service.outages.add_to(outages, name, /*promoted_role=*/false);
    service.role_outages.add_to(outages, name, /*promoted_role=*/true);
    timeline.services.push_back(std::move(service.lane));
  }
  timeline.nodes = std::move(nodes_);
  std::ranges::stable_sort(outages, {}, &Outage::from);
  return outages;
}

}  // namespace forebeat::history
