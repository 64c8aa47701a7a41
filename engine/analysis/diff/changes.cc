#include "engine/analysis/diff/changes.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "engine/base/words.h"
#include "engine/scenario/configuration_editor.h"

namespace forebeat::analysis {
namespace {

using enum ConfigurationChange::Kind;
using Path = std::vector<const Element*>;

// An element of either configuration, with its counterpart if it has one.
struct Match {
  const Element* old = nullptr;
  const Element* proposed = nullptr;
};

bool is_named_pair(const Element& element) {
  return element.name() == "nvpair" && element.attribute("name");
}

std::string key_of(const Element& element) {
  const std::string_view identity = is_named_pair(element)
                                        ? *element.attribute("name")
                                        : element.attribute("id-ref").value_or(element.id());
  return concat({element.name(), " ", identity});
}

// In the proposal's order; what it lacks follows the element that it used to follow.
std::vector<Match> match_children(const Element& old, const Element& proposed) {
  std::multimap<std::string, std::size_t> unmatched;
  for (std::size_t place = 0; place < old.children().size(); ++place) {
    unmatched.emplace(key_of(*old.children()[place]), place);
  }
  std::vector<std::optional<std::size_t>> counterparts;
  std::vector<bool> kept(old.children().size());
  for (const Element* child : proposed.children()) {
    const auto [found, end] = unmatched.equal_range(key_of(*child));
    counterparts.push_back(found == end ? std::nullopt : std::optional(found->second));
    if (found == end) continue;
    kept[found->second] = true;
    unmatched.erase(found);
  }
  std::vector<Match> matches;
  const auto add_removed_from = [&](std::size_t place) {
    for (; place < kept.size() && !kept[place]; ++place) matches.push_back({old.children()[place]});
  };
  add_removed_from(0);
  for (std::size_t place = 0; place < counterparts.size(); ++place) {
    const std::optional<std::size_t> other = counterparts[place];
    matches.push_back({other ? old.children()[*other] : nullptr, proposed.children()[place]});
    if (other) add_removed_from(*other + 1);
  }
  return matches;
}

std::vector<std::string> differing_attributes(const Element& old, const Element& proposed) {
  std::vector<std::string> names;
  for (const Element* side : {&proposed, &old}) {
    for (const Attribute& attribute : side->attributes()) {
      const std::string_view name = attribute.name();
      if (name == "id" || old.attribute(name) == proposed.attribute(name)) continue;
      if (side == &proposed || !proposed.attribute(name)) names.emplace_back(name);
    }
  }
  return names;
}

// Puts the matches back in their old order, with what is new at the end.
void restore_order(const Element& old, std::vector<Match>& matches) {
  std::map<const Element*, std::size_t> places;
  for (const Element* child : old.children()) places.emplace(child, places.size());
  places[nullptr] = old.children().size();
  std::ranges::stable_sort(matches, {}, [&](const Match& match) { return places[match.old]; });
}

// Tools write attributes, operations and sections in any order, to the same effect.
bool is_reordered(const Element& old, const std::vector<Match>& matches) {
  std::vector<const Element*> order;
  for (const Match& match : matches) {
    if (!match.old || !match.proposed) continue;
    const std::string_view name = match.old->name();
    if (scenario::is_resource_element(*match.old) || name == "resource_ref" ||
        name == "resource_set" || (name.starts_with("rsc_") && name != "rsc_defaults")) {
      order.push_back(match.old);
    }
  }
  auto next = order.begin();
  for (const Element* child : old.children()) {
    if (next != order.end() && *next == child) ++next;
  }
  return next != order.end();
}

std::string name_of(const Element& element) {
  if (element.name() == "node") return concat({"node ", element.attribute("uname").value_or("")});
  if (element.id().empty()) return concat({"<", element.name(), ">"});
  const bool is_constraint = element.name().starts_with("rsc_");
  return concat({is_constraint ? "constraint" : element.name(), " ", element.id()});
}

// "parameter ip of vip", "constraint vip-with-db".
std::string subject_of(const Element& element, const Path& path) {
  const auto owner = std::find_if(path.rbegin(), path.rend(), [](const Element* ancestor) {
    const std::string_view name = ancestor->name();
    return scenario::is_resource_element(*ancestor) || name == "node" || name == "template" ||
           name == "op" || name.starts_with("rsc_") || name == "op_defaults";
  });
  const std::string of_owner = owner == path.rend() ? "" : concat({" of ", name_of(**owner)});
  if (!is_named_pair(element)) return name_of(element) + of_owner;
  const std::string_view set = path.back()->name();
  std::string_view kind = "attribute ";
  if (set == "cluster_property_set") kind = "cluster option ";
  if (set == "meta_attributes") kind = "meta-attribute ";
  if (set == "utilization") kind = "utilization ";
  if (set == "instance_attributes" && owner != path.rend() && (*owner)->name() != "node") {
    kind = "parameter ";
  }
  return concat({kind, *element.attribute("name"), of_owner});
}

void collect_resources(const Element& element, bool deep, std::vector<std::string>& ids) {
  if (scenario::is_resource_element(element) || element.name() == "resource_ref")
    ids.emplace_back(element.id());
  for (const std::string_view end : {"rsc", "with-rsc", "first", "then"}) {
    if (const MaybeText id = element.attribute(end)) ids.emplace_back(*id);
  }
  if (!deep) return;
  for (const Element* child : element.children()) collect_resources(*child, deep, ids);
}

// A new set with one pair is how tools write a resource's first meta-attribute.
const Element* sole_pair(const Element& element) {
  const bool has_one = element.children().size() == 1 && is_named_pair(*element.children().front());
  return has_one ? element.children().front() : nullptr;
}

// `path` leads to the element, and includes it.
std::optional<std::string> redefined_by(const Match& match, const Path& path) {
  const auto is_holder = [](const Element* each) {
    return scenario::is_resource_element(*each) ||
           is_one_of(each->name(), {"template", "op", "op_defaults"});
  };
  const auto owner = std::find_if(path.rbegin(), path.rend(), is_holder);
  if (owner == path.rend() || (*owner)->name().starts_with("op")) return std::nullopt;
  const auto differs = [&](std::string_view name) {
    return match.old->attribute(name) != match.proposed->attribute(name);
  };
  const bool new_agent =
      owner == path.rbegin() && match.old && match.proposed &&
      (differs("class") || differs("provider") || differs("type") || differs("template"));
  if (!new_agent && !is_among_parameters(path)) return std::nullopt;
  return std::string((*owner)->name() == "primitive" ? (*owner)->id() : "");
}

// Parameters, by the id of what they belong to and their name.
using Parameters = std::set<std::pair<std::string_view, std::string_view>>;

// Those in or below the element whose value is a mask, or those whose value is not. `path` leads to
// its parent.
void collect_parameters(const Element& element, Path& path, bool masked, Parameters& found) {
  if (is_named_pair(element) && is_among_parameters(path)) {
    const std::string_view name = *element.attribute("name");
    if (is_masked(name, element.attribute("value").value_or("")) == masked) {
      found.emplace(path[path.size() - 2]->id(), name);
    }
  }
  path.push_back(&element);
  for (const Element* child : element.children()) collect_parameters(*child, path, masked, found);
  path.pop_back();
}

// A set that comes or goes is told by its pairs, and so is a node. `path` includes either.
void add_pairs(Path& path, const SecretFilter& filter, ConfigurationChange& change) {
  const Element& element = *path.back();
  const bool added = change.kind == kAdded;
  for (const Element* child : element.children()) {
    if (child->name() == "nvpair") {
      std::ranges::move(
          shown_values(added ? nullptr : child, added ? child : nullptr, path, filter),
          std::back_inserter(change.values));
    } else if (element.name() == "node") {
      path.push_back(child);
      add_pairs(path, filter, change);
      path.pop_back();
    }
  }
}

// `path` leads to the parent. One side of the match is null if the element comes or goes.
ConfigurationChange describe_change(Match match, Path path, const SecretFilter& filter) {
  const Element* element = match.proposed != nullptr ? match.proposed : match.old;
  ConfigurationChange change{.element = std::string(element->name()),
                             .xml_id = std::string(element->id()),
                             .line = element->line()};
  for (const Element* ancestor : path) collect_resources(*ancestor, false, change.resources);
  collect_resources(*element, true, change.resources);
  std::string what = " is changed";
  if (match.old == nullptr || match.proposed == nullptr) {
    change.kind = match.proposed != nullptr ? kAdded : kRemoved;
    what = match.proposed != nullptr ? " is added" : " is removed";
    if (scenario::is_resource_element(*element)) collect_resources(*element, true, change.defines);
    if (const Element* pair = sole_pair(*element)) {
      path.push_back(std::exchange(element, pair));
      (match.proposed != nullptr ? match.proposed : match.old) = pair;
    }
  } else if (!is_named_pair(*element)) {
    what += concat({" in ", list_text(differing_attributes(*match.old, *match.proposed))});
  }
  change.description = subject_of(*element, path) + what;
  change.values = shown_values(match.old, match.proposed, path, filter);
  path.push_back(element);
  if (change.kind != kModified) add_pairs(path, filter, change);
  change.redefines = redefined_by(match, path);
  return change;
}

ConfigurationChange describe_reordering(const Element& element) {
  ConfigurationChange change{
      .element = std::string(element.name()),
      .xml_id = std::string(element.id()),
      .line = element.line(),
      .description = concat({"the order within ", name_of(element), " is changed"})};
  collect_resources(element, true, change.resources);
  return change;
}

// Walks both trees, numbering the changes, and copies to `out` the side that each is to take.
class Merger {
 public:
  explicit Merger(const std::vector<bool>& taken) : taken_(&taken) {}
  Merger(SecretFilter filter, Parameters unmasked)
      : filter_(std::move(filter)), unmasked_(std::move(unmasked)) {}

