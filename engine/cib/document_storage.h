#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <span>
#include <string_view>

#include "engine/base/arena.h"
#include "engine/cib/document.h"

namespace forebeat {

struct Comments {
  std::span<const StoredText> leading;
  std::span<const StoredText> closing;
};

// The memory behind one generation of a document. Copying the document freezes it, and the next
// edit on either side starts a new generation that keeps this one alive.
class DocumentStorage {
 public:
  explicit DocumentStorage(std::shared_ptr<DocumentStorage> previous = nullptr);
  ~DocumentStorage();

  std::uint32_t generation() const { return generation_; }
  bool frozen() const { return frozen_.load(std::memory_order_relaxed); }
  void freeze() { frozen_.store(true, std::memory_order_relaxed); }

  StoredText keep(std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    char* const bytes = allocate<char>(sizeof size + size);
    std::memcpy(bytes, &size, sizeof size);
    std::copy(text.begin(), text.end(), bytes + sizeof size);
    StoredText stored;
    stored.bytes_ = bytes;
    return stored;
  }

  template <typename Item>
  Item* allocate(std::size_t count) {
    if (count == 0) return nullptr;
    return static_cast<Item*>(memory_.allocate(count * sizeof(Item), alignof(Item)));
  }

  template <typename Item>
  Item* copy(std::span<const Item> items, std::size_t capacity) {
    Item* const copies = allocate<Item>(capacity);
    std::uninitialized_copy(items.begin(), items.end(), copies);
    return copies;
  }

  Element& new_element(StoredText name);
  // Shares the original's text and children, but not the arrays that list them.
  Element& shallow_copy(const Element& original);
  const Comments* keep_comments(std::span<const StoredText> leading,
                                std::span<const StoredText> closing);

 private:
  Arena memory_;
  std::shared_ptr<DocumentStorage> previous_;
  std::uint32_t generation_;
  std::atomic<bool> frozen_ = false;
};

}  // namespace forebeat
