#include "engine/execution/node_attributes.h"

#include "engine/base/text.h"
#include "engine/base/xml_name.h"

namespace forebeat::execution {
namespace {

struct PairPlace {
  const Element* attributes = nullptr;
  const Element* set = nullptr;
  const Element* pair = nullptr;
};

std::vector<PairPlace> find_pairs(const Element& node_state,
                                  const std::function<bool(std::string_view)>& by_name) {
  std::vector<PairPlace> found;
  for (const Element* attributes : node_state.children("transient_attributes")) {
    for (const Element* set : attributes->children()) {
      for (const Element* pair : set->children("nvpair")) {
        if (by_name(pair->attribute("name").value_or(""))) found.push_back({attributes, set, pair});
      }
    }
  }
  return found;
}

// `set_id` is for a node that has no set yet.
void put_pair(StatusEditor& editor, Element& node_state, std::string_view set_id,
              std::string_view name, std::string_view value) {
  Element& attributes = editor.child(node_state, "transient_attributes", node_state.id());
  Element& set = editor.child(attributes, "instance_attributes", set_id);
  Element& pair = editor.child_with_id(set, "nvpair", to_xml_name(concat({set.id(), "-", name})));
  editor.document().set_attribute(pair, "name", name);
  editor.document().set_attribute(pair, "value", value);
}

}  // namespace

std::vector<std::string_view> transient_values(const Element& node_state, std::string_view name) {
  std::vector<std::string_view> values;
  for (const PairPlace& place : find_pairs(node_state, [&](auto each) { return each == name; })) {
    values.push_back(place.pair->attribute("value").value_or(""));
  }
  return values;
}

bool set_transient_attribute(StatusEditor& editor, Element& node_state, std::string_view name,
                             std::string_view value) {
  if (transient_values(node_state, name) == std::vector{value}) return false;
  erase_transient_attributes(editor, node_state, [&](auto each) { return each == name; });
  put_pair(editor, node_state, concat({"status-", node_state.id()}), name, value);
  return true;
}

bool erase_transient_attributes(StatusEditor& editor, Element& node_state,
                                const std::function<bool(std::string_view)>& by_name) {
  Document& cib = editor.document();
  const std::vector<PairPlace> found = find_pairs(node_state, by_name);
  for (const PairPlace& place : found) {
    Element& attributes = cib.edit_child(node_state, *place.attributes);
    cib.remove_child(cib.edit_child(attributes, *place.set), *place.pair);
  }
  return !found.empty();
}

void inject_attribute(StatusEditor& editor, Element& node_state, std::string_view name,
                      std::string_view value) {
  put_pair(editor, node_state, node_state.id(), name, value);
}

FailureAttributes::FailureAttributes(std::string_view resource, std::string_view task,
                                     IntervalMs interval)
    : FailureAttributes(concat({resource, "#", task, "_", std::to_string(interval)})) {}

FailureAttributes::FailureAttributes(std::string_view resource)
    : count(concat({"fail-count-", resource})), time(concat({"last-failure-", resource})) {}

bool is_fatal_failure(std::string_view task, bool start_failure_is_fatal) {
  return task == "stop" || (task == "start" && start_failure_is_fatal);
}

}  // namespace forebeat::execution
