#include "engine/simulation/loaded_cib.h"

#include <functional>
#include <unordered_map>

#include "engine/model/working_set.h"
#include "engine/simulation/status_editor.h"

namespace forebeat {
namespace {

using FailuresByEntry = std::unordered_map<const Element*, const ListedFailure*>;

// `edit` gives the copy of `original`, so that only the paths to failures are copied.
void mark_failures(Document& cib, const Element& original, const FailuresByEntry& failures,
                   const std::function<Element&()>& edit) {
  if (const auto found = failures.find(&original); found != failures.end()) {
    cib.set_attribute(edit(), "uname", found->second->node->name);
    cib.set_attribute(edit(), "rsc-id", found->second->resource->id);
  }
  for (const Element* child : original.children()) {
    mark_failures(cib, *child, failures,
                  [&]() -> Element& { return cib.edit_child(edit(), *child); });
  }
}

}  // namespace

Document loaded_cib(const WorkingSet& cluster) {
  Document cib = cluster.document;
  StatusEditor editor(cib);
  const auto connections = cluster.generated.root().children();
  for (const Element* connection : connections.first(cluster.guest_connection_count)) {
    cib.append_copy(editor.section("resources"), *connection);
  }
  FailuresByEntry failures;
  for (const ListedFailure& failure : cluster.failures) failures[failure.entry->element] = &failure;
  mark_failures(cib, *cluster.document.root().child("status"), failures,
                [&]() -> Element& { return editor.status(); });
  return cib;
}

}  // namespace forebeat
