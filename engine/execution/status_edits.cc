#include "engine/execution/status_edits.h"

#include <charconv>

#include "engine/base/refusal.h"
#include "engine/base/rules.h"
#include "engine/execution/node_attributes.h"
#include "engine/model/history.h"

namespace forebeat::execution {
namespace {

bool update(Document& cib, Element& element, std::string_view name, std::string_view value) {
  if (element.attribute(name) == value) return false;
  cib.set_attribute(element, name, value);
  return true;
}

// The one pair of this name among the cluster options, or null.
Element* option_pair(StatusEditor& editor, std::string_view name) {
  Document& cib = editor.document();
  Element& options = editor.section("crm_config");
  Element* found = nullptr;
  for (const Element* set : options.children("cluster_property_set")) {
    for (const Element* pair : set->children("nvpair")) {
      if (pair->attribute("name") != name) continue;
      if (found != nullptr) {
        refuse_input("invalid-event", pair->source(),
                     concat({"cannot set ", name, ", because it is configured more than once"}));
      }
      found = &cib.edit_child(cib.edit_child(options, *set), *pair);
    }
  }
  return found;
}

// Anything but a plain integer counts as 0, so that INFINITY goes on to 1.
std::string next_count(const std::vector<std::string_view>& counts) {
  const std::string_view text = counts.size() == 1 ? counts.front() : "";
  int value = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
  if (read.ptr != text.data() + text.size()) value = 0;
  return std::to_string(std::int64_t{value} + 1);
}

}  // namespace

bool set_quorum(StatusEditor& editor, std::string_view value) {
  if (value != "true" && value != "false" && value != "1" && value != "0") {
    refuse_input("invalid-event", {},
                 concat({"quorum must be true, false, 1 or 0, not '", value, "'"}));
  }
  Element& root = editor.document().edit_root();
  const bool had_quorum = is_true(root.attribute("have-quorum"));
  if (update(editor.document(), root, "have-quorum", value)) editor.count_status_change();
  return had_quorum != is_true(value);
}

bool set_watchdog(StatusEditor& editor, std::string_view value) {
  Document& cib = editor.document();
  Element* pair = option_pair(editor, "have-watchdog");
  if (pair == nullptr) {
    Element& set = editor.child_with_id(editor.section("crm_config"), "cluster_property_set",
                                        "cib-bootstrap-options");
    pair = &editor.child_with_id(set, "nvpair", "cib-bootstrap-options-have-watchdog");
    cib.set_attribute(*pair, "name", "have-watchdog");
  }
  const bool had_watchdog = is_true(pair->attribute("value"));
  if (update(cib, *pair, "value", value)) editor.count_configuration_change();
  return had_watchdog != is_true(value);
}

bool set_membership(StatusEditor& editor, Element& node_state, const Membership& membership) {
  bool changed = false;
  for (const auto& [name, value] :
       {NameValue{"in_ccm", membership.in_cluster ? "true" : "false"},
        NameValue{"crmd", membership.controller_up ? "online" : "offline"},
        NameValue{"join", membership.joined ? "member" : "down"},
        NameValue{"expected", membership.expected ? "member" : "down"}}) {
    changed = update(editor.document(), node_state, name, value) || changed;
  }
  return changed;
}

bool change_node(StatusEditor& editor, Element& node_state, NodeChange change,
                 std::string_view origin) {
  Document& cib = editor.document();
  const bool stays = change != NodeChange::kDown;
  const bool changed =
      set_membership(editor, node_state, {change == NodeChange::kUp, stays, stays, stays});
  if (update(cib, node_state, "crm-debug-origin", origin) || changed) editor.count_status_change();
  if (change != NodeChange::kDown) return changed;
  const std::size_t parts = node_state.children().size();
  editor.forget(node_state);
  return changed || parts != node_state.children().size();
}

bool change_ticket(StatusEditor& editor, std::string_view ticket, TicketChange change) {
  Document& cib = editor.document();
  Element& state =
      editor.child_with_id(editor.child(editor.status(), "tickets"), "ticket_state", ticket);
  const bool of_grant = change == TicketChange::kGrant || change == TicketChange::kRevoke;
  const bool wanted = change == TicketChange::kGrant || change == TicketChange::kStandby;
  const std::string_view name = of_grant ? "granted" : "standby";
  const bool was = is_true(state.attribute(name));
  if (update(cib, state, name, wanted ? "true" : "false")) editor.count_status_change();
  return was != wanted;
}

std::vector<InjectedAttribute> count_failure(StatusEditor& editor, Element& node_state,
                                             const OperationFailure& failure) {
  if (failure.exit_code == rc::kOk) return {};
  if (failure.exit_code == rc::kNotRunning && failure.interval == 0) return {};
  const FailureAttributes names(failure.resource, failure.task, failure.interval);
  const Release& release = editor.document().release();
  const bool fatal = is_fatal_failure(failure.task, failure.start_failure_is_fatal) &&
                     !release.has(Rule::kInjectedCount);
  const std::string count = release.has(Rule::kInjectedCountIsOne)
                                ? "1"
                                : next_count(transient_values(node_state, names.count));
  const std::string node_id(node_state.id());
  std::vector<InjectedAttribute> injected = {{names.count, fatal ? "INFINITY" : count, node_id},
                                             {names.time, std::to_string(failure.time), node_id}};
  for (const InjectedAttribute& attribute : injected) {
    inject_attribute(editor, node_state, attribute.name, attribute.value);
  }
  return injected;
}

}  // namespace forebeat::execution
