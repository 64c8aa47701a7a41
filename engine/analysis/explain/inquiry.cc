#include "engine/analysis/explain/inquiry.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/analysis/explain/settings.h"
#include "engine/analysis/explain/summary.h"

namespace forebeat::analysis {

const Decision* Inquiry::decision_on(const Resource& primitive) const {
  const auto found = decisions_->find(primitive.id);
  return found != decisions_->end() ? found->second : nullptr;
}

void Inquiry::add(Link link, const std::function<void()>& causes) {
  if (entries_.size() > kMostReasons || depth_ >= kDeepestReason) {
    truncated_ = true;
    return;
  }
  cluster_->budget.charge(1 + link.nodes.size());
  const bool is_preference = link.is_preference;
  const auto [known, is_first] = by_message_.try_emplace(link.message, entries_.size());
  const std::size_t index = known->second;
  if (is_first) {
    entries_[current_].causes.push_back(index);
    link.is_aside = aside_;
    entries_.push_back({.link = std::move(link)});
  } else {
    entries_[index].link.is_aside = entries_[index].link.is_aside && aside_;
    entries_[current_].told_above = true;
    ++repeats_;
  }
  if (!causes) return;

  // What leads back to something that is still being explained goes on from where it is.
  const bool was_open = std::exchange(entries_[index].open, true);
  const std::size_t outer = std::exchange(current_, was_open ? current_ : index);
  ++depth_;
  if (is_preference) {
    aside(causes);
  } else {
    causes();
  }
  --depth_;
  current_ = outer;
  entries_[index].open = was_open;
}

void Inquiry::aside(const std::function<void()>& causes) {
  const bool outer = std::exchange(aside_, true);
  causes();
  aside_ = outer;
}

bool Inquiry::is_new(Topic topic, const void* subject, const void* detail) {
  const bool is_first = visited_.emplace(topic, subject, detail).second;
  if (!is_first) entries_[current_].told_above = true;
  return is_first;
}

std::vector<Reason> Inquiry::take_reasons() {
  std::vector<Reason> reasons;
  for (const std::size_t index : entries_[kRoot].causes) flatten(index, 0, reasons);
  return reasons;
}

std::vector<Link> Inquiry::take_links() {
  std::vector<Link> links;
  for (Entry& entry : std::span(entries_).subspan(1)) links.push_back(std::move(entry.link));
  return links;
}

void Inquiry::flatten(std::size_t index, int depth, std::vector<Reason>& reasons) {
  Entry& entry = entries_[index];
  Link& link = entry.link;
  const bool ends_chain = entry.causes.empty();
  Reason reason{.depth = depth, .code = link.code, .message = std::move(link.message)};
  if (link.resource != nullptr) reason.resource = name_of(*link.resource);
  for (const Node* node : link.nodes) reason.nodes.emplace_back(node->name);
  // A chain always ends at an element, be it only the resource's own.
  if (link.element == nullptr && ends_chain && link.resource != nullptr) {
    link.element = element_of(*link.resource);
  }
  if (link.element != nullptr) {
    reason.xml_id = link.element->id();
    reason.line = link.element->line();
  }
  const bool refers_back = ends_chain && entry.told_above;
  if (refers_back && link.code == "part") reason.message += ", for a cause given above";
  reason.weight = link.is_preference
                      ? Weight::kDetail
                      : weight_of(reason.code, link.element, ends_chain && !refers_back);
  if (link.is_aside) reason.weight = std::min(reason.weight, Weight::kDetail);
  reasons.push_back(std::move(reason));
  for (const std::size_t cause : entry.causes) flatten(cause, depth + 1, reasons);
}

}  // namespace forebeat::analysis
