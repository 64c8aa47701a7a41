#include <cstdlib>

#include "engine/analysis/explain/explainer.h"
#include "engine/analysis/validate/validate.h"
#include "engine/base/status.h"
#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/simulate/report/dot.h"
#include "engine/simulate/report/graph_xml.h"
#include "engine/simulate/report/text_report.h"
#include "engine/simulate/simulate.h"
#include "fuzz/targets.h"

namespace forebeat {
namespace {

// Low limits keep each run short, and bring the refusals within the fuzzer's reach.
constexpr ReadLimits kReadLimits{.bytes = 1 << 20};

Environment small_environment() {
  return {.list_scores = true,
          .list_utilization = true,
          .limits = {.steps = 2'000'000,
                     .steps_per_merge = 100'000,
                     .instances = 200,
                     .memory_bytes = 64 << 20,
                     .stack_bytes = 1 << 20}};
}

void require_same_when_read_back(const Document& document) {
  const std::string xml = to_xml(document);
  const absl::StatusOr<Cib> again = read_cib(xml);
  if (!again.ok() || to_xml(again->document) != xml) std::abort();
}

bool explain_everything(const Document& document) {
  const analysis::Explainer explainer(document, small_environment());
  for (const std::string_view id : explainer.primitives()) explainer.explain({.resource = id});
  return true;
}

}  // namespace

bool fuzz_cib(std::string_view bytes) {
  const absl::StatusOr<Cib> inspected = inspect_cib(bytes, kReadLimits);
  if (!inspected.ok() || !analysis::validate(*inspected, small_environment()).ok()) return false;
  const absl::StatusOr<Cib> cib = read_cib(bytes, kReadLimits);
  if (!cib.ok()) return false;
  require_same_when_read_back(cib->document);

  const absl::StatusOr<simulate::Simulation> simulation = simulate::simulate(
      cib->document, {.environment = small_environment(),
                      .parts = {.diagram = OutcomeOptions::Drawing::kAllActions}});
  if (!simulation.ok()) return false;
  simulate::Output out([](std::string_view /*text*/) {});
  simulate::write_graph_xml(simulation->outcome->graph, out);
  simulate::write_dot(simulation->outcome->diagram, out);
  simulate::write_text_report(*simulation, {.scores = true, .utilization = true}, out);
  return catch_refusal([&] { return explain_everything(cib->document); }).ok();
}

}  // namespace forebeat
