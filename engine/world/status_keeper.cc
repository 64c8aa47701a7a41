#include "engine/world/status_keeper.h"

#include <vector>

#include "engine/execution/node_attributes.h"
#include "engine/execution/status_edits.h"
#include "engine/model/node.h"
#include "engine/model/resource_queries.h"
#include "engine/world/votes.h"

namespace forebeat::world {
namespace {

std::vector<const Element*> locked_histories(const Element& state) {
  std::vector<const Element*> locked;
  const Element* lrm = state.child("lrm");
  const Element* blocks = lrm != nullptr ? lrm->child("lrm_resources") : nullptr;
  if (blocks == nullptr) return locked;
  for (const Element* block : blocks->children()) {
    if (parse_integer(block->attribute("shutdown-lock")).value_or(0) > 0) locked.push_back(block);
  }
  return locked;
}

// Remote nodes outlive the cluster nodes, and so does what runs on them.
void remember_remote_resources(const ClusterStatus& status, Conditions& conditions) {
  const auto remember = [&](const ResourceStatus& resource, const ResourceStatus* /*parent*/) {
    if (resource.kind != ResourceStatus::Kind::kPrimitive) return;
    for (const NodeIndex index : resource.active_nodes) {
      const NodeStatus& node = status.nodes[index];
      if (node.kind != NodeStatus::Kind::kRemote ||
          conditions.find(node.name, resource.display_id()))
        continue;
      conditions.set(node.name, resource.display_id(),
                     resource.role == Role::kPromoted ? Condition::kPromoted : Condition::kRunning);
    }
  };
  for (const ResourceStatus& resource : status.resources) for_each_status(resource, remember);
}

}  // namespace

StatusKeeper::StatusKeeper(Situation& situation)
    : situation_(situation), editor_(situation.cib, {}) {
  for (const NodeStatus& node : situation.status->nodes) {
    if (node.kind == NodeStatus::Kind::kCluster && node.online) members_.insert(node.id);
    if (node.is_dc && node.online) first_dc_ = node.id;
  }
}

Element& StatusKeeper::state_of(const Node& node) {
  return state_of(node.name, node.xml_id, node.remote);
}

Element& StatusKeeper::state_of(const NodeStatus& node) {
  return state_of(node.name, node.id, node.kind != NodeStatus::Kind::kCluster);
}

Element& StatusKeeper::state_of(std::string_view name, std::string_view id, bool remote) {
  Element& state = editor_.node_state(name, id);
  if (remote && !state.attribute("remote_node")) {
    situation_.cib.set_attribute(state, "remote_node", "true");
  }
  return state;
}

MaybeText StatusKeeper::attribute(const Element& state, std::string_view name) {
  const std::vector<std::string_view> values = execution::transient_values(state, name);
  return values.empty() ? std::nullopt : MaybeText(values.front());
}

void StatusKeeper::set_attribute(Element& state, std::string_view name, std::string_view value) {
  if (execution::set_transient_attribute(editor_, state, name, value)) call_for_scheduling();
}

void StatusKeeper::erase_attribute(Element& state, std::string_view name) {
  erase_attributes(state, [&](std::string_view each) { return each == name; });
}

bool StatusKeeper::erase_attributes(Element& state,
                                    const std::function<bool(std::string_view)>& by_name) {
  const bool any = execution::erase_transient_attributes(editor_, state, by_name);
  if (any) call_for_scheduling();
  return any;
}

void StatusKeeper::forget_attributes(Element& state) {
  while (const Element* attributes = state.child("transient_attributes")) {
    situation_.cib.remove_child(state, *attributes);
  }
}

void StatusKeeper::forget_boot(Element& state) {
  editor_.forget(state);
  situation_.truth.conditions.erase(*state.attribute("uname"));
}

void StatusKeeper::join(const NodeStatus& node) {
  if (members_.empty() && editor_.status().child("node_state") != nullptr) lose_status();
  Element& state = state_of(node);
  const std::vector<const Element*> locked = locked_histories(state);
  editor_.forget(state);
  for (const Element* block : locked) {
    situation_.cib.append_copy(
        editor_.child(editor_.child(state, "lrm", state.id()), "lrm_resources"), *block);
  }
  set_membership(state, true, true);
  call_for_scheduling();
}

void StatusKeeper::rejoin(const NodeStatus& node, const Element& own_state) {
  Document& cib = situation_.cib;
  Element& state = state_of(node);
  editor_.forget(state);
  cib.remove_attribute(state, "node_fenced");
  for (const Attribute& attribute : own_state.attributes()) {
    cib.set_attribute(state, attribute.name(), attribute.value());
  }
  for (const Element* child : own_state.children()) cib.append_copy(state, *child);
  if (node.kind == NodeStatus::Kind::kCluster) set_membership(state, true, true);
  call_for_scheduling();
}

// The status section lives only in the memory of the cluster nodes.
void StatusKeeper::lose_status() {
  remember_remote_resources(*situation_.status, situation_.truth.conditions);
  Document& cib = situation_.cib;
  cib.set_children(editor_.status(), {});
  editor_ = execution::StatusEditor(cib, {});
  situation_.quorum.forget();
  if (!situation_.truth.forced_quorum) execution::set_quorum(editor_, "0");
  cib.remove_attribute(cib.edit_root(), "no-quorum-panic");
}

void StatusKeeper::lose(Element& state) {
  forget_attributes(state);
  set_membership(state, false, true);
  call_for_scheduling();
}

void StatusKeeper::see_off(Element& state) {
  forget_attributes(state);
  set_membership(state, false, false);
}

void StatusKeeper::record_fenced(Element& state) {
  forget_boot(state);
  set_membership(state, false, false);
}

void StatusKeeper::set_membership(Element& state, bool member, bool expected) {
  execution::set_membership(
      editor_, state,
      {.in_cluster = member, .controller_up = member, .joined = member, .expected = expected});
  const bool changed = member ? members_.insert(state.id()).second : members_.erase(state.id()) > 0;
  if (!changed) return;
  if (member)
    situation_.controller.fencing_failures.erase(
        std::string(state.attribute("uname").value_or("")));
  recount_quorum(*this, member);
  elect_dc();
  if (!member && !members_.empty() && !first_dc_.empty() && !members_.contains(first_dc_)) {
    stop_expecting_absent_nodes();
  }
}

// Only a DC knows which nodes are expected. Its successor knows that of the old DC alone, and takes
// any other that is absent to be down by design. Such a node is fenced only for what runs on it.
void StatusKeeper::stop_expecting_absent_nodes() {
  for (const NodeStatus& node : situation_.status->nodes) {
    if (node.kind != NodeStatus::Kind::kCluster || !node.expected_up || node.id == first_dc_ ||
        members_.contains(node.id)) {
      continue;
    }
    situation_.cib.set_attribute(state_of(node), "expected", "down");
  }
}

bool StatusKeeper::has_quorum() const {
  return is_true(situation_.cib.root().attribute("have-quorum"));
}

void StatusKeeper::set_quorum(bool quorate) {
  if (!execution::set_quorum(editor_, quorate ? "1" : "0")) return;
  call_for_scheduling();
  // This is how the controller tells the scheduler that no-quorum-policy=fence applies.
  if (!quorate) situation_.cib.set_attribute(situation_.cib.edit_root(), "no-quorum-panic", "1");
}

void StatusKeeper::elect_dc() {
  Document& cib = situation_.cib;
  if (members_.empty() || members_.contains(cib.root().attribute("dc-uuid").value_or(""))) return;
  cib.set_attribute(cib.edit_root(), "dc-uuid", *members_.begin());
  call_for_scheduling();
}

}  // namespace forebeat::world
