#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "engine/analysis/diff/overruling.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/world/provisos.h"
#include "service/render/effect_summary.h"
#include "service/render/headlines.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

using Clauses = std::vector<std::string>;

// What happens when it is pushed.
Clauses immediate_clauses(const analysis::Diff& diff) {
  Clauses clauses;
  if (!diff.plan.settles()) clauses.emplace_back("the cluster does not settle");
  if (diff.plan.ending == world::Ending::kStuck) clauses.emplace_back("the cluster is stuck");
  if (!diff.fenced_nodes.empty()) {
    clauses.push_back(clause_about(diff.fenced_nodes, "is fenced", "are fenced"));
  }
  std::vector<analysis::Effect> effects;
  for (const analysis::CausedEffect& caused : diff.effects) {
    if (std::ranges::count(diff.never_started, caused.effect.resource) == 0)
      effects.push_back(caused.effect);
  }
  std::ranges::move(effect_clauses(effects), std::back_inserter(clauses));
  if (!diff.never_started.empty()) {
    clauses.push_back(clause_about(diff.never_started, "does not start", "do not start"));
  }
  return clauses;
}

// "once maintenance ends, db stops; web restarts".
Clauses later_clauses(const analysis::Diff& diff) {
  Clauses all;
  for (const analysis::LaterHarm& harm : diff.later) {
    Clauses clauses;
    if (harm.unsettles) clauses.emplace_back("the cluster does not come to rest");
    if (!harm.fenced_nodes.empty())
      clauses.push_back(clause_about(harm.fenced_nodes, "is fenced", "are fenced"));
    std::vector<analysis::Effect> effects;
    effects.reserve(harm.effects.size());
    for (const analysis::CausedEffect& caused : harm.effects) effects.push_back(caused.effect);
    std::ranges::move(effect_clauses(effects), std::back_inserter(clauses));
    if (!harm.left_down.empty())
      clauses.push_back(clause_about(harm.left_down, "stays down", "stay down"));
    if (clauses.empty()) continue;
    clauses.front() = concat({occasion_of(harm), ", ", clauses.front()});
    std::ranges::move(clauses, std::back_inserter(all));
  }
  return all;
}

// Empty if none is worse.
std::string worse_losses_clause(std::span<const analysis::NodeLossChange> changes) {
  std::vector<std::string> nodes;
  std::vector<std::string> cuts;
  const analysis::NodeLossChange* last = nullptr;
  for (const analysis::NodeLossChange& change : changes) {
    if (!change.worse()) continue;
    nodes.push_back(change.node);
    if (!change.now_split.empty()) cuts.push_back(change.node);
    last = &change;
  }
  if (nodes.size() <= 1) return last != nullptr ? describe(*last) : "";
  if (cuts.empty()) return concat({"losing any one of ", few_names(nodes), " now does more harm"});
  return concat({"cutting off ", cuts.size() > 1 ? "any one of " : "", few_names(cuts),
                 " now causes a split brain"});
}

std::string loss_text(const analysis::NodeLossChange& change) {
  Clauses parts;
  if (!change.now_lost.empty()) parts.push_back("now costs " + few_names(change.now_lost));
  if (!change.now_safe.empty()) parts.push_back("no longer costs " + few_names(change.now_safe));
  if (parts.empty() && change.is_fatal == change.was_fatal) return "";
  if (parts.empty()) {
    parts.push_back(
        concat({change.is_fatal ? "now" : "no longer", " leaves the cluster stuck or looping"}));
  }
  return concat({"losing ", change.node, " ", parts.front(),
                 parts.size() > 1 ? ", but " + parts.back() : ""});
}

std::size_t count_new(const analysis::Diff& diff, Severity severity) {
  return std::ranges::count(diff.new_findings, severity, &analysis::Finding::severity);
}

Clauses unsafe_clauses(const analysis::Diff& diff) {
  Clauses clauses;
  if (const auto masks =
          std::ranges::count_if(diff.changes, &analysis::ConfigurationChange::writes_mask)) {
    clauses.push_back(
        concat({"it overwrites ", masks == 1 ? "a password" : count_text(masks, "password"),
                " with a mask"}));
  }
  if (diff.disables_fencing) clauses.emplace_back("fencing is switched off");
  if (std::string clause = worse_losses_clause(diff.resilience.changes); !clause.empty())
    clauses.push_back(std::move(clause));
  const std::size_t overruled =
      std::ranges::count(diff.new_findings, analysis::kOverrulesAgent, &analysis::Finding::code);
  if (overruled > 0)
    clauses.emplace_back("it lets a replica be promoted that its agent holds back");
  const auto hazard = std::ranges::find_if(diff.new_findings, [](const analysis::Finding& each) {
    return each.severity != Severity::kError && analysis::is_hazard(each);
  });
  if (hazard != diff.new_findings.end()) clauses.push_back(hazard->message);
  if (const std::size_t errors = count_new(diff, Severity::kError) - overruled) {
    clauses.push_back("it brings " + count_text(errors, "new error"));
  }
  for (const analysis::LaterHarm& harm : diff.later) {
    if (harm.losses.empty()) continue;
    clauses.push_back(concat({occasion_of(harm), ", ", worse_losses_clause(harm.losses)}));
  }
  return clauses;
}

