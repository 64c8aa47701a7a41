#pragma once

// What a request says about its cluster besides the CIB. Every analysis has the same fields for it,
// and this is the one place that reads them.

#include <string>
#include <vector>

#include "engine/cib/reader.h"
#include "engine/world/situation.h"
#include "service/frame/context.h"

namespace forebeat::service {

// As the request gives them. What is empty was not given.
struct ClusterFields {
  std::string effective_time;
  std::string pacemaker_version;
  std::string corosync;
  std::string time_zone;
  std::vector<std::string> agents;
  std::vector<std::string> nodes;
};

template <typename Request>
ClusterFields cluster_fields(const Request& request) {
  return {.effective_time = request.effective_time(),
          .pacemaker_version = request.pacemaker_version(),
          .corosync = request.corosync(),
          .time_zone = request.time_zone(),
          .agents = {request.agents().begin(), request.agents().end()},
          .nodes = {request.nodes().begin(), request.nodes().end()}};
}

// A CIB that lists no nodes gets those of `nodes`, or else of `corosync`. Throws a Refusal.
Cib with_nodes(Cib cib, const ClusterFields& fields);

// By its corosync.conf, if it has one. Throws a Refusal.
world::Quorum quorum_of(const ClusterFields& fields);

// The cluster that a CIB and those fields describe. Throws a Refusal.
world::Situation open_cluster(const CallContext& context, const Cib& given,
                              const ClusterFields& fields);

}  // namespace forebeat::service
