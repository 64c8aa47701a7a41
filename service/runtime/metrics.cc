#include "service/runtime/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <mutex>

#include "engine/base/version.h"

namespace forebeat::service {
namespace {

using Buckets = prometheus::Histogram::BucketBoundaries;
using Counters = prometheus::Family<prometheus::Counter>;
using Gauges = prometheus::Family<prometheus::Gauge>;
using Histograms = prometheus::Family<prometheus::Histogram>;

// Error codes that count as a refusal under their own name, and the other reasons.
constexpr auto kRefusalReasons = std::to_array<std::string_view>(
    {"unauthenticated", "queue-full", "buffers-full", "request-too-large", "slow-client",
     "over-limit", "deadline", "too-many-connections"});

std::string_view refusal_reason(const RequestRecord& record) {
  if (std::ranges::find(kRefusalReasons, record.code) != kRefusalReasons.end()) return record.code;
  if (record.status == "RESOURCE_EXHAUSTED") return "over-limit";
  if (record.status == "DEADLINE_EXCEEDED") return "deadline";
  return {};
}

Buckets powers(double first, double factor, int count) {
  Buckets buckets = {first};
  while (std::ssize(buckets) < count) buckets.push_back(buckets.back() * factor);
  return buckets;
}

double in_seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

double resident_bytes() {
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

struct Metrics::Families {
  template <typename Builder>
  auto& add(Builder builder, const std::string& name, const std::string& help) {
    return builder.Name(name).Help(help).Register(registry);
  }
  Gauges& gauges(const std::string& name, const std::string& help) {
    return add(prometheus::BuildGauge(), name, help);
  }
  Counters& counters(const std::string& name, const std::string& help) {
    return add(prometheus::BuildCounter(), name, help);
  }
  Histograms& histograms(const std::string& name, const std::string& help) {
    return add(prometheus::BuildHistogram(), name, help);
  }

  prometheus::Registry registry;
  const Buckets latency_buckets = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25,
                                   0.5,    1,     2.5,    5,     10,   30,    120,  600};
  const Buckets stage_buckets = {0.00001, 0.0001, 0.001, 0.01, 0.1, 1, 10};
  const Buckets byte_buckets = powers(1024, 4, 10);

  Counters& requests = counters("forebeat_requests_total", "Requests answered.");
  Counters& refusals = counters("forebeat_refusals_total", "Requests and connections refused.");
  Histograms& latency =
      histograms("forebeat_request_duration_seconds", "Time from a request to its answer.");
  Histograms& stages =
      histograms("forebeat_stage_duration_seconds", "Time in each stage of the engine.");
  Histograms& input = histograms("forebeat_input_bytes", "Size of requests as they were sent.");
  prometheus::Histogram& graph =
      histograms("forebeat_graph_actions", "Actions in each graph that Schedule computed.")
          .Add({}, powers(1, 4, 10));
  Gauges& workers = gauges("forebeat_workers", "Requests that can run at once.");
  Gauges& in_flight = gauges("forebeat_in_flight_requests", "Requests that are running.");
  Gauges& queue = gauges("forebeat_queue_depth", "Requests that wait for a worker.");
  prometheus::Gauge& buffered =
      gauges("forebeat_buffered_bytes", "Requests and responses held in memory.").Add({});
  prometheus::Gauge& resident =
      gauges("process_resident_memory_bytes", "Resident memory size in bytes.").Add({});

  // Looking a histogram up in its family builds a new one each time, and a run has many stages.
  std::mutex stage_mutex;
  std::map<std::string, prometheus::Histogram*, std::less<>> stage_by_name;
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {
  families_->gauges("forebeat_build_info", "Always 1; the label names the release.")
      .Add({{"version", std::string(kVersion)}})
      .Set(1);
  // A counter that starts at zero lets rate() see the first refusal.
  for (const std::string_view reason : kRefusalReasons) {
    families_->refusals.Add({{"reason", std::string(reason)}});
  }
}

Metrics::~Metrics() = default;

void Metrics::stage_took(std::string_view stage, std::chrono::nanoseconds time) {
  const std::lock_guard lock(families_->stage_mutex);
  auto found = families_->stage_by_name.find(stage);
  if (found == families_->stage_by_name.end()) {
    auto& added = families_->stages.Add({{"stage", std::string(stage)}}, families_->stage_buckets);
    found = families_->stage_by_name.emplace(stage, &added).first;
  }
  found->second->Observe(in_seconds(time));
}

void Metrics::graph_built(std::size_t actions) {
  families_->graph.Observe(static_cast<double>(actions));
}

void Metrics::request_finished(const RequestRecord& record) {
  const std::string method(record.route);
  const std::map<std::string, std::string> labels = {
      {"method", method}, {"transport", std::string(record.transport)}, {"status", record.status}};
  families_->requests.Add(labels).Increment();
  families_->latency.Add(labels, families_->latency_buckets).Observe(in_seconds(record.duration));
  families_->input.Add({{"method", method}}, families_->byte_buckets)
      .Observe(static_cast<double>(record.input_bytes));
  if (const std::string_view reason = refusal_reason(record); !reason.empty()) {
    families_->refusals.Add({{"reason", std::string(reason)}}).Increment();
  }
}

void Metrics::connection_refused() {
  families_->refusals.Add({{"reason", "too-many-connections"}}).Increment();
}

void Metrics::set_load(std::string_view lane, const Lane::Load& load) {
  const std::map<std::string, std::string> labels = {{"lane", std::string(lane)}};
  families_->workers.Add(labels).Set(static_cast<double>(load.workers));
  families_->in_flight.Add(labels).Set(static_cast<double>(load.running));
  families_->queue.Add(labels).Set(static_cast<double>(load.waiting));
}

void Metrics::set_buffered_bytes(std::size_t bytes) {
  families_->buffered.Set(static_cast<double>(bytes));
}

std::string Metrics::text() {
  families_->resident.Set(resident_bytes());
  return prometheus::TextSerializer().Serialize(families_->registry.Collect());
}

}  // namespace forebeat::service
