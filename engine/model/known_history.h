#pragma once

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
  // Null unless the CIB has this very element.
  const HistoryBlock* find(const Element& lrm_resource) const;

 private:
  Document cib_;
  std::vector<NodeHistory> nodes_;
  absl::flat_hash_map<const Element*, const HistoryBlock*> blocks_;
};

}  // namespace forebeat
