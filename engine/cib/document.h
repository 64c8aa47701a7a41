#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

#include "engine/base/diagnostics.h"
#include "engine/base/name_values.h"
#include "engine/base/release.h"
#include "engine/base/text.h"

namespace forebeat {

class DocumentStorage;
struct Comments;

// Text in a document's storage, where its size precedes it. It is half the size of a view.
class StoredText {
 public:
  std::string_view view() const {
    std::uint32_t size = 0;
    std::memcpy(&size, bytes_, sizeof size);
    return {bytes_ + sizeof size, size};
  }

 private:
  friend class DocumentStorage;

  const char* bytes_ = "\0\0\0";
};

class Attribute {
 public:
  Attribute(StoredText name, StoredText value) : name_(name), value_(value) {}

  std::string_view name() const { return name_.view(); }
  std::string_view value() const { return value_.view(); }

 private:
  friend class Document;

  StoredText name_;
  StoredText value_;
};

class NamedChildren;

// An XML element. It lives as long as any Document that holds it, and so does its text, even once
// an edit has replaced it.
class Element {
 public:
  std::string_view name() const { return name_.view(); }
  // 0 for an element that an edit made.
  int line() const { return line_; }

  std::span<const Attribute> attributes() const { return {attributes_, attribute_count_}; }
  MaybeText attribute(std::string_view name) const {
    for (const Attribute& candidate : attributes()) {
      if (same_name(candidate.name(), name)) return candidate.value();
    }
    return std::nullopt;
  }
  // Empty if there is none.
  std::string_view id() const { return attribute("id").value_or(""); }
  Source source() const { return {id(), line()}; }

  // Child elements, in document order. Adding or removing a child invalidates the range.
  std::span<const Element* const> children() const { return {children_, child_count_}; }
  NamedChildren children(std::string_view name) const;
  // The first child of that name, or null.
  const Element* child(std::string_view name) const;
  const Element* child(std::string_view name, std::string_view id) const;

  // The comments just before the element, and after its last child.
  std::span<const StoredText> leading_comments() const;
  std::span<const StoredText> closing_comments() const;

 private:
  friend class Document;
  friend class DocumentBuilder;
  friend class DocumentStorage;

  Element() = default;
  Element(const Element&) = default;

  StoredText name_;
  Attribute* attributes_ = nullptr;
  const Element** children_ = nullptr;
  std::uint32_t attribute_count_ = 0;
  std::uint32_t attribute_capacity_ = 0;
  std::uint32_t child_count_ = 0;
  std::uint32_t child_capacity_ = 0;
  int line_ = 0;
  std::uint32_t position_hint_ = 0;    // Where it last was among its siblings.
  std::uint32_t generation_ = 0;       // Of the storage that may edit it in place.
  const Element* identity_ = nullptr;  // The same for an element and its private copies.
  const Comments* comments_ = nullptr;
};

// The children of one name, for a range-based for loop.
class NamedChildren {
 public:
  struct End {};

  NamedChildren(std::span<const Element* const> children, std::string_view name)
      : rest_(children), name_(name) {
    skip_others();
  }

  NamedChildren begin() const { return *this; }
  static End end() { return {}; }
  const Element* operator*() const { return rest_.front(); }
  bool operator==(End /*end*/) const { return rest_.empty(); }
  void operator++() {
    rest_ = rest_.subspan(1);
    skip_others();
  }

 private:
  void skip_others() {
    while (!rest_.empty() && !same_name(rest_.front()->name(), name_)) rest_ = rest_.subspan(1);
  }

  std::span<const Element* const> rest_;
  std::string_view name_;
};

inline NamedChildren Element::children(std::string_view name) const { return {children(), name}; }

// Whether names, attributes and children are the same, and in the same order. What the two share is
// not looked into.
bool same_tree(const Element& a, const Element& b);

// A tree of elements with value semantics. A copy takes constant time and shares every element
// that neither side edits afterwards. Any number of threads may read and copy one document.
class Document {
 public:
  // A document with one empty element.
  explicit Document(std::string_view root_name);
  Document(const Document& other);
  Document(Document&& other) noexcept;
  Document& operator=(const Document& other);
  Document& operator=(Document&& other) noexcept;
  ~Document();

  const Element& root() const { return *root_; }

  // The Pacemaker that it is read and scheduled as. The reader sets it, and copies keep it.
  const Release& release() const { return release_; }
  void set_release(const Release& release) { release_ = release; }

  // Editing walks down from the root, taking a private copy of each shared element on the way.
  // After the document has been copied the walk must start again: editing through an older
  // reference throws std::logic_error. A `child` may be the shared original of a private copy.
  Element& edit_root();
  Element& edit_child(Element& parent, const Element& child);
  Element& append_child(Element& parent, std::string_view name);
  Element& insert_child(Element& parent, std::size_t position, std::string_view name);
  // Copies a whole subtree, of this or any other document.
  Element& append_copy(Element& parent, const Element& original);
  void remove_child(Element& parent, const Element& child);
  // Keeps, reorders or adopts elements of this document, each of which must end up in one place.
  void set_children(Element& parent, std::span<const Element* const> children);
  void rename(Element& element, std::string_view name);
  void set_attribute(Element& element, std::string_view name, std::string_view value);
  // Sets each in turn. No name may come twice.
  void set_attributes(Element& element, std::span<const NameValue> pairs);
  void remove_attribute(Element& element, std::string_view name);

 private:
  friend class DocumentBuilder;

  Document(std::shared_ptr<DocumentStorage> storage, const Element* root);

  bool owns(const Element& element) const;
  void require_owned(const Element& element) const;
  static std::size_t position_of(const Element& parent, const Element& child);
  void append_attribute(Element& element, const NameValue& pair, std::size_t expected);
  Element& deep_copy(const Element& original);
  void attach(Element& parent, std::size_t position, Element& child);

  std::shared_ptr<DocumentStorage> storage_;
  const Element* root_;
  Release release_;
};

}  // namespace forebeat
