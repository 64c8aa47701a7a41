#pragma once

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/cib/document.h"
#include "engine/model/history.h"

namespace forebeat {

// The history of one CIB, read once for the many runs on its edited copies. Those share nearly
// every <lrm_resource> with it, and a shared element never changes. Any number of threads may read
// it.
class KnownHistory {
 public:
  explicit KnownHistory(Document cib);

  const Release& release() const { return cib_.release(); }
  // The block of this very element, and those that follow it on its node. Empty if there is none.
  std::span<const HistoryBlock> blocks_from(const Element& lrm_resource) const;

 private:
  Document cib_;
  std::vector<NodeHistory> nodes_;
  absl::flat_hash_map<const Element*, std::span<const HistoryBlock>> blocks_;
};

}  // namespace forebeat
