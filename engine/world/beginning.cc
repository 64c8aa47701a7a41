#include "engine/model/known_history.h"
#include "engine/world/clock.h"
#include "engine/world/history_keeping.h"
#include "engine/world/monitoring.h"
#include "engine/world/provisos.h"
#include "engine/world/settle.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {
namespace {

// A cluster that has been up for a while has been through some rechecks.
constexpr int kRechecksAtColdStart = 4;

void power_on(Situation& situation) {
  situation.truth.forced_quorum = true;
  StatusKeeper keeper(situation);
  keeper.set_quorum(true);
  for (const NodeStatus& node : situation.status->nodes) {
    if (node.kind == NodeStatus::Kind::kCluster) keeper.join(node);
  }
  situation.truth.forced_quorum.reset();
}

Situation start_from_cold(Situation situation) {
  power_on(situation);
  Assumptions& assumptions = situation.assumptions;
  assumptions.add("cold-start",
                  situation.status->nodes.empty()
                      ? "The CIB has no status and lists no node, so nothing can run."
                      : "The CIB has no status. It is started from cold, with every node online.");
  const Element& configuration = *situation.cib.root().child("configuration");
  if (configuration.child("constraints")->child("rsc_ticket") != nullptr) {
    assumptions.add("tickets", "No ticket is granted at a cold start.");
  }
  Plan plan = settle(situation, {});
  for (int made = 0;
       made < kRechecksAtColdStart && plan.has_work_left && plan.ending == Ending::kQuiet; ++made) {
    plan.end.controller.must_schedule = true;
    plan = settle(plan.end, {});
  }
  return std::move(plan.end);
}

}  // namespace

Situation begin_situation(const Cib& cib, const Environment& environment) {
  return begin_situation({.cib = cib.document, .environment = environment});
}

Situation begin_situation(Situation situation) {
  // Each round must come out as crm_simulate computes it. See reconcile_passwords.
  situation.environment.secrets_may_be_masked = true;
  set_clock(situation, situation.now());
  // Every analysis loads its CIB several times.
  situation.environment.known_history = std::make_shared<const KnownHistory>(situation.cib);
  Run loaded = refresh_status(situation);
  infer_truth(loaded.cluster(), situation.truth);
  const bool has_state = situation.cib.root().child("status")->child("node_state") != nullptr;
  if (!has_state) return start_from_cold(std::move(situation));
  situation.is_from_scheduler_input = situation.cib.root().attribute("execution-date").has_value();
  if (!situation.is_from_scheduler_input) {
    StatusKeeper keeper(situation);
    if (complete_migrations(keeper, loaded.cluster())) loaded = refresh_status(situation);
  }
  add_provisos(loaded.cluster(), situation);
  return situation;
}

}  // namespace forebeat::world
