#include "engine/analysis/explain/inquiry.h"

#include "engine/analysis/explain/settings.h"

namespace forebeat::analysis {

const Decision* Inquiry::decision_on(const Resource& primitive) const {
  const auto found = decisions_->find(primitive.id);
  return found != decisions_->end() ? found->second : nullptr;
}

void Inquiry::add(Link link, const std::function<void()>& causes) {
  if (reasons_.size() >= kMostReasons || depth_ >= kDeepestReason) {
    truncated_ = true;
    return;
  }
  Reason& reason = reasons_.emplace_back(
      Reason{.depth = depth_, .code = link.code, .message = std::move(link.message)});
  if (link.resource != nullptr) reason.resource = name_of(*link.resource);
  for (const Node* node : link.nodes) reason.nodes.emplace_back(node->name);

  const std::size_t place = reasons_.size() - 1;
  ++depth_;
  if (causes) causes();
  --depth_;

  // A chain always ends at an element, be it only the resource's own.
  const bool ends_chain = reasons_.size() == place + 1;
  if (link.element == nullptr && ends_chain && link.resource != nullptr) {
    link.element = element_of(*link.resource);
  }
  if (link.element != nullptr) {
    reasons_[place].xml_id = link.element->id();
    reasons_[place].line = link.element->line();
  }
}

bool Inquiry::is_new(Topic topic, const void* subject, const void* detail) {
  return visited_.emplace(topic, subject, detail).second;
}

}  // namespace forebeat::analysis
