#include "engine/analysis/fix/fix.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "engine/analysis/fix/candidates.h"
#include "engine/analysis/fix/mender.h"
#include "engine/analysis/sweep/sweep.h"
#include "engine/analysis/validate/hazards.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/scenario/management.h"

namespace forebeat::analysis {
namespace {

using Goals = std::vector<Goal>;

bool goes_by(const Snapshot::Resource& resource, std::string_view name) {
  return resource.id == name || std::ranges::count(resource.holders, name) > 0;
}

void require_known(const Snapshot& cluster, std::string_view name) {
  std::vector<std::string_view> known;
  for (const Snapshot::Resource& resource : cluster.resources) {
    if (resource.orphan) continue;
    if (goes_by(resource, name)) return;
    known.push_back(resource.id);
    known.insert(known.end(), resource.holders.begin(), resource.holders.end());
  }
  refuse_unknown("resource", name, known);
}

// To run and to be promoted are two goals, since the one may be within reach without the other.
Goals goals_at_rest(const Snapshot& cluster, std::string_view name) {
  Goals goals;
  for (const Snapshot::Resource& resource : cluster.resources) {
    if (resource.orphan || (!name.empty() && !goes_by(resource, name))) continue;
    if (!resource.works()) goals.push_back({{resource.id, Role::kStarted}});
    if (resource.promotable && !resource.works_promoted()) {
      goals.push_back({{resource.id, Role::kPromoted}});
    }
  }
  return goals;
}

Goals cloned_parts_of(const Snapshot& cluster, std::string_view name) {
  Goals goals;
  for (const Snapshot::Resource& resource : cluster.resources) {
    if (!resource.orphan && resource.is_cloned() && goes_by(resource, name))
      goals.push_back({{resource.id, Role::kStarted}});
  }
  return goals;
}

// One way to go, and what it leaves.
struct Choice {
  const Attempt* attempt = nullptr;
  Goals unmet;
  std::vector<std::string> survives;
  std::vector<Problem> flaws;  // What fails the sweep without being about a resource.
};

std::vector<std::string> names_of(const Goals& goals, bool of_ordeals) {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const Goal& goal : goals) {
    const std::string& name = of_ordeals ? goal.ordeal->name : goal.absence.resource;
    if (seen.insert(name).second) names.push_back(name);
  }
  return names;
}

Problem second_copies(std::span<const std::string> resources) {
  return {.cause = "There are two copies of " + list_text(resources),
          .advice = "Stop all but one by hand, then refresh it."};
}

class Fixer {
 public:
  Fixer(const world::Plan& rest, const Executor& executor) : mender_(rest), executor_(executor) {}

  FixReport run(std::string_view resource) && {
    const Snapshot cluster = snapshot_of(mender_.untouched().plan->end);
    if (!resource.empty()) require_known(cluster, resource);
    down_ = goals_at_rest(cluster, resource);
    Attempts attempts = mender_.mend(mender_.untouched(), down_, Measure::Kind::kPerson);
    if (down_.empty() && !resource.empty()) {
      down_ = cloned_parts_of(cluster, resource);
      attempts = {&mender_.regain_instances(down_)};
      lacks_instances_ = !down_.empty();
    }
    std::vector<Choice> choices;
    for (const Attempt* each : attempts) {
      choices.push_back({each, unmet_by(*each, down_)});
    }
    narrow(choices);
    const bool all_up = choices.front().unmet.empty();
    if (all_up && resource.empty()) choices = harden(choices);
    if (!resource.empty() && (down_.empty() || lacks_instances_))
      note_second_copies(cluster, resource, choices.front());
    return report(choices, resource, all_up);
  }

 private:
  void note_second_copies(const Snapshot& cluster, std::string_view name, Choice& choice) {
    std::vector<std::string> twice = baseline_after(*choice.attempt->plan).readiness.active_twice;
    std::erase_if(twice, [&](const std::string& id) {
      return std::ranges::none_of(cluster.resources, [&](const Snapshot::Resource& each) {
        return each.id == id && goes_by(each, name);
      });
    });
    if (!twice.empty()) choice.flaws.push_back(second_copies(twice));
  }