  Document merge(const Document& current, const Document& proposal) {
    Element& root = out_.edit_root();
    if (const MaybeText schema = proposal.root().attribute("validate-with")) {
      out_.set_attribute(root, "validate-with", *schema);
    }
    merge(*current.root().child("configuration"), *proposal.root().child("configuration"), root);
    return out_;
  }

  std::vector<ConfigurationChange>& changes() { return changes_; }

 private:
  // Without a choice of changes, it takes and lists them all.
  template <typename Describe>
  bool takes(const Describe& describe) {
    if (taken_ != nullptr) return (*taken_)[count_++];
    changes_.push_back(describe());
    return true;
  }

  bool takes_match(const Match& match) {
    return takes([&] {
      ConfigurationChange change = describe_change(match, path_, filter_);
      change.writes_mask = writes_mask(match);
      return change;
    });
  }

  // A mask may also come in a new set, or with a resource that moves in the tree.
  bool writes_mask(const Match& match) {
    if (match.proposed == nullptr) return false;
    if (match.old != nullptr && !is_named_pair(*match.proposed)) return false;
    Parameters masked;
    collect_parameters(*match.proposed, path_, true, masked);
    return std::ranges::any_of(masked, [&](const auto& each) { return unmasked_.contains(each); });
  }

  bool takes_attributes(const Element& old, const Element& proposed) {
    return differing_attributes(old, proposed).empty() || takes_match({&old, &proposed});
  }

