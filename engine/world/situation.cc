#include "engine/world/situation.h"

#include "engine/world/agent_calls.h"
#include "engine/world/history_keeping.h"
#include "engine/world/passwords.h"

namespace forebeat::world {

Run load_run(const Situation& situation) { return Run::load(situation.cib, situation.environment); }

Run refresh_status(Situation& situation) {
  Run run = load_run(situation);
  situation.status = std::make_shared<const ClusterStatus>(run.status());
  merge_repeated_histories(situation.cib, run.cluster());
  reconcile_passwords(run.cluster(), situation);
  adopt_agents(situation, run.cluster());
  return run;
}

}  // namespace forebeat::world
