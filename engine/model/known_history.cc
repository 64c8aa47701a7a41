#include "engine/model/known_history.h"

#include <utility>

namespace forebeat {

KnownHistory::KnownHistory(Document cib) : cib_(std::move(cib)) {
  const Element* status = cib_.root().child("status");
  if (status == nullptr) return;
  std::size_t blocks = 0;
  for (const Element* state : status->children("node_state")) {
    blocks += nodes_.emplace_back(*state, cib_.release()).blocks().size();
  }
  blocks_.reserve(blocks);
  for (const NodeHistory& node : nodes_) {
    for (const HistoryBlock& block : node.blocks()) blocks_.emplace(block.element, &block);
  }
}

const HistoryBlock* KnownHistory::find(const Element& lrm_resource) const {
  const auto found = blocks_.find(&lrm_resource);
  return found != blocks_.end() ? found->second : nullptr;
}

}  // namespace forebeat
