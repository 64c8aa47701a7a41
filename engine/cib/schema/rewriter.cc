#include "engine/cib/schema/rewriter.h"

#include <string>
#include <unordered_map>

#include "engine/base/refusal.h"

namespace forebeat {
namespace {

constexpr std::size_t kMostAddedBytes = std::size_t{128} << 20;
constexpr std::size_t kElementBytes = 128;
constexpr std::size_t kAttributeBytes = 32;

using ElementsById = std::unordered_map<std::string_view, const Element*>;

bool can_be_referred_to(const Element& element) {
  const std::string_view name = element.name();
  return is_attribute_set(element) || name == "nvpair" || name == "rule" || name == "operations" ||
         name == "resource_set";
}

void index_targets(const Element& element, ElementsById& targets) {
  if (can_be_referred_to(element) && !element.id().empty()) targets.emplace(element.id(), &element);
  for (const Element* child : element.children()) index_targets(*child, targets);
}

// Makes `blank` a copy of `original`, which refers to those of its parts that exist elsewhere.
void define(Rewriter& rewriter, Element& blank, const Element& original, ElementsById& present) {
  if (can_be_referred_to(original)) present.emplace(original.id(), &blank);
  for (const Attribute& each : original.attributes())
    rewriter.set(blank, each.name(), each.value());
  for (const Element* part : original.children()) {
    if (can_be_referred_to(*part) && !part->id().empty() && present.contains(part->id())) {
      rewriter.add_reference(blank, *part);
    } else {
      define(rewriter, rewriter.add(blank, part->name(), {}), *part, present);
    }
  }
}

void collect(Document& document, Element& parent, std::string_view name,
             std::vector<Element*>& found) {
  for (const Element* each : parent.children()) {
    const bool matches = name.empty() || each->name() == name;
    if (!matches && each->children().empty()) continue;
    Element& editable = document.edit_child(parent, *each);
    if (matches) found.push_back(&editable);
    collect(document, editable, name, found);
  }
}

std::size_t size_of(const Element& element) {
  std::size_t bytes = kElementBytes;
  for (const Attribute& each : element.attributes()) {
    bytes += kAttributeBytes + each.name().size() + each.value().size();
  }
  for (const StoredText text : element.leading_comments())
    bytes += kAttributeBytes + text.view().size();
  for (const StoredText text : element.closing_comments())
    bytes += kAttributeBytes + text.view().size();
  for (const Element* child : element.children()) bytes += size_of(*child);
  return bytes;
}

Element& edit_configuration(Document& document) {
  Element& root = document.edit_root();
  return document.edit_child(root, *root.child("configuration"));
}

}  // namespace

Rewriter::Rewriter(Document& document, Diagnostics& diagnostics, std::string_view release)
    : document_(document),
      diagnostics_(diagnostics),
      release_(release),
      configuration_(edit_configuration(document)) {}

Element* Rewriter::child(Element* parent, std::string_view name) {
  const Element* const found = parent != nullptr ? parent->child(name) : nullptr;
  return found != nullptr ? &document_.edit_child(*parent, *found) : nullptr;
}

std::vector<Element*> Rewriter::children(Element* parent, std::string_view name) {
  std::vector<Element*> found;
  if (parent == nullptr) return found;
  for (const Element* each : parent->children()) {
    if (name.empty() || each->name() == name)
      found.push_back(&document_.edit_child(*parent, *each));
  }
  return found;
}

std::vector<Element*> Rewriter::descendants(Element* parent, std::string_view name) {
  std::vector<Element*> found;
  if (parent != nullptr) collect(document_, *parent, name, found);
  return found;
}

void Rewriter::rename(Element& element, std::string_view name) {
  document_.rename(element, name);
  changed_ = true;
}

void Rewriter::set(Element& element, std::string_view name, std::string_view value) {
  charge(kAttributeBytes + name.size() + value.size());
  document_.set_attribute(element, name, value);
}

void Rewriter::unset(Element& element, std::string_view name) {
  document_.remove_attribute(element, name);
  changed_ = true;
}

void Rewriter::rename_attribute(Element& element, std::string_view from, std::string_view to) {
  const MaybeText value = element.attribute(from);
  if (!value) return;
  unset(element, from);
  set(element, to, *value);
}

Element& Rewriter::add(Element& parent, std::string_view name,
                       std::initializer_list<NameValue> attributes) {
  charge(kElementBytes);
  Element& element = document_.append_child(parent, name);
  for (const NameValue& attribute : attributes) set(element, attribute.name, attribute.value);
  return element;
}

Element& Rewriter::add_copy(Element& parent, const Element& original) {
  charge(size_of(original));
  return document_.append_copy(parent, original);
}

void Rewriter::add_reference(Element& parent, const Element& original) {
  add(parent, original.name(), {{"id-ref", original.attribute("id-ref").value_or(original.id())}});
}

void Rewriter::set_children(Element& parent, const std::vector<const Element*>& children) {
  document_.set_children(parent, children);
  changed_ = true;
}

void Rewriter::remove_if(Element* parent, const std::function<bool(Element&)>& unwanted) {
  if (parent == nullptr) return;
  std::vector<const Element*> kept;
  bool removing = false;
  const std::span<const Element* const> all = parent->children();
  for (std::size_t position = 0; position < all.size(); ++position) {
    Element& each = document_.edit_child(*parent, *all[position]);
    if (unwanted(each)) {
      if (!removing) kept.assign(all.data(), all.data() + position);
      removing = true;
      removed_.push_back(&each);
    } else if (removing) {
      kept.push_back(&each);
    }
  }
  if (removing) set_children(*parent, kept);
}

bool Rewriter::report_dropped(const Element& where, std::string_view what) {
  diagnostics_.warning("dropped-by-upgrade", where.source(),
                       concat({"the upgrade to Pacemaker ", release_, " drops ", what, " (",
                               where.name(), " ", abridged(where.id()), ")"}));
  return true;
}

void Rewriter::restore_lost_targets() {
  ElementsById lost;
  for (const Element* element : removed_) index_targets(*element, lost);
  if (lost.empty()) return;
  ElementsById present;
  index_targets(configuration_, present);
  std::vector<Element*> pending = descendants(&configuration_);
  for (std::size_t next = 0; next < pending.size(); ++next) {
    Element& reference = *pending[next];
    const auto target = lost.find(reference.attribute("id-ref").value_or(""));
    if (target == lost.end() || present.contains(target->first)) continue;
    if (target->second->name() != reference.name()) continue;
    unset(reference, "id-ref");
    define(*this, reference, *target->second, present);
    for (Element* part : descendants(&reference)) pending.push_back(part);
  }
}

void Rewriter::charge(std::size_t bytes) {
  changed_ = true;
  added_bytes_ += bytes;
  if (added_bytes_ <= kMostAddedBytes) return;
  refuse_over_limit("upgrade-limit", {},
                    concat({"upgrading this CIB's schema would add more than the limit of ",
                            std::to_string(kMostAddedBytes >> 20), " MiB"}));
}

bool is_attribute_set(const Element& element) {
  const std::string_view name = element.name();
  return name == "instance_attributes" || name == "meta_attributes" || name == "utilization" ||
         name == "cluster_property_set";
}

std::string_view pair_name(const Element& element) {
  return element.name() == "nvpair" ? element.attribute("name").value_or("") : "";
}

}  // namespace forebeat
