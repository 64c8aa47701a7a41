#include "engine/shells/draft.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/base/xml_name.h"
#include "engine/cib/document_builder.h"

namespace forebeat::shells {
namespace {

// With its attributes and its entries in the indexes.
constexpr std::uint64_t kBytesPerItem = 1024;

bool is_member_reference(const Item& item) {
  return item.name == "resource_ref" || item.name == "obj_ref";
}

// A node's id is corosync's, and may equal any other.
bool defines_id(const Item& item) {
  return !is_member_reference(item) &&
         !is_one_of(item.name, {"node", "role", "acl_target", "crmsh-ref"});
}

void build(DocumentBuilder& builder, std::string_view name, const Pairs& attributes, int line) {
  std::vector<NameValue> views;
  for (const Pair& attribute : attributes) views.push_back({attribute.name, attribute.value});
  builder.open(name, views, line);
}

void build_tree(DocumentBuilder& builder, const Item& item, Draft::Lines lines) {
  const bool has_line = lines == Draft::Lines::kOfText || !item.edited;
  build(builder, item.name, item.attributes, has_line ? item.line : 0);
  for (const Item* child : item.children) build_tree(builder, *child, lines);
  builder.close();
}

}  // namespace

Item* Item::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &Item::name);
  return found == children.end() ? nullptr : *found;
}

std::vector<Item*> Item::each(std::string_view wanted) const {
  std::vector<Item*> found;
  std::ranges::copy_if(children, std::back_inserter(found),
                       [&](const Item* each) { return wanted.empty() || each->name == wanted; });
  return found;
}

bool is_resource(const Item& item) {
  return is_one_of(item.name, {"primitive", "group", "clone", "master", "bundle"});
}

bool is_constraint(const Item& item) {
  return is_one_of(item.name, {"rsc_location", "rsc_colocation", "rsc_order", "rsc_ticket"});
}

bool is_reference(const Item& item, std::string_view attribute) {
  if (attribute == "id") return is_member_reference(item);
  return is_one_of(attribute, {"rsc", "with-rsc", "first", "then", "rsc-pattern"}) &&
         is_constraint(item);
}

Draft::Draft(const Element* configuration, const WorkLimits& limits) : budget_(limits) {
  items_.push_back({.name = "configuration", .line = configuration ? configuration->line() : 0});
  if (configuration != nullptr) {
    for (const Element* child : configuration->children()) add_copy(root(), *child);
  }
  for (const char* name : {"crm_config", "nodes", "resources", "constraints"}) section(name);
}

void Draft::begin_command(int line, int batch) {
  line_ = line;
  batch_ = batch;
}

Item& Draft::child_of(Item& parent, std::string_view name) {
  Item* const found = parent.child(name);
  return found != nullptr ? *found : add(parent, name);
}

Item* Draft::find(std::string_view id) const {
  const auto found = ids_.find(std::string(id));
  if (found == ids_.end()) return nullptr;
  return !found->second->removed && found->second->id() == id ? found->second : nullptr;
}

Item* Draft::find_node(std::string_view name) const {
  const auto found = nodes_.find(lower_case(name));
  return found != nodes_.end() && !found->second->removed ? found->second : nullptr;
}

std::vector<Item*> Draft::referrers(std::string_view id) {
  std::vector<Item*>& found = referrers_[std::string(id)];
  budget_.charge(found.size());
  std::erase_if(found, [&](const Item* item) {
    return item->removed || std::ranges::none_of(item->attributes, [&](const Pair& attribute) {
             return attribute.value == id && is_reference(*item, attribute.name);
           });
  });
  return found;
}

Item& Draft::attach(Item& parent, std::string_view name, int line) {
  budget_.charge_memory(kBytesPerItem);
  Item& item = items_.emplace_back(Item{.name = std::string(name), .parent = &parent});
  item.place = parent.children.insert(parent.children.end(), &item);
  item.batch = batch_;
  note_change(item, line);
  return item;
}

Item& Draft::add(Item& parent, std::string_view name, const Pairs& attributes, int line) {
  Item& item = attach(parent, name, line);
  for (const Pair& attribute : attributes) set(item, attribute.name, attribute.value, item.line);
  return item;
}

Item& Draft::add_named(Item& parent, std::string_view name, MaybeText id, std::string_view stem,
                       int line) {
  const int place = line != 0 ? line : line_;
  if (id && !is_xml_name(*id)) refuse_at(place, concat({"'", abridged(*id), "' is no valid id"}));
  if (const Item* taken = id ? find(*id) : nullptr) {
    refuse_at(place, concat({"the id '", abridged(*id), "' is already that of a ", taken->name}),
              "duplicate-id");
  }
  Item& item = add(parent, name, {{"id", id ? std::string(*id) : fresh_id(stem)}}, line);
  item.id_is_made = !id;
  if (is_resource(item) || is_constraint(item)) claim(std::string(item.id()));
  return item;
}

