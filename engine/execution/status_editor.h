#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/base/text_map.h"
#include "engine/cib/document.h"
#include "engine/cib/evaluator.h"

namespace forebeat::execution {

// Finds and creates the elements of a CIB's status section, in constant time after the first use.
// While an editor is in use, the document must not be copied, and <node_state>, <lrm> and
// <lrm_resource> elements are added and removed only through it. Methods throw a Refusal.
class StatusEditor {
 public:
  // What crm_simulate does to each node that it names, and a cluster does not.
  struct Quirks {
    bool folds_repeats = false;  // See repeats.h.
    // It adds a <node> if there is none, once --node-up has been given for any node.
    bool configures_nodes = false;
  };

  StatusEditor(Document& cib, Quirks quirks);

  Document& document() { return *cib_; }
  Quirks quirks() const { return quirks_; }
  Element& status() { return *status_; }
  // A child of <configuration>.
  Element& section(std::string_view name);
  // The first child of that name, which is appended, with the id if one is given, if there is none.
  Element& child(Element& parent, std::string_view name, MaybeText id = std::nullopt);
  Element& child_with_id(Element& parent, std::string_view name, std::string_view id);

  // Created if need be, with `id` or else the id that the configuration gives the node.
  Element& node_state(std::string_view node, MaybeText id = std::nullopt);
  // Removes its history and its transient attributes.
  void forget(Element& node_state);

  // The <lrm_resource> with exactly this id. Null if there is none or, as in crm_simulate, if there
  // are several; adding one then gives the first, in which call ids start again.
  Element* find_history(Element& node_state, std::string_view resource);
  Element& add_history(Element& node_state, std::string_view resource, const Agent& agent);
  void remove_history(Element& node_state, std::string_view resource);
  std::int64_t next_call_id(const Element& history) const;

  // Notes a change, for the CIB's version. `finish` writes num_updates and epoch.
  void count_status_change() { ++updates_; }
  void count_configuration_change();
  void finish();

 private:
  // A node's <lrm_resource> elements, as they were first seen.
  struct Histories {
    TextMap<const Element*> first;  // By id.
    std::unordered_map<std::string_view, std::vector<const Element*>> repeats;
    Element* overwritten = nullptr;  // Has repeats, which the node's next edit lays over it again.
  };

  void configure_node(std::string_view node);
  Element& claim_node_state(std::string_view node, std::string_view id);
  void merge_with_itself(Element& node_state);
  Element& history_list(Element& node_state);
  Histories& histories_of(const Element& node_state);

  Document* cib_;
  Element* status_;
  Quirks quirks_;
  std::unordered_multimap<std::string_view, const Element*> states_by_name_;
  std::unordered_multimap<std::string_view, const Element*> states_by_id_;
  std::unordered_set<std::string_view> configured_nodes_;
  std::unordered_map<const Element*, Histories> histories_;
  std::unordered_set<const Element*> repeated_;  // The histories that have repeats.
  std::int64_t epoch_ = 0;
  std::int64_t updates_ = 0;
};

}  // namespace forebeat::execution
