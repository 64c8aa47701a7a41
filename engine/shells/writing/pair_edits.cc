#include "engine/shells/writing/pair_edits.h"

#include <algorithm>

#include "engine/shells/settings.h"
#include "engine/shells/writing/additions.h"

namespace forebeat::shells {
namespace {

bool is_set(const Element& element) {
  return is_one_of(element.name(), {kMeta, kParameters, kProperties});
}

// `before` is null for a new set.
void compare_sets(const Element& owner, const Element* before, const Element& after,
                  std::vector<PairEdit>& edits) {
  for (const Element* pair : after.children("nvpair")) {
    const Element* old = before != nullptr ? before->child("nvpair", pair->id()) : nullptr;
    if (old == nullptr || old->attribute("value") != pair->attribute("value"))
      edits.push_back({&owner, &after, pair});
  }
  if (before == nullptr) return;
  for (const Element* pair : before->children("nvpair")) {
    if (after.child("nvpair", pair->id()) == nullptr)
      edits.push_back({&owner, &after, pair, /*is_removed=*/true});
  }
}

void compare(const Element& before, const Element& after, std::vector<PairEdit>& edits) {
  for (const bool sets : {false, true}) {
    for (std::size_t place = 0; place < after.children().size(); ++place) {
      const Element* child = after.children()[place];
      const Element* old = place < before.children().size() ? before.children()[place] : nullptr;
      if (child == old || is_set(*child) != sets) continue;
      if (sets) {
        compare_sets(after, old, *child, edits);
      } else if (old != nullptr) {
        compare(*old, *child, edits);
      }
    }
  }
}

void copy_attributes(Document& text, Element& to, const Element& from,
                     std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const MaybeText value = from.attribute(name)) text.set_attribute(to, name, *value);
  }
}

}  // namespace

std::vector<PairEdit> pair_edits(const Element& before, const Element& after) {
  std::vector<PairEdit> edits;
  compare(before, after, edits);
  return edits;
}

// cibadmin merges what it is given into the element of that name and id.
std::string cibadmin_command(const PairEdit& edit, const SecretFilter& secrets) {
  const std::string_view owner = edit.owner->name();
  const std::string_view scope = owner == "node"         ? "nodes"
                                 : owner == "crm_config" ? owner
                                                         : "resources";
  Document text(edit.is_removed ? "nvpair" : owner);
  copy_attributes(text, text.edit_root(), edit.is_removed ? *edit.pair : *edit.owner, {"id"});
  if (!edit.is_removed) {
    Element& set = text.append_child(text.edit_root(), edit.set->name());
    copy_attributes(text, set, *edit.set, {"id", "score"});
    text.append_copy(set, *edit.pair);
  }
  return concat({"cibadmin ", edit.is_removed ? "--delete" : "--modify", " --scope ", scope,
                 " --xml-text ", inline_xml(text.root(), secrets)});
}

}  // namespace forebeat::shells
