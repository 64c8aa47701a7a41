#include "engine/analysis/check/runner.h"

#include <algorithm>

namespace forebeat::analysis {
namespace {

// A CIB made ready for its checks.
struct Prepared {
  Cluster cluster;
  world::Situation
      pushed;  // Once the proposal has settled. Without one, the same as the cluster's.
};

struct Job {
  std::size_t cib = 0;
  const absl::StatusOr<Prepared>* prepared = nullptr;
  const Check* check = nullptr;  // Null if the CIB is unreadable.
  Mention node;
  bool first = false;
};

bool ends_the_run(const absl::Status& status) {
  return absl::IsDeadlineExceeded(status) || absl::IsCancelled(status);
}

scenario::Scenario pushing(const Cib& proposed) {
  return {scenario::Step{.proposal = proposed.document}};
}

absl::StatusOr<Prepared> prepare(const SuiteRun& run, std::size_t index) {
  absl::StatusOr<Cluster> cluster = run.open(index);
  if (!cluster.ok()) return cluster.status();
  if (run.proposed == nullptr) return Prepared{*cluster, cluster->situation};
  absl::StatusOr<world::Plan> push = world::settle(cluster->situation, pushing(*run.proposed));
  if (!push.ok()) return push.status();
  return Prepared{*cluster, std::move(push->end)};
}

void add_jobs(const SuiteRun& run, std::size_t cib, const absl::StatusOr<Prepared>& prepared,
              std::vector<Job>& jobs) {
  if (!prepared.ok()) return jobs.push_back({cib, &prepared});
  const std::size_t first = jobs.size();
  const std::vector<std::string> all_nodes = each_node(*prepared->pushed.status);
  for (const Check& check : run.checks) {
    if (jobs.size() > run.most_scenarios) break;
    for (const Mention& node : check.nodes) jobs.push_back({cib, &prepared, &check, node});
    if (!check.nodes.empty()) continue;
    if (!check.for_each_node || all_nodes.empty()) {
      jobs.push_back({cib, &prepared, &check});
      continue;
    }
    for (const std::string& node : all_nodes) {
      jobs.push_back({cib, &prepared, &check, {node, check.line}});
    }
  }
  if (first < jobs.size()) jobs[first].first = true;
}

void judge_check(const SuiteRun& run, const Job& job, const Check& check, CheckResult& result) {
  const Prepared& prepared = **job.prepared;
  if (check.for_each_node) {
    if (job.node.text.empty()) {
      refuse_input("no-nodes", {.line = check.line}, "no node is online to repeat the check for");
    }
    Roster(snapshot_of(*prepared.pushed.status)).node(job.node);
  }
  const bool of_the_push = run.proposed != nullptr && check.when.empty();
  Replay replay(of_the_push ? prepared.cluster.situation : prepared.pushed,
                of_the_push ? pushing(*run.proposed) : check.when);
  Judge judge(replay, run.proposed != nullptr ? *run.proposed : prepared.cluster.cib);
  for (const Expectation& each : check.expect) result.judgements.push_back(judge.judge(each));
  result.assumptions = replay.plan().end.assumptions;
  const std::vector<Diagnostic>& drawn = replay.plan().diagnostics;
  result.diagnostics.insert(result.diagnostics.end(), drawn.begin(), drawn.end());
}

absl::StatusOr<CheckResult> run_job(const SuiteRun& run, const Job& job) {
  CheckResult result{.cib = job.cib, .node = job.node.text};
  absl::Status status = job.prepared->status();
  if (job.check != nullptr) {
    const Check check = job.node.text.empty() ? *job.check : for_node(*job.check, job.node.text);
    result.name = check.name;
    result.line = check.line;
    if (job.first) result.diagnostics = (*job.prepared)->cluster.cib.diagnostics;
    status = catch_refusal([&] {
               judge_check(run, job, check, result);
               return true;
             }).status();
  }
  if (ends_the_run(status)) return status;
  if (!status.ok()) {
    result.judgements.clear();
    result.error = diagnostic_of(status);
  }
  return result;
}

absl::Status too_many_scenarios(std::size_t limit) {
  return to_status(Refusal(Refusal::Kind::kOverLimit,
                           {.code = "too-many-scenarios",
                            .message = concat({"the suite has more than the limit of ",
                                               std::to_string(limit), " scenarios"})}));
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

absl::Status run_suite(const SuiteRun& run, const std::function<void(CheckResult&)>& deliver) {
  if (run.cibs * run.checks.size() > run.most_scenarios) {
    return too_many_scenarios(run.most_scenarios);
  }
  std::size_t scenarios = 0;
  for (std::size_t first = 0; first < run.cibs; first += run.cibs_at_once) {
    std::vector<absl::StatusOr<Prepared>> batch(std::min(run.cibs_at_once, run.cibs - first));
    run.executor(batch.size(),
                 [&](std::size_t index) { batch[index] = prepare(run, first + index); });

    std::vector<Job> jobs;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      add_jobs(run, first + index, batch[index], jobs);
    }
    scenarios += jobs.size();
    if (scenarios > run.most_scenarios) return too_many_scenarios(run.most_scenarios);
    absl::Status status = run_in_order<CheckResult>(
        run.executor, jobs.size(), [&](std::size_t index) { return run_job(run, jobs[index]); },
        [&](std::size_t, CheckResult& result) { deliver(result); });
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace forebeat::analysis
