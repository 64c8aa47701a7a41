#include "service/methods/cluster.h"

#include <memory>

#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "engine/cib/release_of.h"
#include "engine/shells/configuration.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/quorum/corosync_conf.h"
#include "engine/world/settle.h"
#include "service/methods/clock.h"

namespace forebeat::service {
namespace {

// Text that gives some nodes attributes may say nothing of the others.
Cib completed(const Cib& given, const ClusterFields& fields) {
  Cib cib = with_nodes(given, fields);
  if (cib.lists_nodes || !cib.is_text) return cib;
  if (cib.document.root().child("configuration")->child("nodes")->children().empty()) {
    refuse_input("no-nodes", {},
                 "the configuration names no nodes; give them with --nodes or --corosync");
  }
  cib.assumptions.push_back({.code = "nodes-inferred",
                             .message = "The nodes are taken to be those that have attributes. "
                                        "If there are more, give them with --nodes."});
  return cib;
}

}  // namespace

Cib with_nodes(Cib cib, const ClusterFields& fields) {
  std::vector<std::string> names;
  for (const std::string& list : fields.nodes) {
    for (const std::string_view name : split_text(list, ", ")) names.emplace_back(name);
  }
  if (names.empty() && !cib.lists_nodes && !fields.corosync.empty()) {
    for (const world::Voter& voter : world::read_corosync_conf(fields.corosync).voters) {
      names.push_back(voter.name.empty() ? voter.address : voter.name);
    }
  }
  shells::supply_nodes(cib, names);
  return cib;
}

world::Quorum quorum_of(const ClusterFields& fields) {
  if (fields.corosync.empty()) return {};
  return world::Quorum(
      std::make_shared<const world::QuorumRules>(world::read_corosync_conf(fields.corosync)));
}

world::Situation open_cluster(const CallContext& context, const Cib& given,
                              const ClusterFields& fields) {
  const Cib cib = completed(given, fields);
  const ClusterClock clock(fields.effective_time, fields.time_zone);
  world::Assumptions assumptions;
  if (const auto assumed = release_assumption(cib.document))
    assumptions.add("pacemaker-version", *assumed);
  for (const Diagnostic& each : cib.assumptions) assumptions.add(each.code, each.message);
  return world::begin_situation(
      {.cib = cib.document,
       .environment = clock.environment(context, cib.document),
       .time_zone = clock.zone,
       .agents = world::agents::Memory(world::agents::Catalogue(fields.agents)),
       .quorum = quorum_of(fields),
       .assumptions = assumptions});
}

}  // namespace forebeat::service
