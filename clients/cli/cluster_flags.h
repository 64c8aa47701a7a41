#pragma once

// The flags that describe the cluster, which every analysis takes.

#include "clients/cli/agent_files.h"
#include "clients/cli/command.h"
#include "clients/cli/console.h"
#include "service/frame/utf8.h"

namespace forebeat::cli {

FlagGroup cluster_flags();

// The two of them that also hold for a series of inputs.
Flag time_zone_flag();
Flag release_flag();

// Throws a Refusal if a file cannot be read.
template <typename Request>
void describe_cluster(const Invocation& invocation, Request& request) {
  request.set_effective_time(service::as_utf8(invocation.value("at")));
  request.set_pacemaker_version(service::as_utf8(invocation.value("pacemaker-version")));
  request.set_time_zone(service::as_utf8(invocation.value("time-zone")));
  if (invocation.has("corosync")) {
    request.set_corosync(service::as_utf8(read_input(invocation.value("corosync"))));
    if (request.corosync().empty()) refuse_usage("the file given to --corosync is empty");
  }
  for (const std::string& path : invocation.values("agents")) {
    for (const std::string& model : read_agent_models(path)) request.add_agents(model);
  }
  for (const std::string& nodes : invocation.values("nodes")) {
    request.add_nodes(service::as_utf8(nodes));
  }
}

}  // namespace forebeat::cli