// What does not decide the exit code.
std::string remarks_on(const analysis::Diff& diff) {
  std::string remarks;
  std::vector<std::string> doomed;
  for (const analysis::Effect& effect : diff.pending) {
    if (effect.interrupts_service()) doomed.push_back(effect.resource);
  }
  if (!doomed.empty()) {
    remarks =
        concat({" The push also sets off pending work, which interrupts ", few_names(doomed), "."});
  }
  std::vector<std::string> safer;
  for (const analysis::NodeLossChange& change : diff.resilience.changes) {
    if (change.was_fatal && !change.is_fatal) safer.push_back(change.node);
  }
  if (const std::size_t risks = count_new(diff, Severity::kWarning); risks > 0 && !diff.unsafe()) {
    remarks += concat({" It brings ", count_text(risks, "new risk"), "."});
  }
  if (!safer.empty() && !diff.unsafe()) {
    remarks += concat({" The loss of ", safer.size() > 1 ? "any one of " : "", few_names(safer),
                       " is no longer fatal."});
  }
  return remarks + untried_remarks(diff.resilience, diff.later_is_partial);
}

}  // namespace

std::string describe(const analysis::NodeLossChange& change) {
  std::string loss = loss_text(change);
  if (change.now_split.empty()) return loss;
  return concat({"cutting off ", change.node, " now causes a split brain, with ",
                 few_names(change.now_split), " active on both sides", loss.empty() ? "" : "; ",
                 loss});
}

std::string occasion_of(const analysis::LaterHarm& harm) {
  const analysis::Course& course = harm.course;
  if (!course.resumes_service()) return "at a recheck in " + wait_text(harm.seconds);
  Clauses events;
  if (!course.returning_nodes.empty())
    events.push_back(clause_about(course.returning_nodes, "is back", "are back"));
  if (course.ends_maintenance) events.emplace_back("maintenance ends");
  return (course.rechecks.empty() ? "once " : "at a recheck after ") + list_text(events);
}

std::string untried_remarks(const analysis::Resilience& resilience, bool later_is_partial) {
  std::string remarks;
  if (const std::size_t left_out = resilience.uncompared_nodes) {
    remarks = concat(
        {" The loss of ", count_text(left_out, "remote or guest node"), " is not compared."});
  }
  if (later_is_partial) remarks += " There are too many dates ahead to try them all.";
  return remarks;
}

std::string headline_of(const analysis::Diff& diff) {
  Clauses immediate = immediate_clauses(diff);
  const Clauses unsafe = unsafe_clauses(diff);
  if (diff.changes.empty() && !diff.disruptive() && unsafe.empty())
    return "The configurations are the same.";
  std::string line;
  if (diff.disruptive()) {
    Clauses harm = diff.disrupts_at_once ? std::exchange(immediate, {}) : Clauses();
    std::ranges::move(later_clauses(diff), std::back_inserter(harm));
    if (harm.empty()) harm.emplace_back("the cluster is disturbed between the commands");
    line = concat({"Disruptive: ", sentence_of(harm),
                   unsafe.empty() ? "" : " Unsafe: " + sentence_of(unsafe),
                   immediate.empty() ? "" : " At once, " + sentence_of(immediate)});
  } else if (!unsafe.empty()) {
    line = concat({"Unsafe: ", sentence_of(unsafe),
                   immediate.empty() ? "" : " At once, " + sentence_of(immediate)});
  } else if (!immediate.empty()) {
    const bool interrupts = std::ranges::any_of(
        diff.effects, [](const auto& each) { return each.effect.interrupts_service(); });
    line = concat({interrupts ? "Only what pending work interrupts anyway is disturbed: "
                              : "Nothing that runs is disturbed: ",
                   sentence_of(immediate)});
  } else {
    line = concat(
        {"Nothing that runs is disturbed by the ", count_text(diff.changes.size(), "change"), "."});
  }
  line += remarks_on(diff);
  const bool passes = !diff.disruptive() && unsafe.empty();
  return passes ? line + world::provisos_text(diff.plan.end.assumptions) : line;
}

}  // namespace forebeat::service