  Goals unmet_by(const Attempt& attempt, Goals goals) {
    std::erase_if(goals, [&](const Goal& goal) { return mender_.reaches(attempt, goal); });
    return goals;
  }

  bool cuts(const Choice& choice) const {
    return std::ranges::any_of(choice.attempt->measures, [&](std::size_t number) {
      return mender_.measure(number).kind == Measure::Kind::kCut;
    });
  }

  // Keeps those that are as small as the best of their sort, with or without a person's help.
  void narrow(std::vector<Choice>& choices) const {
    // Removing a tie between resources is an answer only where there is no other.
    const auto is_plain = [&](const Choice& each) {
      return !cuts(each) && each.attempt->by_person == 0;
    };
    if (std::ranges::any_of(choices, is_plain)) {
      std::erase_if(choices, [&](const Choice& each) { return cuts(each); });
    }
    // Where something is down, the sweep is no reason to overrule the design.
    const auto key = [&](const Choice& each) {
      return std::tuple(each.attempt->by_person > 0, each.attempt->redesigns && !down_.empty(),
                        each.unmet.size(), each.attempt->redesigns, each.attempt->measures.size(),
                        each.attempt->disruption);
    };
    std::ranges::stable_sort(choices, {}, key);
    std::vector<Choice> kept;
    for (Choice& each : choices) {
      const bool is_larger =
          !kept.empty() && (kept.back().attempt->by_person > 0) == (each.attempt->by_person > 0) &&
          (each.unmet.size() > kept.back().unmet.size() ||
           each.attempt->measures.size() > kept.back().attempt->measures.size());
      const bool is_known = std::ranges::count(kept, each.attempt, &Choice::attempt) > 0;
      if (!is_larger && !is_known && kept.size() < kMostFixes) kept.push_back(std::move(each));
    }
    choices = std::move(kept);
  }

  // What the sweep holds against the cluster as the attempt leaves it.
  Choice swept(const Attempt& attempt);

  std::vector<Choice> harden(const std::vector<Choice>& mended) {
    std::vector<Choice> choices;
    for (const Choice& each : mended) {
      const Choice exposed = swept(*each.attempt);
      if (down_.empty()) exposed_ = exposed.unmet;
      Goals goals = down_;
      goals.insert(goals.end(), exposed.unmet.begin(), exposed.unmet.end());
      // What brings services up is not tied to a redesign or a person that only the sweep needs.
      Attempts attempts = mender_.mend(
          *each.attempt, goals, down_.empty() ? Measure::Kind::kPerson : Measure::Kind::kSetting);
      if (mended.size() > 1) attempts.resize(1);
      const std::size_t known = choices.size();
      for (const Attempt* hardened : attempts) {
        if (hardened == each.attempt) continue;
        Choice choice = swept(*hardened);
        const auto was_there = [&](const Goal& goal) {
          return std::ranges::count(goals, goal) > 0;
        };
        if (!std::ranges::all_of(choice.unmet, was_there)) continue;
        choice.survives = names_of(exposed.unmet, /*of_ordeals=*/true);
        for (const Goal& goal : choice.unmet) std::erase(choice.survives, goal.ordeal->name);
        choices.push_back(std::move(choice));
      }
      if (choices.size() == known) choices.push_back(exposed);
    }
    narrow(choices);
    return choices;
  }

  Fix fix_of(const Choice& choice) const {
    Fix fix{.plan = choice.attempt->plan,
            .effects = effects_of(*choice.attempt->plan),
            .disruption = choice.attempt->disruption,
            .survives = choice.survives};
    std::erase_if(fix.effects, [](const Effect& effect) { return !effect.changed(); });
    for (const std::size_t number : choice.attempt->measures) {
      fix.measures.push_back(mender_.measure(number));
    }
    // The cluster would otherwise act on what is only half mended, or fence a node that is down.
    std::ranges::stable_partition(fix.measures, [](const Measure& each) {
      return !scenario::resumes_management(each.changes.front());
    });
    return fix;
  }

