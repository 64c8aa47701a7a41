#include "engine/analysis/diff/reactions.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "engine/analysis/sweep/sweep.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/operation_settings.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat::analysis {
namespace {

// What a release makes of a primitive's settings, by a name such as "the timeout of its start".
struct Reading {
  int line = 0;
  std::map<std::string, std::string> values;
  std::string build;  // Its agent, and what it is a part of.
};

using Readings = std::map<std::string, Reading>;

std::string build_of(const Resource& primitive) {
  const Agent& agent = primitive.definition->agent;
  std::string build = concat({agent.standard.value_or(""), ":", agent.type.value_or("")});
  for (const Resource* whole = primitive.parent; whole != nullptr; whole = whole->parent)
    build += concat({" in ", whole->is<Group>() ? "group" : whole->id});
  return build;
}

void read_operation(WorkingSet& cluster, const Resource& primitive, std::string_view name,
                    IntervalMs interval, Reading& reading) {
  const NameValues& settings = *operation_settings(cluster, primitive, name, interval).values;
  const std::string whose =
      concat({" of its ", interval > 0 ? interval_text(interval) + " " : "", name});
  const auto timeout = parse_integer(settings.find("timeout").value_or("0")).value_or(0);
  reading.values["the timeout" + whose] = interval_text(static_cast<IntervalMs>(timeout));
  reading.values["on-fail" + whose] = lower_case(effective_on_fail(settings).value_or("unset"));
}

Reading reading_of(WorkingSet& cluster, const Resource& primitive) {
  constexpr std::array kMultipleActive{"stop_start", "stop_only", "block", "stop_unexpected"};
  Reading reading{
      primitive.source().line,
      {{"resource-stickiness", score_text(primitive.stickiness)},
       {"migration-threshold", score_text(primitive.migration_threshold)},
       {"failure-timeout", interval_text(primitive.failure_timeout)},
       {"multiple-active", kMultipleActive.at(static_cast<std::size_t>(primitive.multiple_active))},
       {"critical", primitive.critical ? "true" : "false"}},
      build_of(primitive)};
  for (const std::string_view name : {"start", "stop"})
    read_operation(cluster, primitive, name, 0, reading);
  for (const Operation& operation : primitive.definition->operations) {
    if (operation.enabled)
      read_operation(cluster, primitive, operation.name, operation.interval, reading);
  }
  return reading;
}

Readings readings_in(const world::Situation& situation) {
  Run run = world::load_run(situation);
  Readings readings;
  for (const Resource* resource : run.cluster().resources) {
    for_each_primitive(*resource, [&](const Resource& primitive) {
      const std::string id(primitive.configured_id());
      if (!primitive.orphan && !readings.contains(id))
        readings.emplace(id, reading_of(run.cluster(), primitive));
    });
  }
  return readings;
}

// What a failure comes to, as phrases such as "node1 is fenced".
struct Consequences {
  bool operator==(const Consequences&) const = default;

