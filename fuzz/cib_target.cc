#include <cstdlib>

#include "engine/analysis/explain/explainer.h"
#include "engine/analysis/validate/validate.h"
#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/simulate/report/dot.h"
#include "engine/simulate/report/graph_xml.h"
#include "engine/simulate/report/text_report.h"
#include "engine/simulate/simulate.h"
#include "fuzz/environment.h"
#include "fuzz/targets.h"

namespace forebeat {
namespace {

Environment listing_environment() {
  Environment environment = small_environment();
  environment.list_scores = environment.list_utilization = true;
  return environment;
}

void require_same_when_read_back(const Document& document) {
  const std::string xml = to_xml(document);
  std::string again;
  if (refusal_of([&] { again = to_xml(read_cib(xml).document); }) || again != xml) std::abort();
}

void explain_everything(const Document& document) {
  const analysis::Explainer explainer(document, listing_environment());
  for (const std::string_view id : explainer.primitives()) explainer.explain({.resource = id});
}

void ask_everything(std::string_view bytes) {
  analysis::validate(inspect_cib(bytes, kSmallReadLimits), listing_environment());
  const Cib cib = read_cib(bytes, kSmallReadLimits);
  require_same_when_read_back(cib.document);

  const simulate::Simulation simulation = simulate::simulate(
      cib.document, {.environment = listing_environment(),
                     .parts = {.diagram = OutcomeOptions::Drawing::kAllActions}});
  simulate::Output out([](std::string_view /*text*/) {});
  simulate::write_graph_xml(simulation.outcome->graph, out);
  simulate::write_dot(simulation.outcome->diagram, out);
  simulate::write_text_report(simulation, {.scores = true, .utilization = true}, out);
  explain_everything(cib.document);
}

}  // namespace

bool fuzz_cib(std::string_view bytes) {
  return !refusal_of([&] { ask_everything(bytes); });
}

}  // namespace forebeat
