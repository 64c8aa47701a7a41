#pragma once

#include <functional>
#include <set>
#include <string_view>

#include "engine/execution/status_editor.h"
#include "engine/world/situation.h"

namespace forebeat {
struct Node;
}  // namespace forebeat

namespace forebeat::world {

// Keeps the nodes' part of a situation's status section as a real cluster would: attributes,
// membership, quorum and the DC. Whatever would make the DC run the scheduler again sets the
// situation's `controller.must_schedule`. While a keeper is in use the situation's CIB must not be
// copied. Methods may throw a Refusal.
class StatusKeeper {
 public:
  explicit StatusKeeper(Situation& situation);

  Situation& situation() { return situation_; }
  execution::StatusEditor& editor() { return editor_; }
  EpochSeconds now() const { return situation_.now(); }
  void call_for_scheduling() { situation_.controller.must_schedule = true; }

  // Its <node_state>, which is created if need be.
  Element& state_of(const Node& node);
  Element& state_of(const NodeStatus& node);

  // Transient attributes. Writing the value that is there already is no change.
  static MaybeText attribute(const Element& state, std::string_view name);
  void set_attribute(Element& state, std::string_view name, std::string_view value);
  void erase_attribute(Element& state, std::string_view name);
  // Says whether there were any.
  bool erase_attributes(Element& state, const std::function<bool(std::string_view)>& by_name);

  // A node of any kind has gone, as the transition meant it to. Its attributes go with it.
  void forget_attributes(Element& state);
  // A node of any kind is known to have been off. Its attributes and history go, and nothing runs.
  void forget_boot(Element& state);

  // A cluster node joins with an empty history. If it is the first, the whole status has been lost.
  void join(const NodeStatus& node);
  // A node of any kind returns from the other side of a partition, with its <node_state> there.
  void rejoin(const NodeStatus& node, const Element& own_state);
  // A cluster node vanishes. Its history stays, so that it is fenced.
  void lose(Element& state);
  // A cluster node has shut down, or has been fenced, as the transition meant it to. That calls for
  // scheduling only if it costs the quorum or the DC.
  void see_off(Element& state);
  void record_fenced(Element& state);

  // The ids of the cluster nodes that are online. Without any there is no DC.
  const std::set<std::string_view>& members() const { return members_; }
  bool has_quorum() const;
  void set_quorum(bool quorate);

 private:
  Element& state_of(std::string_view name, std::string_view id, bool remote);
  void lose_status();
  void set_membership(Element& state, bool member, bool expected);
  void elect_dc();
  void stop_expecting_absent_nodes();

  Situation& situation_;
  execution::StatusEditor editor_;
  std::set<std::string_view> members_;
  std::string_view first_dc_;  // Its id, from before any change that this keeper made.
};

}  // namespace forebeat::world
