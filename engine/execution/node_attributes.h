#pragma once

// Reads and edits the transient attributes in a <node_state>.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/values.h"
#include "engine/execution/status_editor.h"

namespace forebeat::execution {

// The values of the pairs of that name. A cluster writes no more than one.
std::vector<std::string_view> transient_values(const Element& node_state, std::string_view name);

// These two say whether anything changed.
bool set_transient_attribute(StatusEditor& editor, Element& node_state, std::string_view name,
                             std::string_view value);
bool erase_transient_attributes(StatusEditor& editor, Element& node_state,
                                const std::function<bool(std::string_view)>& by_name);

// Sets an attribute as crm_simulate does. The pair is found by the id that it would be given, not
// by name, so one with another id is left to shadow the new one.
void inject_attribute(StatusEditor& editor, Element& node_state, std::string_view name,
                      std::string_view value);

// The two attributes that record the failures of one operation of a resource.
struct FailureAttributes {
  FailureAttributes(std::string_view resource, std::string_view task, IntervalMs interval);
  // Those of the whole resource, as very old clusters have them.
  explicit FailureAttributes(std::string_view resource);

  std::string count;  // "fail-count-db#monitor_10000".
  std::string time;   // "last-failure-db#monitor_10000".
};

// Whether one failure sets the fail count to INFINITY.
bool is_fatal_failure(std::string_view task, bool start_failure_is_fatal);

}  // namespace forebeat::execution
