#include "clients/cli/analyses.h"

#include <filesystem>

#include "clients/cli/cib_operand.h"
#include "clients/cli/cluster_flags.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/progress.h"
#include "clients/cli/scenario_flags.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/frame/json.h"
#include "service/frame/utf8.h"
#include "service/methods/scenarios.h"
#include "service/render/analysis_text.h"
#include "service/render/explain_text.h"
#include "service/render/fix_text.h"
#include "service/render/runbook_text.h"
#include "service/render/validate_text.h"

namespace forebeat::cli {
namespace {

template <typename Request>
Request request_for(const Invocation& invocation) {
  Request request;
  if constexpr (requires { request.scenario(); }) {
    service::to_proto(scenario_of(invocation), *request.mutable_scenario());
  }
  if constexpr (requires { request.commands(); })
    request.set_commands(invocation.value("commands"));
  if constexpr (requires { request.ignore(); }) {
    for (const std::string& each : invocation.values("ignore"))
      request.add_ignore(service::as_utf8(each));
  }
  describe_cluster(invocation, request);
  set_cib(invocation, invocation.operands.front(), request);
  return request;
}

template <typename Response>
void print_answer(const Invocation& invocation, const Response& response) {
  const bool as_json = invocation.value("format") == "json";
  print(as_json ? service::to_json(response, /*indented=*/true)
                : service::text_of(response, style_for(invocation)));
}

template <typename Response>
Response ask(const Connection& connection, std::string_view method, const service::Message& request,
             std::string activity) {
  const Progress progress(std::move(activity));
  return connection.ask<Response>(method, request);
}

class RoundCounter : public service::Observer {
 public:
  void stage_took(std::string_view /*stage*/, std::chrono::nanoseconds /*time*/) override {}
  void graph_built(std::size_t /*actions*/) override {
    progress_.show(concat({"planning: ", count_text(++rounds_, "round"), " done"}));
  }