  Problem problem_of(const Attempt& attempt, const Goal& goal) {
    Explanation why = mender_.explain(attempt, goal);
    std::string advice = mender_.pitfall(attempt, goal);
    // A failure that the ordeal brings has not happened, and is nobody's to look into.
    std::vector<Reason> real = why.reasons;
    if (goal.ordeal != nullptr)
      std::erase_if(real, [](const Reason& each) { return each.code == "failure"; });
    const std::string usual = advice_for(real, mender_.lore());
    advice += concat({advice.empty() || usual.empty() ? "" : " ", usual});
    return {.resource = goal.absence.resource,
            .failure = goal.ordeal != nullptr ? goal.ordeal->name : "",
            .cause = std::move(why.summary),
            .advice = std::move(advice),
            .reasons = std::move(why.reasons)};
  }

  void list_unmended(const Choice& choice, FixReport& report) {
    report.unmended = choice.flaws;
    report.unmended_count = choice.flaws.size();
    const Goal* previous = nullptr;
    for (const Goal& goal : choice.unmet) {
      const bool repeats = previous != nullptr && previous->ordeal == goal.ordeal &&
                           previous->absence.resource == goal.absence.resource;
      previous = &goal;
      if (repeats || ++report.unmended_count > kMostProblemsListed) continue;
      report.unmended.push_back(problem_of(*choice.attempt, goal));
    }
  }

  std::string trouble_text() const {
    if (down_.empty() && !world::unproven_recoveries(*mender_.untouched().plan).empty())
      return "The cluster has yet to recover";
    if (down_.empty()) {
      return exposed_.empty()
                 ? "Nothing is down, but the sweep fails"
                 : concat({"Nothing is down, but ", few_names(names_of(exposed_, false)),
                           " would not survive the loss of a node"});
    }
    const std::vector<std::string> names = names_of(down_, /*of_ordeals=*/false);
    return concat({clause_about(names, "is", "are"),
                   lacks_instances_ ? " up, but short of instances" : " down"});
  }

  std::string summary_of(const FixReport& report, std::string_view resource) const {
    if (report.fixes.empty() && report.mended) {
      return resource.empty() ? "There is nothing to mend: everything runs, and survives the loss "
                                "of any one node"
                              : concat({"There is nothing to mend: ", resource, " is up"});
    }
    if (!resource.empty() && down_.empty()) return concat({resource, " is up, but active twice"});
    if (report.fixes.empty()) return trouble_text() + ". No safe edit mends that";
    const Fix& first = report.fixes.front();
    if (first.needs_person()) return trouble_text() + ". Mending that needs a person";
    const std::size_t edits = first.measures.size();
    return concat({trouble_text(), ". ", count_text(edits, "edit"),
                   edits == 1 ? " mends " : " mend ", report.mended ? "that" : "only part of that",
                   report.mended && !report.unmended.empty() ? ", but the sweep still fails" : ""});
  }

  FixReport report(const std::vector<Choice>& choices, std::string_view resource, bool all_up) {
    const Choice& best = choices.front();
    FixReport report;
    for (const Choice& choice : choices) {
      if (!choice.attempt->measures.empty()) report.fixes.push_back(fix_of(choice));
    }
    list_unmended(best, report);
    report.mended =
        all_up && best.attempt->by_person == 0 && (!down_.empty() || report.unmended.empty());
    report.incomplete = mender_.exhausted() && !report.unmended.empty();
    const Goals& wrong = down_.empty() ? exposed_ : down_;
    if (!wrong.empty() && !report.fixes.empty()) {
      const Problem first = problem_of(mender_.untouched(), wrong.front());
      report.cause =
          first.failure.empty() ? first.cause : concat({"If ", first.failure, ", ", first.cause});
    }
    report.summary = world::with_provisos(summary_of(report, resource), *mender_.untouched().plan);
    return report;
  }

