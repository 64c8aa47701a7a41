#include "engine/scenario/configuration_editor.h"

#include <algorithm>
#include <cctype>

namespace forebeat::scenario {
namespace {

bool holds(const Element& element, const std::function<bool(const Element&)>& test) {
  return test(element) || std::ranges::any_of(element.children(), [&](const Element* child) {
           return holds(*child, test);
         });
}

bool is_pair_named(const Element& element, std::string_view name) {
  return element.name() == "nvpair" && element.attribute("name") == name;
}

// Of sets with equal scores the last wins, and a template's come first.
bool beats_all_others(const Element& set, const Element& owner) {
  const Element* last = nullptr;
  for (const Element* each : owner.children(set.name())) last = each;
  return last->id() == set.id() && set.attribute("score") == "INFINITY";
}

// Editing a child replaces it in its parent's list, so loops that edit go over a copy.
std::vector<const Element*> children_of(const Element& parent) {
  return {parent.children().begin(), parent.children().end()};
}

}  // namespace

bool is_resource_element(const Element& element) {
  const std::string_view name = element.name();
  return name == "primitive" || name == "group" || name == "clone" || name == "bundle";
}

ConfigurationEditor::ConfigurationEditor(Document& cib)
    : cib_(cib),
      configuration_(cib.edit_child(cib.edit_root(), *cib.root().child("configuration"))) {}

Element& ConfigurationEditor::section(std::string_view name) {
  return cib_.edit_child(configuration_, *configuration_.child(name));
}

Element* ConfigurationEditor::resource(std::string_view id) {
  return find_resource(section("resources"), id);
}

Element* ConfigurationEditor::find_resource(Element& parent, std::string_view id) {
  const auto is_it = [&](const Element& each) {
    return is_resource_element(each) && each.id() == id;
  };
  for (const Element* child : parent.children()) {
    if (!holds(*child, is_it)) continue;
    Element& edited = cib_.edit_child(parent, *child);
    return is_it(edited) ? &edited : find_resource(edited, id);
  }
  return nullptr;
}

std::vector<std::string_view> ConfigurationEditor::resource_ids() const {
  std::vector<std::string_view> ids;
  holds(*configuration_.child("resources"), [&](const Element& each) {
    if (is_resource_element(each)) ids.push_back(each.id());
    return false;
  });
  return ids;
}

std::vector<const Element*> ConfigurationEditor::sources_above(std::string_view id) const {
  std::vector<const Element*> sources;
  const auto is_it = [&](const Element& each) {
    return is_resource_element(each) && each.id() == id;
  };
  holds(*configuration_.child("resources"), [&](const Element& each) {
    if (is_resource_element(each) && !is_it(each) && holds(each, is_it)) sources.push_back(&each);
    return is_it(each);
  });
  if (const Element* defaults = configuration_.child("rsc_defaults")) sources.push_back(defaults);
  return sources;
}

Element& ConfigurationEditor::node(std::string_view name) {
  Element& nodes = section("nodes");
  for (const Element* node : nodes.children("node")) {
    if (equals_ignoring_case(node->attribute("uname"), name)) return cib_.edit_child(nodes, *node);
  }
  Element& added = cib_.append_child(nodes, "node");
  cib_.set_attribute(added, "id", name);
  cib_.set_attribute(added, "uname", name);
  cib_.set_attribute(added, "type", "remote");
  return added;
}

const Element& ConfigurationEditor::target_of(const Element& element) const {
  const Element* target = &element;
  if (const MaybeText id = element.attribute("id-ref")) {
    holds(configuration_, [&](const Element& each) {
      if (each.id() == *id) target = &each;
      return target != &element;
    });
  }
  return *target;
}

const Element* ConfigurationEditor::template_of(const Element& owner) const {
  const MaybeText id = owner.attribute("template");
  return id ? configuration_.child("resources")->child("template", *id) : nullptr;
}

bool ConfigurationEditor::borrows(const Element& owner, std::string_view kind,
                                  std::string_view name) const {
  const auto lends = [&](const Element& holder) {
    for (const Element* set : holder.children(kind)) {
      for (const Element* pair : target_of(*set).children("nvpair")) {
        const bool is_own =
            &holder == &owner && !set->attribute("id-ref") && !pair->attribute("id-ref");
        if (!is_own && is_pair_named(target_of(*pair), name)) return true;
      }
    }
    return false;
  };
  const Element* model = template_of(owner);
  return lends(owner) || (model != nullptr && lends(*model));
}

bool ConfigurationEditor::set_pair(Element& owner, std::string_view kind, std::string_view name,
                                   std::string_view value) {
  bool changed = false;
  bool always_set = false;
  const bool is_contested = borrows(owner, kind, name) && may_be_outranked(owner, kind);
  for (const Element* set : children_of(owner)) {
    if (set->name() != kind) continue;
    for (const Element* pair : children_of(*set)) {
      if (!is_pair_named(*pair, name)) continue;
      always_set = always_set || (set->child("rule") == nullptr &&
                                  (!is_contested || beats_all_others(*set, owner)));
      if (pair->attribute("value") == value) continue;
      cib_.set_attribute(cib_.edit_child(cib_.edit_child(owner, *set), *pair), "value", value);
      changed = true;
    }
  }
  if (always_set) return changed;
  Element& set = deciding_set(owner, kind, is_contested);
  const std::string id = fresh_id(concat({set.id(), "-", name}));
  Element& pair = cib_.append_child(set, "nvpair");
  cib_.set_attribute(pair, "id", id);
  cib_.set_attribute(pair, "name", name);
  cib_.set_attribute(pair, "value", value);
  return true;
}

// A template's sets lose to the owner's unless they have a score.
bool ConfigurationEditor::may_be_outranked(const Element& owner, std::string_view kind) const {
  const auto is_strong = [&](const Element& each) {
    return each.attribute("id-ref") || (each.name() == kind && each.attribute("score"));
  };
  const Element* model = template_of(owner);
  return holds(owner, is_strong) || (model != nullptr && holds(*model, is_strong));
}

// A set without a rule, in which nothing that is borrowed can overrule a new pair.
Element& ConfigurationEditor::deciding_set(Element& owner, std::string_view kind,
                                           bool is_contested) {
  for (const Element* set : owner.children(kind)) {
    if (set->child("rule") == nullptr && !set->attribute("id-ref") && !is_contested)
      return cib_.edit_child(owner, *set);
  }
  const std::string id =
      fresh_id(concat({owner.attribute("uname").value_or(owner.id()), "-", kind}));
  Element& set = cib_.append_child(owner, kind);
  cib_.set_attribute(set, "id", id);
  if (is_contested) cib_.set_attribute(set, "score", "INFINITY");
  return set;
}

bool ConfigurationEditor::remove_pair(Element& owner, std::string_view kind,
                                      std::string_view name) {
  const auto is_it = [&](const Element& each) { return is_pair_named(each, name); };
  std::size_t removed = 0;
  for (const Element* set : children_of(owner)) {
    if (set->name() == kind && holds(*set, is_it)) {
      removed += remove_if(cib_.edit_child(owner, *set), is_it);
    }
  }
  return removed > 0;
}

std::size_t ConfigurationEditor::remove_if(Element& parent,
                                           const std::function<bool(const Element&)>& test) {
  std::size_t removed = 0;
  for (const Element* child : children_of(parent)) {
    if (test(*child)) {
      cib_.remove_child(parent, *child);
      ++removed;
    } else if (holds(*child, test)) {
      removed += remove_if(cib_.edit_child(parent, *child), test);
    }
  }
  return removed;
}

std::string ConfigurationEditor::fresh_id(std::string_view stem) const {
  std::string valid(stem);
  std::ranges::replace_if(
      valid, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; }, '.');
  if (std::isalpha(static_cast<unsigned char>(valid.front())) == 0) valid.insert(0, "id-");
  std::string id = valid;
  const auto has_it = [&](const Element& each) { return each.id() == id; };
  for (int serial = 2; holds(configuration_, has_it); ++serial) {
    id = concat({valid, "-", std::to_string(serial)});
  }
  return id;
}

}  // namespace forebeat::scenario
