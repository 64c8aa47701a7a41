#include "engine/world/situation.h"

#include "engine/model/working_set.h"
#include "engine/world/agent_calls.h"
#include "engine/world/fencer/fencing.h"
#include "engine/world/history_keeping.h"
#include "engine/world/passwords.h"

namespace forebeat::world {

const ClusterStatus& Situation::whole_status() const {
  return other_side ? *other_side->whole_status : *status;
}

Run load_run(const Situation& situation) { return Run::load(situation.cib, situation.environment); }

Run refresh_status(Situation& situation) {
  const Masks masks = situation.status == nullptr ? Masks::kHideTheValueInUse : Masks::kAreValues;
  Run run = load_run(situation);
  situation.status = std::make_shared<const ClusterStatus>(run.status());
  WorkingSet& cluster = run.cluster();
  situation.quorum.adopt(known_nodes(cluster),
                         cluster.options.have_watchdog && Fencer(cluster).is_watchdog_only());
  merge_repeated_histories(situation.cib, cluster);
  reconcile_passwords(cluster, situation, masks);
  adopt_agents(situation, cluster);
  return run;
}

}  // namespace forebeat::world
