#include "engine/analysis/check/runner.h"

#include <algorithm>

#include "engine/shells/configuration.h"

namespace forebeat::analysis {
namespace {

// A CIB made ready for its checks.
struct Prepared {
  Cluster cluster;
  world::Situation
      pushed;  // Once the proposal has settled. Without one, the same as the cluster's.
  std::vector<Effect> lost_by_push;
};

// Has one of the two. A CIB that is refused fails its own checks, and no others.
struct Opened {
  std::optional<Prepared> prepared;
  std::optional<Refusal> refusal;
};

struct Job {
  std::size_t cib = 0;
  const Opened* opened = nullptr;
  const Check* check = nullptr;  // Null if the CIB is unreadable.
  Mention node;
  bool first = false;
};

scenario::Scenario pushing(const Cib& proposed, const Cluster& cluster) {
  return {scenario::Step{
      .proposal = shells::with_notes_of_cold_start(
          shells::lay_over(proposed, cluster.situation.cib), cluster.cib, cluster.situation.cib)}};
}

// What the proposal itself removes, disables or keeps unpromoted is not lost.
std::vector<Effect> services_lost_in(const world::Plan& push) {
  const Snapshot after = snapshot_of(push.end);
  std::vector<Effect> effects = effects_of(push);
  std::erase_if(effects, [&](const Effect& effect) {
    if (effect.fence_device || !(effect.lost || effect.lost_promoted)) return true;
    const auto now = std::ranges::find(after.resources, effect.resource, &Snapshot::Resource::id);
    return now == after.resources.end() || now->orphan || now->disabled ||
           (!effect.lost && (now->kept_unpromoted || !now->promotable));
  });
  return effects;
}

Prepared prepare(const SuiteRun& run, std::size_t index) {
  const Cluster cluster = run.open(index);
  if (run.proposed == nullptr) return {cluster, cluster.situation};
  const world::Plan push = world::settle(cluster.situation, pushing(*run.proposed, cluster));
  return {cluster, push.end, services_lost_in(push)};
}

void add_jobs(const SuiteRun& run, std::size_t cib, const Opened& opened, std::vector<Job>& jobs) {
  if (!opened.prepared) return jobs.push_back({cib, &opened});
  const std::size_t first = jobs.size();
  const std::vector<std::string> all_nodes = each_node(*opened.prepared->pushed.status);
  for (const Check& check : run.checks) {
    if (jobs.size() > run.most_scenarios) break;
    for (const Mention& node : check.nodes) jobs.push_back({cib, &opened, &check, node});
    if (!check.nodes.empty()) continue;
    if (!check.for_each_node || all_nodes.empty()) {
      jobs.push_back({cib, &opened, &check});
      continue;
    }
    for (const std::string& node : all_nodes) {
      jobs.push_back({cib, &opened, &check, {node, check.line}});
    }
  }
  if (first < jobs.size()) jobs[first].first = true;
}

void judge_check(const SuiteRun& run, const Job& job, const Check& check, CheckResult& result) {
  const Prepared& prepared = *job.opened->prepared;
  if (check.for_each_node) {
    if (job.node.text.empty()) {
      refuse_input("no-nodes", {.line = check.line}, "no node is online to repeat the check for");
    }
    Roster(snapshot_of(*prepared.pushed.status)).node(job.node);
  }
  const bool of_the_push = run.proposed != nullptr && check.when.empty();
  Background background{run.proposed != nullptr ? *run.proposed : prepared.cluster.cib, run.waivers,
                        &prepared.cluster.situation};
  if (!of_the_push) background.lost_by_push = prepared.lost_by_push;
  ScenarioJudgement judged = judge_scenario(
      of_the_push ? prepared.cluster.situation : prepared.pushed,
      of_the_push ? pushing(*run.proposed, prepared.cluster) : check.when, background, check.expect,
      /*explain=*/true);
  result.judgements = std::move(judged.judgements);
  result.assumptions = std::move(judged.assumptions);
  result.diagnostics.insert(result.diagnostics.end(), judged.diagnostics.begin(),
                            judged.diagnostics.end());
}

CheckResult run_job(const SuiteRun& run, const Job& job) {
  CheckResult result{.cib = job.cib, .node = job.node.text};
  std::optional<Refusal> refusal = job.opened->refusal;
  if (job.check != nullptr) {
    const Check check = job.node.text.empty() ? *job.check : for_node(*job.check, job.node.text);
    result.name = check.name;
    result.line = check.line;
    if (job.first) result.diagnostics = job.opened->prepared->cluster.cib.diagnostics;
    refusal = refusal_of([&] { judge_check(run, job, check, result); });
  }
  if (refusal) {
    if (refusal->is_interruption()) throw Refusal(*refusal);
    result.judgements.clear();
    result.error = refusal->diagnostic();
  }
  return result;
}

void check_count(std::size_t scenarios, std::size_t limit) {
  if (scenarios <= limit) return;
  refuse_over_limit(
      "too-many-scenarios", {},
      concat({"the suite has more than the limit of ", std::to_string(limit), " scenarios"}));
}

}  // namespace

bool CheckResult::passed() const {
  return !error && std::ranges::all_of(judgements, &Judgement::holds);
}

std::vector<std::string> each_node(const ClusterStatus& status) {
  std::vector<std::string> names;
  for (const NodeStatus& node : status.nodes) {
    if (node.online && !node.unclean && !node.is_launched()) names.emplace_back(node.name);
  }
  return names;
}

void run_suite(const SuiteRun& run, const std::function<void(CheckResult&)>& deliver) {
  check_count(run.cibs * run.checks.size(), run.most_scenarios);
  std::size_t scenarios = 0;
  for (std::size_t first = 0; first < run.cibs; first += run.cibs_at_once) {
    std::vector<Opened> batch(std::min(run.cibs_at_once, run.cibs - first));
    run.executor(batch.size(), [&](std::size_t index) {
      batch[index].refusal =
          refusal_of([&] { batch[index].prepared = prepare(run, first + index); });
    });

    std::vector<Job> jobs;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      add_jobs(run, first + index, batch[index], jobs);
    }
    check_count(scenarios + jobs.size(), run.most_scenarios);
    std::vector<Job> own;
    for (const Job& job : jobs) {
      if (run.share.has(scenarios++)) own.push_back(job);
    }
    run_in_order<CheckResult>(
        run.executor, own.size(), [&](std::size_t index) { return run_job(run, own[index]); },
        [&](std::size_t, CheckResult& result) { deliver(result); });
  }
}

}  // namespace forebeat::analysis