  void merge(const Element& old, const Element& proposed, Element& parent) {
    Element& merged = out_.append_child(parent, proposed.name());
    for (const Attribute& attribute :
         (takes_attributes(old, proposed) ? proposed : old).attributes()) {
      out_.set_attribute(merged, attribute.name(), attribute.value());
    }
    const std::vector<Match> matches = match_children(old, proposed);
    const bool keeps_order =
        is_reordered(old, matches) && !takes([&] { return describe_reordering(proposed); });
    path_.push_back(&proposed);
    std::vector<Match> built;
    for (const Match& match : matches) {
      const std::size_t count = merged.children().size();
      merge_child(match, merged);
      if (merged.children().size() > count) built.push_back({match.old, merged.children().back()});
    }
    path_.pop_back();
    if (!keeps_order) return;
    restore_order(old, built);
    Path order;
    for (const Match& match : built) order.push_back(match.proposed);
    out_.set_children(merged, order);
  }

  void merge_child(const Match& match, Element& parent) {
    if (match.old && match.proposed) return merge(*match.old, *match.proposed, parent);
    const bool added = match.proposed != nullptr;
    if (takes_match(match) == added) out_.append_copy(parent, added ? *match.proposed : *match.old);
  }

  const std::vector<bool>* taken_ = nullptr;
  std::size_t count_ = 0;
  SecretFilter filter_;
  Parameters unmasked_;  // Of the current configuration.
  Document out_{"cib"};
  Path path_;
  std::vector<ConfigurationChange> changes_;
};

}  // namespace

std::vector<ConfigurationChange> list_changes(const Document& current, const Document& proposal) {
  SecretFilter filter(current);
  filter.add_names(proposal);
  Parameters unmasked;
  Path path;
  collect_parameters(*current.root().child("configuration"), path, false, unmasked);
  Merger merger(std::move(filter), std::move(unmasked));
  merger.merge(current, proposal);
  return std::move(merger.changes());
}

Document take_changes(const Document& current, const Document& proposal,
                      const std::vector<bool>& taken) {
  return Merger(taken).merge(current, proposal);
}

}  // namespace forebeat::analysis