Item& Draft::add_copy(Item& parent, const Element& original) {
  Item& item = attach(parent, original.name(), original.line());
  for (const Attribute& attribute : original.attributes()) {
    item.attributes.push_back({std::string(attribute.name()), std::string(attribute.value())});
    index(item, item.attributes.back());
  }
  for (const Element* child : original.children()) add_copy(item, *child);
  return item;
}

void Draft::set(Item& item, std::string_view name, std::string_view value, int line) {
  budget_.charge(item.attributes.size());
  if (!is_xml_name(name)) refuse_at(line != 0 ? line : line_, "an option has no valid name");
  auto found = std::ranges::find(item.attributes, name, &Pair::name);
  if (found != item.attributes.end() && found->value == value) return;
  // The views may be of the item's own attributes.
  Pair attribute{std::string(name), std::string(value)};
  if (found == item.attributes.end()) found = item.attributes.emplace(found);
  *found = std::move(attribute);
  index(item, *found);
  note_change(item, line);
}

void Draft::set_all(Item& item, const Pairs& attributes) {
  const int line = item.batch == batch_ ? item.line : 0;
  for (const Pair& attribute : attributes) set(item, attribute.name, attribute.value, line);
}

void Draft::unset(Item& item, std::string_view name) {
  const auto is_it = [&](const Pair& attribute) { return attribute.name == name; };
  if (std::erase_if(item.attributes, is_it) > 0) note_change(item, 0);
}

void Draft::move(Item& item, Item& parent, Item* before) {
  if (before == &item) return;
  if (batch_ != 0) {
    if (&parent != item.parent) removals_[std::string(item.id())] = line_;
    // What the commands have made keeps the line that made it.
    if (item.batch == 0) note_change(item, 0);
    if (parent.batch == 0) note_change(parent, 0);
  }
  parent.children.splice(before != nullptr ? before->place : parent.children.end(),
                         item.parent->children, item.place);
  item.parent = &parent;
}

void Draft::remove(Item& item) {
  if (item.removed) return;
  if (is_resource(item) || is_constraint(item)) claim(std::string(item.id()));
  if (first_change_ == 0) first_change_ = batch_;
  item.parent->children.erase(item.place);
  forget(item);
}

void Draft::forget(Item& item) {
  item.removed = true;
  removals_[std::string(item.id())] = line_;
  for (Item* child : item.children) forget(*child);
}

void Draft::claim(std::string subject) {
  const auto [entry, is_new] = claims_.try_emplace(std::move(subject), batch_);
  contested_ = contested_ || entry->second != batch_;
}

void Draft::index(Item& item, const Pair& attribute) {
  if (is_reference(item, attribute.name)) {
    std::vector<Item*>& referrers = referrers_[attribute.value];
    if (referrers.empty() || referrers.back() != &item) referrers.push_back(&item);
  } else if (attribute.name == "id" && defines_id(item) && find(attribute.value) == nullptr) {
    ids_[attribute.value] = &item;
  } else if (attribute.name == "uname") {
    nodes_[lower_case(attribute.value)] = &item;
  }
}

void Draft::note_change(Item& item, int line) {
  item.line = line != 0 ? line : line_;
  item.edited = batch_ != 0;
  if (first_change_ == 0) first_change_ = batch_;
}

std::string Draft::fresh_id(std::string_view stem) {
  // Ids are made from their parents', so without a bound they would grow with the depth of a rule.
  constexpr std::size_t kLongestStem = 400;
  std::string valid(stem);
  std::erase_if(valid, [&](char c) {
    return static_cast<unsigned char>(c) > '~' || c == ':' || !is_xml_name(std::string{'a', c});
  });
  valid.resize(std::min(valid.size(), kLongestStem));
  if (!is_xml_name(valid)) valid.insert(0, "id-");
  std::string id = valid;
  while (find(id) != nullptr) id = concat({valid, "-", std::to_string(++serials_[valid])});
  return id;
}

Document Draft::to_document(const Pairs& root_attributes, Lines lines) const {
  DocumentBuilder builder;
  build(builder, "cib", root_attributes, 0);
  build_tree(builder, items_.front(), lines);
  build(builder, "status", {}, 0);
  builder.close();
  builder.close();
  return std::move(builder).finish();
}

}  // namespace forebeat::shells
