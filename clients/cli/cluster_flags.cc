#include "clients/cli/cluster_flags.h"

namespace forebeat::cli {

Flag time_zone_flag() { return {"time-zone", "ZONE", "The DC's time zone, as in Europe/Berlin"}; }

Flag release_flag() {
  return {"pacemaker-version", "X.Y.Z", "Answer as this release; auto takes the CIB's"};
}

FlagGroup cluster_flags() {
  return {
      "Cluster",
      {
          {"input", "NAME|TIME", "Of a report archive or folder, take this input, not the newest"},
          {"at", "TIME", "Evaluate rules at this ISO 8601 time, not the CIB's or now"},
          time_zone_flag(),
          release_flag(),
          {"corosync", "FILE", "The cluster's corosync.conf, for votes and quorum"},
          {"agents", "PATH", "A model of a resource agent, or a folder of them", true},
          {"nodes", "NODE[,NODE...]", "The nodes of a configuration that names none", true},
      }};
}

}  // namespace forebeat::cli
