#include "engine/cib/document.h"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/cib/document_storage.h"

namespace forebeat {
namespace {

constexpr std::size_t kFewSiblings = 256;

std::uint32_t grown(std::uint32_t capacity) { return std::max(capacity * 2, 4U); }

std::vector<StoredText> keep_all(DocumentStorage& storage, std::span<const StoredText> texts) {
  std::vector<StoredText> kept;
  for (const StoredText text : texts) kept.push_back(storage.keep(text.view()));
  return kept;
}

}  // namespace

const Element* Element::child(std::string_view name) const {
  for (const Element* candidate : children()) {
    if (same_name(candidate->name(), name)) return candidate;
  }
  return nullptr;
}

const Element* Element::child(std::string_view name, std::string_view id) const {
  for (const Element* candidate : children(name)) {
    if (same_name(candidate->id(), id)) return candidate;
  }
  return nullptr;
}

std::span<const StoredText> Element::leading_comments() const {
  return comments_ != nullptr ? comments_->leading : std::span<const StoredText>();
}

std::span<const StoredText> Element::closing_comments() const {
  return comments_ != nullptr ? comments_->closing : std::span<const StoredText>();
}

bool same_tree(const Element& a, const Element& b) {
  if (&a == &b) return true;
  const auto same_attribute = [](const Attribute& one, const Attribute& other) {
    return one.name() == other.name() && one.value() == other.value();
  };
  const auto same_child = [](const Element* one, const Element* other) {
    return same_tree(*one, *other);
  };
  return a.name() == b.name() &&
         std::ranges::equal(a.attributes(), b.attributes(), same_attribute) &&
         std::ranges::equal(a.children(), b.children(), same_child);
}

Document::Document(std::string_view root_name)
    : storage_(std::make_shared<DocumentStorage>()),
      root_(&storage_->new_element(storage_->keep(root_name))) {}

Document::Document(std::shared_ptr<DocumentStorage> storage, const Element* root)
    : storage_(std::move(storage)), root_(root) {}

Document::Document(const Document& other)
    : storage_(other.storage_), root_(other.root_), release_(other.release_) {
  storage_->freeze();
}

Document& Document::operator=(const Document& other) {
  if (this != &other) *this = Document(other);
  return *this;
}

Document::Document(Document&& other) noexcept = default;
Document& Document::operator=(Document&& other) noexcept = default;
Document::~Document() = default;

Element& Document::edit_root() {
  if (storage_->frozen()) storage_ = std::make_shared<DocumentStorage>(storage_);
  if (!owns(*root_)) root_ = &storage_->shallow_copy(*root_);
  return const_cast<Element&>(*root_);
}

Element& Document::edit_child(Element& parent, const Element& child) {
  require_owned(parent);
  if (owns(child)) return const_cast<Element&>(child);
  const Element*& slot = parent.children_[position_of(parent, child)];
  if (!owns(*slot)) slot = &storage_->shallow_copy(*slot);
  return const_cast<Element&>(*slot);
}

Element& Document::append_child(Element& parent, std::string_view name) {
  return insert_child(parent, parent.child_count_, name);
}

Element& Document::insert_child(Element& parent, std::size_t position, std::string_view name) {
  require_owned(parent);
  Element& child = storage_->new_element(storage_->keep(name));
  attach(parent, std::min<std::size_t>(position, parent.child_count_), child);
  return child;
}

Element& Document::append_copy(Element& parent, const Element& original) {
  require_owned(parent);
  Element& child = deep_copy(original);
  attach(parent, parent.child_count_, child);
  return child;
}

void Document::remove_child(Element& parent, const Element& child) {
  require_owned(parent);
  const Element** const slot = parent.children_ + position_of(parent, child);
  std::copy(slot + 1, parent.children_ + parent.child_count_, slot);
  --parent.child_count_;
}

void Document::set_children(Element& parent, std::span<const Element* const> children) {
  require_owned(parent);
  parent.children_ = storage_->copy(children, children.size());
  parent.child_count_ = parent.child_capacity_ = static_cast<std::uint32_t>(children.size());
  for (std::uint32_t position = 0; position < parent.child_count_; ++position) {
    const Element*& slot = parent.children_[position];
    // Among few siblings a search is cheaper than the copy that a new hint would take.
    if (slot->position_hint_ == position || (!owns(*slot) && children.size() <= kFewSiblings)) {
      continue;
    }
    if (!owns(*slot)) slot = &storage_->shallow_copy(*slot);
    const_cast<Element*>(slot)->position_hint_ = position;
  }
}

void Document::rename(Element& element, std::string_view name) {
  require_owned(element);
  element.name_ = storage_->keep(name);
}

void Document::set_attribute(Element& element, std::string_view name, std::string_view value) {
  require_owned(element);
  for (Attribute& attribute : std::span(element.attributes_, element.attribute_count_)) {
    if (!same_name(attribute.name(), name)) continue;
    if (attribute.value() != value) attribute.value_ = storage_->keep(value);
    return;
  }
  append_attribute(element, {name, value},
                   grown(element.attribute_count_) - element.attribute_count_);
}

// An element that is written again mostly has its attributes in the same order.
void Document::set_attributes(Element& element, std::span<const NameValue> pairs) {
  require_owned(element);
  const std::span<Attribute> old(element.attributes_, element.attribute_count_);
  auto next = old.begin();
  for (const NameValue& pair : pairs) {
    const auto is_named = [&](const Attribute& each) { return same_name(each.name(), pair.name); };
    if (next == old.end() || !is_named(*next)) next = std::ranges::find_if(old, is_named);
    if (next != old.end()) {
      Attribute& attribute = element.attributes_[next++ - old.begin()];
      if (!same_name(attribute.value(), pair.value)) attribute.value_ = storage_->keep(pair.value);
      continue;
    }
    append_attribute(element, pair, pairs.data() + pairs.size() - &pair);
  }
}

// If it needs more room, it makes some for `expected` attributes, this one included.
void Document::append_attribute(Element& element, const NameValue& pair, std::size_t expected) {
  if (element.attribute_count_ == element.attribute_capacity_) {
    element.attribute_capacity_ = element.attribute_count_ + static_cast<std::uint32_t>(expected);
    element.attributes_ = storage_->copy(element.attributes(), element.attribute_capacity_);
  }
  std::construct_at(element.attributes_ + element.attribute_count_++, storage_->keep(pair.name),
                    storage_->keep(pair.value));
}

void Document::remove_attribute(Element& element, std::string_view name) {
  require_owned(element);
  const Attribute* const end =
      std::remove_if(element.attributes_, element.attributes_ + element.attribute_count_,
                     [&](const Attribute& attribute) { return attribute.name() == name; });
  element.attribute_count_ = static_cast<std::uint32_t>(end - element.attributes_);
}

bool Document::owns(const Element& element) const {
  return element.generation_ == storage_->generation() && !storage_->frozen();
}

void Document::require_owned(const Element& element) const {
  if (!owns(element)) throw std::logic_error("an element was edited after its document was copied");
}

// Searches outwards from the hint, which is off only by the siblings added or removed before it.
std::size_t Document::position_of(const Element& parent, const Element& child) {
  const std::span<const Element* const> siblings = parent.children();
  const std::size_t hint = std::min<std::size_t>(child.position_hint_, siblings.size());
  for (std::size_t distance = 0; distance <= siblings.size(); ++distance) {
    for (const std::size_t at : {hint + distance, hint - distance}) {
      if (at < siblings.size() && siblings[at]->identity_ == child.identity_) return at;
    }
  }
  throw std::logic_error("an element was edited through another's parent");
}

Element& Document::deep_copy(const Element& original) {
  Element& copy = storage_->new_element(storage_->keep(original.name()));
  copy.line_ = original.line_;
  copy.attribute_capacity_ = original.attribute_count_;
  copy.attributes_ = storage_->allocate<Attribute>(copy.attribute_capacity_);
  for (const Attribute& attribute : original.attributes()) {
    std::construct_at(copy.attributes_ + copy.attribute_count_++, storage_->keep(attribute.name()),
                      storage_->keep(attribute.value()));
  }
  if (original.comments_ != nullptr) {
    copy.comments_ = storage_->keep_comments(keep_all(*storage_, original.leading_comments()),
                                             keep_all(*storage_, original.closing_comments()));
  }
  for (const Element* child : original.children()) {
    attach(copy, copy.child_count_, deep_copy(*child));
  }
  return copy;
}

void Document::attach(Element& parent, std::size_t position, Element& child) {
  if (parent.child_count_ == parent.child_capacity_) {
    parent.child_capacity_ = grown(parent.child_capacity_);
    parent.children_ = storage_->copy(parent.children(), parent.child_capacity_);
  }
  const Element** const end = parent.children_ + parent.child_count_++;
  std::copy_backward(parent.children_ + position, end, end + 1);
  parent.children_[position] = &child;
  child.position_hint_ = static_cast<std::uint32_t>(position);
}

}  // namespace forebeat
