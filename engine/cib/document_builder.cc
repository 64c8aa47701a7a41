#include "engine/cib/document_builder.h"

#include <utility>

#include "engine/cib/document_storage.h"

namespace forebeat {

DocumentBuilder::DocumentBuilder() : storage_(std::make_shared<DocumentStorage>()) {}

void DocumentBuilder::open(const char* name, std::span<const char* const> attributes, int line) {
  Name* previous = &intern(name);
  Element& element = storage_->new_element(previous->text);
  element.line_ = line;
  element.attribute_capacity_ = static_cast<std::uint32_t>(attributes.size() / 2);
  element.attributes_ = storage_->allocate<Attribute>(element.attribute_capacity_);
  // Every element begins with an id, so the second name is predicted from the element's.
  Name* const element_name = previous;
  for (std::size_t i = 0; i < attributes.size(); i += 2) {
    Name& attribute = intern_after(i == 0 ? first_attribute_ : *previous, attributes[i]);
    const std::string_view value = attributes[i + 1];
    if (attribute.last_value.view() != value) attribute.last_value = storage_->keep(value);
    std::construct_at(element.attributes_ + element.attribute_count_++, attribute.text,
                      attribute.last_value);
    previous = i == 0 ? element_name : &attribute;
  }
  if (!comments_.empty()) {
    element.comments_ = storage_->keep_comments(std::exchange(comments_, {}), {});
  }
  open_.push_back({&element, finished_.size()});
}

void DocumentBuilder::close() {
  const auto [element, first_child] = open_.back();
  open_.pop_back();
  const auto children = std::span<const Element* const>(finished_).subspan(first_child);
  element->children_ = storage_->copy(children, children.size());
  element->child_count_ = element->child_capacity_ = static_cast<std::uint32_t>(children.size());
  if (!comments_.empty()) {
    element->comments_ =
        storage_->keep_comments(element->leading_comments(), std::exchange(comments_, {}));
  }
  finished_.resize(first_child);
  if (!open_.empty()) {
    element->position_hint_ = static_cast<std::uint32_t>(first_child - open_.back().first_child);
  }
  finished_.push_back(element);
}

void DocumentBuilder::comment(std::string_view text) {
  if (!open_.empty()) comments_.push_back(storage_->keep(text));
}

Document DocumentBuilder::finish() && { return {std::move(storage_), finished_.front()}; }

DocumentBuilder::Name& DocumentBuilder::intern(std::string_view text) {
  if (const auto known = names_.find(text); known != names_.end()) return known->second;
  const StoredText stored = storage_->keep(text);
  return names_.emplace(stored.view(), Name{stored}).first->second;
}

DocumentBuilder::Name& DocumentBuilder::intern_after(Name& previous, std::string_view text) {
  if (previous.last_successor == nullptr || previous.last_successor->text.view() != text) {
    previous.last_successor = &intern(text);
  }
  return *previous.last_successor;
}

}  // namespace forebeat
