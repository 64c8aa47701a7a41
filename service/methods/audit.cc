#include "service/methods/audit.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <numeric>
#include <set>
#include <tuple>

#include "engine/base/words.h"
#include "service/frame/threads.h"
#include "service/methods/audit_row.h"
#include "service/methods/clock.h"
#include "service/methods/convert.h"
#include "service/methods/inputs.h"
#include "service/methods/runbook.h"
#include "service/render/audit_reports.h"

namespace forebeat::service {
namespace {

using Inputs = google::protobuf::RepeatedPtrField<v1::AuditInput>;
using Rows = std::vector<AuditRow>;

// A flaw in any of these is one error, not one for each cluster.
AuditTerms terms_of(const v1::AuditRequest& request) {
  AuditTerms terms{.fields = cluster_fields(request),
                   .release = analysis_release(request.pacemaker_version()),
                   .strict = request.strict(),
                   .language = language_named(request.commands())};
  terms.waivers = analysis::parse_waivers(request.ignore());
  const ClusterClock clock(request.effective_time(), request.time_zone());
  const world::agents::Catalogue models(terms.fields.agents);
  quorum_of(terms.fields);
  return terms;
}

// The request's one CIB, if that is how it is given.
Inputs single_input(const v1::AuditRequest& request) {
  const std::string_view bytes = given_cib(request.cib(), request.cib_bytes());
  if (bytes.empty() && request.clusters().empty()) {
    refuse_input("no-cib", {}, "send the CIBs in the request; the service opens no path");
  }
  if (!bytes.empty() && !request.clusters().empty()) {
    refuse_input("two-cibs-given", {}, "give either cib, cib_bytes or clusters");
  }
  Inputs inputs;
  if (!bytes.empty()) inputs.Add()->set_cib_bytes(std::string(bytes));
  return inputs;
}

// Each cluster has one thread, and the largest start first. The last ones also get the threads
// that have run out of clusters.
Rows audit_all(const CallContext& context, const AuditTerms& terms, const Inputs& inputs,
               const Emit<v1::AuditResponse>& emit) {
  std::vector<int> order(inputs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int index) {
    return inputs[index].cib().size() + inputs[index].cib_bytes().size();
  });
  std::atomic<unsigned> unfinished = inputs.size();
  const Executor share = [&](std::size_t count, const std::function<void(std::size_t)>& work) {
    CallContext part = context;
    part.threads = std::max(1U, context.threads / unfinished);
    executor_for(part)(count, work);
  };
  Rows rows(inputs.size());
  std::mutex emitting;
  executor_for(context)(order.size(), [&](std::size_t place) {
    const int index = order[place];
    rows[index] = audit_row(context, terms, inputs[index], share);
    rows[index].cluster.set_source(inputs[index].source());
    rows[index].cluster.set_index(index);
    const std::lock_guard lock(emitting);
    v1::AuditResponse progress;
    progress.set_total(inputs.size());
    progress.set_done(inputs.size() - static_cast<int>(--unfinished));
    emit(progress);
  });
  return rows;
}

// Prometheus refuses two series with the same labels, and people could not tell the rows apart.
void name_uniquely(Rows& rows) {
  std::map<std::string, int> uses;
  for (const AuditRow& row : rows) ++uses[row.cluster.name()];
  std::set<std::string> taken;
  for (AuditRow& row : rows) {
    const std::string& source = row.cluster.source();
    std::string name = row.cluster.name();
    if (name.empty()) {
      name = source.empty() ? "unnamed" : source;
    } else if (uses[name] > 1 && !source.empty()) {
      name += concat({" (", source, ")"});
    }
    while (!taken.insert(name).second) name += " #" + std::to_string(row.cluster.index() + 1);
    row.cluster.set_name(name);
  }
}

bool is_worse(const AuditRow& a, const AuditRow& b) {
  const auto gravity = [](const AuditRow& row) {
    return std::tuple(row.cluster.status(), row.gravity);
  };
  if (gravity(a) != gravity(b)) return gravity(a) > gravity(b);
  return compare_naturally(a.cluster.name(), b.cluster.name()) < 0;
}

// A cut that costs a service calls for no attention, but must not hide behind "fine".
std::string all_fine_text(const Rows& rows) {
  const auto fragile = std::ranges::count_if(rows, [](const AuditRow& row) {
    return row.cluster.partition().grade() == v1::GRADE_WARNING;
  });
  const bool alone = rows.size() == 1;
  const std::string fine = alone
                               ? "The cluster is fine"
                               : concat({"All ", count_text(rows.size(), "cluster"), " are fine"});
  if (fragile == 0) return fine + ".";
  return concat(
      {fine, ", but ", alone ? "it" : std::to_string(fragile), " may not survive a partition."});
}

std::string text_of(const v1::AuditSummary& summary, const Rows& rows) {
  const auto some = [&](int count, std::string_view one, std::string_view several) {
    return concat({std::to_string(count), " ", count == 1 ? one : several});
  };
  if (summary.status() == v1::AUDIT_STATUS_FINE) return all_fine_text(rows);
  if (rows.size() == 1) {
    return summary.no_answer() > 0 ? "There is no answer for the cluster."
                                   : "The cluster needs attention.";
  }
  std::vector<std::string> parts;
  if (summary.attention() > 0)
    parts.push_back(some(summary.attention(), "needs attention", "need attention"));
  if (summary.no_answer() > 0)
    parts.push_back(some(summary.no_answer(), "has no answer", "have no answer"));
  return concat({"Of ", count_text(rows.size(), "cluster"), ", ", list_text(parts), "."});
}

v1::AuditSummary summary_of(const Rows& rows, const CallContext& context) {
  const auto count = [&](v1::AuditStatus status) {
    return static_cast<int>(std::ranges::count_if(
        rows, [&](const AuditRow& row) { return row.cluster.status() == status; }));
  };
  v1::AuditSummary summary;
  summary.set_status(rows.front().cluster.status());
  summary.set_fine(count(v1::AUDIT_STATUS_FINE));
  summary.set_attention(count(v1::AUDIT_STATUS_ATTENTION));
  summary.set_no_answer(count(v1::AUDIT_STATUS_NO_ANSWER));
  summary.set_time(static_cast<double>(context.wall_clock.epoch));
  summary.set_text(text_of(summary, rows));
  return summary;
}

std::vector<Diagnostic> unused_waivers(const v1::AuditRequest& request, const Rows& rows) {
  std::vector<Diagnostic> unused;
  for (int place = 0; place < request.ignore_size(); ++place) {
    const auto uses_it = [&](const AuditRow& row) {
      return !row.waivers_used.empty() && row.waivers_used[place];
    };
    if (std::ranges::any_of(rows, uses_it)) continue;
    unused.push_back(
        {Severity::kNote, "unused-waiver",
         concat({"no cluster has a finding ", abridged(request.ignore(place)), " to ignore"})});
  }
  return unused;
}

}  // namespace

void handle_audit(const CallContext& context, const v1::AuditRequest& request,
                  const Emit<v1::AuditResponse>& emit) {
  const Inputs single = single_input(request);
  const Inputs& inputs = single.empty() ? request.clusters() : single;
  Rows rows = audit_all(context, terms_of(request), inputs, emit);
  name_uniquely(rows);
  std::ranges::stable_sort(rows, is_worse);

  v1::AuditResponse response;
  response.set_total(inputs.size());
  response.set_done(inputs.size());
  *response.mutable_summary() = summary_of(rows, context);
  add_diagnostics(unused_waivers(request, rows), *response.mutable_diagnostics());
  for (AuditRow& row : rows) *response.add_clusters() = std::move(row.cluster);
  if (format_of(request) != v1::FORMAT_JSON && request.format() != v1::FORMAT_JSONL) {
    response.set_output(report_of(response, request.format(), {request.color()}));
    response.clear_clusters();
  }
  emit(response);
}

}  // namespace forebeat::service
