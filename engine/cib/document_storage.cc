#include "engine/cib/document_storage.h"

#include <utility>

namespace forebeat {
namespace {

constexpr std::size_t kFirstBlockBytes = 8192;

}  // namespace

DocumentStorage::DocumentStorage(std::shared_ptr<DocumentStorage> previous)
    : memory_(kFirstBlockBytes),
      previous_(std::move(previous)),
      generation_(previous_ ? previous_->generation_ + 1 : 0) {}

// Releases a long line of generations in a loop, where recursion could exhaust the stack.
DocumentStorage::~DocumentStorage() {
  std::shared_ptr<DocumentStorage> next = std::move(previous_);
  while (next.use_count() == 1) next = std::shared_ptr<DocumentStorage>(next->previous_);
}

Element& DocumentStorage::new_element(StoredText name) {
  Element& element = *new (allocate<Element>(1)) Element();
  element.name_ = name;
  element.generation_ = generation_;
  element.identity_ = &element;
  return element;
}

Element& DocumentStorage::shallow_copy(const Element& original) {
  Element& element = *new (allocate<Element>(1)) Element(original);
  element.generation_ = generation_;
  element.attribute_capacity_ = element.attribute_count_;
  element.attributes_ = copy(original.attributes(), element.attribute_count_);
  element.child_capacity_ = element.child_count_;
  element.children_ = copy(original.children(), element.child_count_);
  return element;
}

const Comments* DocumentStorage::keep_comments(std::span<const StoredText> leading,
                                               std::span<const StoredText> closing) {
  return new (allocate<Comments>(1)) Comments{{copy(leading, leading.size()), leading.size()},
                                              {copy(closing, closing.size()), closing.size()}};
}

}  // namespace forebeat