 private:
  Progress progress_{"planning"};
  std::size_t rounds_ = 0;
};

v1::PlanResponse ask_for_plan(const Connection& connection, const v1::PlanRequest& request) {
  RoundCounter counter;
  return connection.ask<v1::PlanResponse>("Plan", request, {}, &counter);
}

void print_plan(const Invocation& invocation, const v1::PlanResponse& plan) {
  if (invocation.value("format") == "markdown") return print(service::markdown_of(plan));
  print_answer(invocation, plan);
}

// Takes the CIBs out of the answer, since they hold passwords.
void save_rounds(const std::string& folder, v1::PlanResponse& plan) {
  make_folder(folder);
  const auto path_of = [&](int round) {
    return concat({folder, "/round-", std::to_string(round), ".xml"});
  };
  int number = 0;
  for (v1::Round& round : *plan.mutable_rounds()) {
    save(path_of(++number), round.input_cib(), /*holds_secrets=*/true);
    round.clear_input_cib();
  }
  if (const std::string stale = path_of(number + 1); std::filesystem::exists(stale)) {
    complain(concat({"forebeat plan: ", stale, " and any after it are from an earlier plan"}));
  }
}

}  // namespace

int run_plan(const Invocation& invocation) {
  const Connection connection(invocation);
  auto request = request_for<v1::PlanRequest>(invocation);
  request.set_show_graphs(invocation.has("graphs"));
  request.set_show_round_cibs(invocation.has("save-rounds"));
  request.set_show_resulting_cib(invocation.has("save-cib"));
  request.set_rolling(invocation.has("rolling"));
  v1::PlanResponse plan = ask_for_plan(connection, request);
  if (request.show_round_cibs()) save_rounds(invocation.value("save-rounds"), plan);
  if (request.show_resulting_cib()) {
    save(invocation.value("save-cib"), plan.resulting_cib(), /*holds_secrets=*/true);
    plan.clear_resulting_cib();
  }
  if (invocation.value("save-cib") != "-") print_plan(invocation, plan);
  if (plan.has_runbook() && !plan.runbook().keeps_services_up()) return kAnswerIsNo;
  const auto is_quiet = [](const auto& outcome) { return outcome.ending() == v1::ENDING_QUIET; };
  const bool quiet = is_quiet(plan) && std::ranges::all_of(plan.race_outcomes(), is_quiet);
  return quiet && plan.split_brain().empty() ? kFine : kAnswerIsNo;
}

int run_explain(const Invocation& invocation) {
  const Connection connection(invocation);
  auto request = request_for<v1::ExplainRequest>(invocation);
  if (invocation.operands.size() > 1)
    request.set_resource(service::as_utf8(invocation.operands[1]));
  request.set_node(service::as_utf8(invocation.value("node")));
  request.set_round(invocation.number("round"));
  print_answer(invocation, ask<v1::ExplainResponse>(connection, "Explain", request, "explaining"));
  return kFine;
}

int run_sweep(const Invocation& invocation) {
  const Connection connection(invocation);
  auto request = request_for<v1::SweepRequest>(invocation);
  request.set_by_attribute(service::as_utf8(invocation.value("by-attribute")));
  request.set_depth(invocation.number("depth"));
  for (const std::string& kind : invocation.values("only")) request.add_only(kind);
  const bool streams = invocation.value("format") == "jsonl";
  const bool is_table = !streams && invocation.value("format") != "json";
  request.set_omit_effects(is_table || invocation.has("omit-effects"));
  const auto sweep = [&] {
    Progress progress(streams ? "" : "sweeping");
    int total = 0;
    return connection.ask<v1::SweepResponse>("Sweep", request, [&](v1::SweepResponse& part) {
      if (streams) {
        print(service::to_json(part));
        return part.clear_results();
      }
      total = std::max(total, part.total());
      progress.show(
          concat({std::to_string(part.done()), " of ", std::to_string(total), " failures tried"}));
    });
  }();
  if (!streams) print_answer(invocation, sweep);
  const v1::SweepVerdict& verdict = sweep.verdict();
  return verdict.survives_any_node() && verdict.fatal_failures().empty() ? kFine : kAnswerIsNo;
}

int run_diff(const Invocation& invocation) {
  const Connection connection(invocation);
  auto request = request_for<v1::DiffRequest>(invocation);
  if (invocation.operands.size() > 1) {
    request.set_proposed_bytes(read_input(invocation.operands.back()));
  } else if (!invocation.has("pcs") && !invocation.has("crm") && !invocation.has("upgrade-to")) {
    refuse_usage("diff needs PROPOSED, --pcs, --crm or --upgrade-to; see --help");
  }
  request.set_upgrade_to(service::as_utf8(invocation.value("upgrade-to")));
  const auto diff = ask<v1::DiffResponse>(connection, "Diff", request, "comparing");
  print_answer(invocation, diff);
  return diff.disruptive() || diff.unsafe() || diff.upgrade().matters() ? kAnswerIsNo : kFine;
}

int run_fix(const Invocation& invocation) {
  const Connection connection(invocation);
  auto request = request_for<v1::FixRequest>(invocation);
  if (invocation.operands.size() > 1)
    request.set_resource(service::as_utf8(invocation.operands[1]));
  request.set_show_resulting_cib(invocation.has("save-cib"));
  auto fix = ask<v1::FixResponse>(connection, "Fix", request, "looking for a fix");
  if (request.show_resulting_cib()) {
    save(invocation.value("save-cib"), fix.resulting_cib(), /*holds_secrets=*/true);
    fix.clear_resulting_cib();
  }
  if (invocation.value("save-cib") != "-") print_answer(invocation, fix);
  return fix.mended() ? kFine : kAnswerIsNo;
}

int run_validate(const Invocation& invocation) {
  const Connection connection(invocation);
  auto request = request_for<v1::ValidateRequest>(invocation);
  request.set_strict(invocation.has("strict"));
  const auto findings = ask<v1::ValidateResponse>(connection, "Validate", request, "validating");
  if (invocation.value("format") == "sarif") {
    print(service::sarif_of(findings, invocation.operands.front()));
  } else {
    print_answer(invocation, findings);
  }
  return findings.passed() ? kFine : kAnswerIsNo;
}

}  // namespace forebeat::cli
