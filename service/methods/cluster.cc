#include "service/methods/cluster.h"

#include "engine/base/refusal.h"
#include "engine/simulate/effective_time.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/settle.h"
#include "service/methods/inputs.h"

namespace forebeat::service {

world::Situation open_cluster(const CallContext& context, const Cib& cib,
                              const ClusterFields& fields) {
  const auto requested = read_effective_time(context, fields.effective_time);
  const DateTime usual =
      simulate::effective_time(cib.document, std::nullopt, context.wall_clock).now;
  return world::begin_situation(
      {.cib = cib.document,
       .environment = {.now = requested.value_or(usual),
                       .wall_clock = context.wall_clock,
                       .limits = context.limits.work},
       .agents = world::agents::Memory(world::agents::Catalogue(fields.agents))});
}

}  // namespace forebeat::service
