#include "engine/cib/document_builder.h"

#include <utility>

#include "engine/cib/document_storage.h"

namespace forebeat {

DocumentBuilder::DocumentBuilder() : storage_(std::make_shared<DocumentStorage>()) {}

bool DocumentBuilder::open(std::string_view name, std::span<const NameValue> attributes, int line) {
  Name& element_name = intern(name);
  Element& element = storage_->new_element(element_name.text);
  element.line_ = line;
  element.attribute_count_ = element.attribute_capacity_ =
      static_cast<std::uint32_t>(attributes.size());
  element.attributes_ = storage_->allocate<Attribute>(attributes.size());
  bool distinct = true;
  Name* previous = &first_attribute_;
  for (std::size_t place = 0; place < attributes.size(); ++place) {
    const NameValue& given = attributes[place];
    Name*& expected = previous->last_successor;
    if (expected == nullptr || !same_name(expected->text.view(), given.name))
      expected = &intern(given.name);
    Name& attribute = *expected;
    distinct &= std::exchange(attribute.last_holder, &element) != &element;
    if (!same_name(attribute.last_value.view(), given.value))
      attribute.last_value = storage_->keep(given.value);
    std::construct_at(element.attributes_ + place, attribute.text, attribute.last_value);
    // Every element begins with an id, so the second name is predicted from the element's.
    previous = place == 0 ? &element_name : &attribute;
  }
  if (!comments_.empty()) {
    element.comments_ = storage_->keep_comments(std::exchange(comments_, {}), {});
  }
  open_.push_back({&element, finished_.size()});
  return distinct;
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

}  // namespace forebeat