  Mender mender_;
  const Executor& executor_;
  Goals down_;
  bool lacks_instances_ = false;                        // That is all that `down_` is about.
  Goals exposed_;                                       // Only if nothing is down.
  std::map<std::string, Ordeal, std::less<>> ordeals_;  // By name.
};

// What fails the sweep whichever node is lost.
std::vector<Problem> flaws_of(const Readiness& readiness) {
  std::vector<Problem> flaws;
  if (!readiness.fencing_enabled) {
    flaws.push_back({.cause = "Fencing is disabled, so no failover can be trusted",
                     .advice = "Configure a fence device, test it, and enable fencing."});
  }
  if (!readiness.has_quorum) {
    flaws.push_back({.cause = "The cluster has no quorum", .advice = "Bring enough nodes back."});
  }
  if (readiness.ending != world::Ending::kQuiet) {
    flaws.push_back({.cause = "The cluster is not quiet: " + readiness.ending_reason});
  }
  if (!readiness.active_twice.empty()) flaws.push_back(second_copies(readiness.active_twice));
  if (!readiness.about_to_stop.empty()) {
    flaws.push_back({.cause = "The next recheck takes down " + list_text(readiness.about_to_stop),
                     .advice = "Ask `forebeat fix` again with a `--wait` for that recheck."});
  }
  for (std::string& clause : readiness.unproven.clauses()) {
    flaws.push_back({.cause = std::move(clause),
                     .advice = "If a new CIB still shows that, find out why it keeps failing."});
  }
  if (!readiness.serves_anything) flaws.push_back({.cause = "The cluster runs no service"});
  return flaws;
}

Choice Fixer::swept(const Attempt& attempt) {
  const Baseline baseline = baseline_after(*attempt.plan);
  const std::vector<Failure> failures =
      list_failures(baseline.snapshot, {{Failure::Kind::kNode, Failure::Kind::kPartition}},
                    2 * baseline.snapshot.nodes.size());
  const SweepVerdict verdict =
      sweep(baseline, failures, executor_, [](std::size_t, const Damage&) {});
  Choice choice{.attempt = &attempt, .flaws = flaws_of(verdict.readiness)};
  for (const Finding& hazard : hazards_of(mender_.untouched().plan->end, attempt.plan->end)) {
    choice.flaws.push_back({.cause = "A failover may not work: " + hazard.message,
                            .advice = "`forebeat validate` says what to do."});
  }
  for (const Snapshot::Node& node : baseline.snapshot.nodes) {
    if (node.online || node.kind != NodeStatus::Kind::kCluster || verdict.fatal.empty()) continue;
    choice.flaws.push_back({.cause = node.name + " is offline, so it can take nothing over",
                            .advice = "Bring it back up."});
  }
  for (const auto& [failure, damage] : verdict.fatal) {
    // A partition fails the sweep only by a split brain, which no edit of a resource prevents.
    if (failure.kind != Failure::Kind::kNode) {
      if (damage.split_brain.empty() || !verdict.readiness.fencing_enabled) continue;
      choice.flaws.push_back({.failure = failure.name,
                              .cause = "both sides can run " + list_text(damage.split_brain),
                              .advice = "`forebeat validate` says what fencing or quorum lacks."});
      continue;
    }
    const Ordeal* ordeal =
        &ordeals_.try_emplace(failure.name, Ordeal{failure.name, failure.step}).first->second;
    for (const std::string& id : damage.lost)
      choice.unmet.push_back({{id, Role::kStarted}, ordeal});
    for (const std::string& id : damage.lost_promoted) {
      choice.unmet.push_back({{id, Role::kPromoted}, ordeal});
    }
    if (!damage.costs_a_service()) {
      choice.flaws.push_back({.failure = failure.name,
                              .cause = damage.ending_reason,
                              .advice = "`forebeat plan` shows what is left undone."});
    }
  }
  return choice;
}
}  // namespace

FixReport find_fixes(const world::Plan& rest, std::string_view resource, const Executor& executor) {
  return Fixer(rest, executor).run(resource);
}

}  // namespace forebeat::analysis
