#pragma once

#include <deque>
#include <map>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/arena.h"
#include "engine/base/budget.h"
#include "engine/base/diagnostics.h"
#include "engine/base/digest.h"
#include "engine/base/release.h"
#include "engine/base/text_arena.h"
#include "engine/base/text_map.h"
#include "engine/cib/cluster_options.h"
#include "engine/cib/document.h"
#include "engine/cib/evaluator.h"
#include "engine/model/cluster_nodes.h"
#include "engine/model/cluster_resources.h"
#include "engine/model/environment.h"
#include "engine/model/history.h"
#include "engine/model/listing.h"
#include "engine/model/transition.h"

namespace forebeat {

// A history entry that is shown among the failed actions.
struct ListedFailure {
  const HistoryEntry* entry = nullptr;
  Node* node = nullptr;
  Resource* resource = nullptr;
};

// The digests that an operation would have today. The first entry compared fixes them.
struct OperationDigests {
  std::string_view full;
  MaybeText restart;
  const HistoryEntry* first_entry = nullptr;
  bool restart_verdict = false;       // Whether the previous comparison called for a restart.
  OperationDigests* other = nullptr;  // Of another operation of the resource on the node.
};

// A comparison that must wait for placement, because it involves a container's host.
struct DeferredCheck {
  Resource* resource = nullptr;
  Node* node = nullptr;
  const HistoryEntry* entry = nullptr;
  bool only_clears_failure = false;
};

// Everything that one run knows and decides. The stages change it in turn, on one thread. All the
// pointers and views that it hands out stay valid for as long as it lives.
struct WorkingSet {
  // Reads the cluster options, and nothing else yet.
  WorkingSet(Document cib, Environment run_environment);
  WorkingSet(const WorkingSet&) = delete;
  WorkingSet& operator=(const WorkingSet&) = delete;
  WorkingSet(WorkingSet&&) = delete;
  WorkingSet& operator=(WorkingSet&&) = delete;
  ~WorkingSet() = default;

  EpochSeconds now() const { return environment.now.epoch; }
  // A child of <configuration>, or null.
  const Element* section(std::string_view name) const;
  // Nullopt for absent text, and, unless the release makes a number of it, for unreadable text.
  std::optional<Score> parse_score(MaybeText score) const;
  // Gives a table a stable address.
  const NameValues& keep(NameValues values) {
    tables.push_back(std::move(values));
    return tables.back();
  }
  // The histories under each <node_state> with exactly this uname.
  std::span<NodeHistory* const> histories_of(std::string_view uname) const;

  const Document document;
  const Release& release = document.release();
  const Environment environment;
  Diagnostics diagnostics;
  Budget budget;
  Evaluator evaluator;
  ClusterOptions options;
  AttributeSets resource_defaults;
  AttributeSets operation_defaults;

  // For the many small things that last as long as the run. It frees nothing until then.
  ArenaResource memory;
  TextArena text;
  std::pmr::deque<NameValues> tables{&memory};
  // The XML of what guests and bundles imply. Guests' connections are the root's first children.
  Document generated{"resources"};
  std::size_t guest_connection_count = 0;

  TableContext table_context;
  ClusterNodes nodes{table_context};
  ClusterResources resources{table_context, memory};
  Node* dc = nullptr;
  bool has_fence_device = false;

  std::unordered_map<std::string_view, const Element*> templates;
  // Each stands for the resource ids listed. A template wins over a tag.
  std::unordered_map<std::string_view, std::vector<std::string_view>> template_users;
  std::unordered_map<std::string_view, std::vector<std::string_view>> tags;
  std::map<std::string_view, Ticket> tickets;

  std::deque<NodeHistory> histories;  // One per <node_state>, in document order.
  std::unordered_map<std::string_view, std::vector<NodeHistory*>> histories_by_uname;
  std::vector<ListedFailure> failures;
  std::vector<DeferredCheck> deferred_checks;
  absl::flat_hash_map<std::pair<ResourceId, NodeId>, OperationDigests*> digests;
  DigestCache parameter_digests;
  // Settings that are the same for every resource that does not define the operation, by its name.
  TextMap<const NameValues*> default_settings;
  // The meta-attributes of the pseudo-actions that frame notifications, by their key.
  absl::flat_hash_map<std::pair<NotifyPhase, Task>, const NameValues*> frame_meta;
  // Only for resources whose parameters have a rule about node attributes.
  std::map<std::pair<ResourceId, const Node*>, const NameValues*> node_parameters;

  std::pmr::deque<Location> locations{&memory};
  std::pmr::deque<Colocation> colocations{&memory};

  Transition transition{budget, memory};
  std::unordered_map<std::string, Action*> counting_actions;  // By name, in lower case.
  std::vector<ListingLine> listing;
};

}  // namespace forebeat
