#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/values.h"
#include "engine/execution/status_edits.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::simulate {

// crm_simulate's injected events. They apply in the order of these fields.
struct Events {
  // Whether there is any apart from `quorum`, which crm_simulate ignores when it is alone.
  bool any() const;

  std::optional<std::string> quorum;
  std::optional<std::string> watchdog;
  std::vector<std::string> node_up;
  std::vector<std::string> node_down;
  std::vector<std::string> node_fail;
  std::vector<std::string> ticket_grant;
  std::vector<std::string> ticket_revoke;
  std::vector<std::string> ticket_standby;
  std::vector<std::string> ticket_activate;
  std::vector<std::string> op_inject;  // RESOURCE_TASK_INTERVALMS@NODE=RC

  // Once any node is brought up, crm_simulate adds every unknown node that an event names.
  bool may_add_nodes = true;
};

struct QuorumSet {
  std::string value;
};
struct WatchdogSet {
  std::string value;
};
struct NodeChanged {
  execution::NodeChange change = execution::NodeChange::kUp;
  std::string node;
};
struct TicketChanged {
  execution::TicketChange change = execution::TicketChange::kGrant;
  std::string ticket;
};
struct ResultInjected {
  std::string spec;
};

using Modification = std::variant<QuorumSet, WatchdogSet, NodeChanged, TicketChanged,
                                  ResultInjected, execution::InjectedAttribute>;

// Edits `cib`, of which `loaded` is a load. `time` is stamped on new history. An unknown node
// throws a Refusal. A result that crm_simulate complains of and skips is an error in `diagnostics`,
// and an event that changes nothing is a warning.
std::vector<Modification> apply_events(Document& cib, const WorkingSet& loaded,
                                       const Events& events, EpochSeconds time,
                                       Diagnostics& diagnostics);

}  // namespace forebeat::simulate
