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
// membership, quorum and the DC. While one is in use the situation's CIB must not be copied.
// Methods may throw a Refusal.
class StatusKeeper {
 public:
  explicit StatusKeeper(Situation& situation);

  Situation& situation() { return situation_; }
  execution::StatusEditor& editor() { return editor_; }
  EpochSeconds now() const { return situation_.environment.now.epoch; }

  // Its <node_state>, which is created if need be.
  Element& state_of(const Node& node);
  Element& state_of(const NodeStatus& node);

  // Transient attributes.
  static MaybeText attribute(const Element& state, std::string_view name);
  void set_attribute(Element& state, std::string_view name, std::string_view value);
  void erase_attribute(Element& state, std::string_view name);
  // Says whether there were any.
  bool erase_attributes(Element& state, const std::function<bool(std::string_view)>& by_name);

  // Drops what does not outlive a boot: history, apart from shutdown locks, and the attributes that
  // are the cluster's own.
  void forget_boot(Element& state);

  // A cluster node joins, vanishes, or is known to be down.
  void join(Element& state);
  void lose(Element& state);
  void take_down(Element& state);

  bool has_quorum() const;
  void set_quorum(bool quorate);

 private:
  Element& state_of(std::string_view name, std::string_view id, bool remote);
  void set_membership(Element& state, bool member, bool expected);
  void count_votes(bool gained);
  void elect_dc();

  Situation& situation_;
  execution::StatusEditor editor_;
  std::size_t voters_ = 0;
  std::set<std::string_view> members_;  // By id.
};

}  // namespace forebeat::world
