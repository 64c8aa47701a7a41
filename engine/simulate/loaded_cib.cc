#include "engine/simulate/loaded_cib.h"

#include <functional>
#include <unordered_map>
#include <vector>

#include "engine/execution/status_editor.h"
#include "engine/model/working_set.h"

namespace forebeat::simulate {
namespace {

using Marks = std::unordered_map<const Element*, std::vector<NameValue>>;

Marks marks_on_history(const WorkingSet& cluster) {
  Marks marks;
  for (const NodeHistory& history : cluster.histories) {
    for (const HistoryBlock& block : history.blocks()) {
      for (const HistoryEntry& entry : block.entries) {
        if (!entry.timed_out_failure) continue;
        marks[entry.element].push_back({"op-restart-digest", "calculated-failure-timeout"});
      }
    }
  }
  for (const auto& [entry, node, resource] : cluster.failures) {
    marks[entry->element].push_back({"uname", node->name});
    marks[entry->element].push_back({"rsc-id", resource->id});
  }
  return marks;
}

// `edit` gives the copy of `original`, so that only the paths to marks are copied.
void apply_marks(Document& cib, const Element& original, const Marks& marks,
                 const std::function<Element&()>& edit) {
  if (const auto found = marks.find(&original); found != marks.end()) {
    for (const auto& [name, value] : found->second) cib.set_attribute(edit(), name, value);
  }
  for (const Element* child : original.children()) {
    apply_marks(cib, *child, marks, [&]() -> Element& { return cib.edit_child(edit(), *child); });
  }
}

}  // namespace

Document loaded_cib(const WorkingSet& cluster) {
  Document cib = cluster.document;
  execution::StatusEditor editor(cib, {.folds_repeats = true});
  const auto connections = cluster.generated.root().children();
  for (const Element* connection : connections.first(cluster.guest_connection_count)) {
    cib.append_copy(editor.section("resources"), *connection);
  }
  apply_marks(cib, *cluster.document.root().child("status"), marks_on_history(cluster),
              [&]() -> Element& { return editor.status(); });
  return cib;
}

}  // namespace forebeat::simulate
