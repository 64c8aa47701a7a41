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
    for (std::span rest = node.blocks(); !rest.empty(); rest = rest.subspan(1)) {
      blocks_.emplace(rest.front().element, rest);
    }
  }
}

std::span<const HistoryBlock> KnownHistory::blocks_from(const Element& lrm_resource) const {
  const auto found = blocks_.find(&lrm_resource);
  return found != blocks_.end() ? found->second : std::span<const HistoryBlock>();
}

}  // namespace forebeat