  std::set<std::string> harm;
  std::string own_fate;
};

Consequences consequences_of(const Failure& failure, const Damage& damage) {
  Consequences all{.own_fate = damage.unnoticed ? "the cluster does nothing" : "it stays"};
  const auto add = [&](const std::vector<std::string>& names, std::string_view what) {
    for (const std::string& name : names) all.harm.insert(concat({name, what}));
  };
  add(damage.lost, " is lost");
  add(damage.lost_promoted, " loses its promoted role");
  add(damage.collateral, " is interrupted");
  add(damage.fenced_nodes, " is fenced");
  if (damage.ending != world::Ending::kQuiet) all.harm.insert("the cluster does not come to rest");
  const auto own = std::ranges::find(damage.effects, failure.resource, &Effect::resource);
  if (own != damage.effects.end() && !damage.unnoticed) all.own_fate = "it is " + describe(*own);
  return all;
}

std::vector<Failure> resource_failures(const Baseline& baseline) {
  using enum Failure::Kind;
  return list_failures(baseline.snapshot, {{kResource, kStop, kStart}},
                       std::numeric_limits<std::size_t>::max());
}

std::vector<Consequences> try_each(const Baseline& baseline, const std::vector<Failure>& failures,
                                   const Executor& executor) {
  std::vector<Consequences> all(failures.size());
  sweep_share(baseline, failures, {}, executor, [&](std::size_t place, const Damage& damage) {
    all[place] = consequences_of(failures[place], damage);
  });
  return all;
}

// Its fate, and the harm that `other` lacks.
std::string text_beside(const Consequences& own, const Consequences& other) {
  std::vector<std::string> phrases{own.own_fate};
  std::ranges::set_difference(own.harm, other.harm, std::back_inserter(phrases));
  return list_text(phrases);
}

Finding finding_for(const Failure& failure, const Consequences& was, const Consequences& is) {
  const bool worse = !std::ranges::includes(was.harm, is.harm);
  return {{worse ? Severity::kError : Severity::kWarning,
           worse ? "failure-does-more-harm" : "failure-ends-differently",
           concat({"when ", failure.name, ", ", text_beside(is, was), "; today ",
                   text_beside(was, is)}),
           failure.resource},
          "Set what it should do after a failure, in a way that both releases read alike."};
}

std::vector<Finding> settings_read_differently(const Readings& today, const Readings& anew) {
  std::vector<Finding> found;
  for (const auto& [id, old] : today) {
    const auto same = anew.find(id);
    if (same == anew.end()) continue;
    for (const auto& [setting, was] : old.values) {
      const auto is = same->second.values.find(setting);
      if (is == same->second.values.end() || is->second == was) continue;
      found.push_back(
          {{Severity::kWarning, "setting-read-differently",
            concat({id, ": ", setting, " becomes ", is->second, ", and is ", was, " today"}), id,
            old.line},
           "Set it once, to a valid value, where it belongs."});
    }
  }
  return found;
}

std::vector<Failure> failures_in_both(const Baseline& before, const Baseline& after) {
  std::set<std::string> possible;
  for (Failure& failure : resource_failures(after)) possible.insert(std::move(failure.name));
  std::vector<Failure> failures = resource_failures(before);
  std::erase_if(failures, [&](const Failure& failure) { return !possible.contains(failure.name); });
  return failures;
}

// Returns how many resources are left without any.
std::size_t thin_out(std::vector<Failure>& failures, const std::vector<Finding>& suspects,
                     const Readings& readings) {
  std::set<std::string> rest;
  for (const Failure& failure : failures) rest.insert(failure.resource);
  std::set<std::string> chosen;
  const auto choose = [&](const std::string& id) {
    if (chosen.size() < kMostResourcesFailed) chosen.insert(rest.extract(id));
  };
  for (const Finding& suspect : suspects) choose(suspect.xml_id);
  std::set<std::pair<std::string, std::map<std::string, std::string>>> sorts;
  for (const auto& [id, reading] : readings) {
    if (rest.contains(id) && sorts.emplace(reading.build, reading.values).second) choose(id);
  }
  const std::vector<std::string> others(rest.begin(), rest.end());
  const std::size_t room = std::min(kMostResourcesFailed - chosen.size(), others.size());
  for (std::size_t place = 0; place < room; ++place)
    chosen.insert(others[place * others.size() / room]);
  std::erase_if(failures, [&](const Failure& each) { return !chosen.contains(each.resource); });
  return others.size() - room;
}

std::vector<Finding> differing_ends(const Baseline& before, const Baseline& after,
                                    const std::vector<Failure>& failures,
                                    const Executor& executor) {
  const std::vector<Consequences> was = try_each(before, failures, executor);
  const std::vector<Consequences> is = try_each(after, failures, executor);

  std::vector<Finding> found;
  for (std::size_t place = 0; place < failures.size(); ++place) {
    if (was[place] == is[place]) continue;
    Finding finding = finding_for(failures[place], was[place], is[place]);
    if (found.empty() || found.back().xml_id != finding.xml_id) {
      found.push_back(std::move(finding));
    } else if (finding.severity == Severity::kError && found.back().severity != Severity::kError) {
      found.back() = std::move(finding);
    }
  }
  return found;
}

}  // namespace

Reactions compare_reactions(const Baseline& before, const Baseline& after,
                            const Executor& executor) {
  const Readings today = readings_in(before.situation);
  Reactions reactions{settings_read_differently(today, readings_in(after.situation))};
  std::vector<Failure> failures = failures_in_both(before, after);
  reactions.untried_resources = thin_out(failures, reactions.differences, today);
  std::ranges::move(differing_ends(before, after, failures, executor),
                    std::back_inserter(reactions.differences));
  return reactions;
}

}  // namespace forebeat::analysis
