#pragma once

// The single changes that events and executed actions make to a CIB, for crm_simulate and for a
// real cluster. Those that return a bool say whether anything changed. All may throw a Refusal.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/values.h"
#include "engine/execution/status_editor.h"

namespace forebeat::execution {

bool set_quorum(StatusEditor& editor, std::string_view value);
bool set_watchdog(StatusEditor& editor, std::string_view value);

// The four things that a <node_state> says about a cluster node.
struct Membership {
  bool in_cluster = false;  // Corosync sees it.
  bool controller_up = false;
  bool joined = false;
  bool expected = false;  // It has not been shut down or fenced, so its absence is a failure.
};
bool set_membership(StatusEditor& editor, Element& node_state, const Membership& membership);

// crm_simulate's three events.
enum class NodeChange : std::uint8_t {
  kUp,
  kDown,  // A clean departure, which erases the node's history and transient attributes.
  kFail,
};
bool change_node(StatusEditor& editor, Element& node_state, NodeChange change,
                 std::string_view origin = "crm_simulate");

enum class TicketChange : std::uint8_t { kGrant, kRevoke, kStandby, kActivate };
bool change_ticket(StatusEditor& editor, std::string_view ticket, TicketChange change);

struct InjectedAttribute {
  std::string name;
  std::string value;
  std::string node_id;
};

struct OperationFailure {
  std::string_view resource;
  std::string_view task;
  IntervalMs interval = 0;
  int exit_code = 1;
  EpochSeconds time = 0;
  bool start_failure_is_fatal = true;
};

// Writes the fail count and last-failure as crm_simulate does: for any result but a success or a
// probe's "not running".
std::vector<InjectedAttribute> count_failure(StatusEditor& editor, Element& node_state,
                                             const OperationFailure& failure);

}  // namespace forebeat::execution
