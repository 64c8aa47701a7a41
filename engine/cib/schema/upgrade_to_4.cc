// Schema 4.0 removed <master>, several kinds of resource, and much that had been deprecated.

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/base/values.h"
#include "engine/cib/id_index.h"
#include "engine/cib/schema/rewriter.h"
#include "engine/cib/schema/upgrades.h"

namespace forebeat {
namespace {

using Ids = std::unordered_set<std::string_view>;

// The targets of references, as they were when it was made.
class Targets {
 public:
  Targets(const Element& configuration, const std::vector<Element*>& elements) {
    const auto is_reference = [](const Element* each) {
      return each->attribute("id-ref").has_value();
    };
    if (std::ranges::any_of(elements, is_reference)) index_.emplace(configuration);
  }

  // The element itself, unless it refers to one that exists.
  const Element& of(const Element& element) const {
    const MaybeText id = index_ ? element.attribute("id-ref") : std::nullopt;
    const Element* const target = id ? index_->find_first(element.name(), *id) : nullptr;
    return target != nullptr ? *target : element;
  }

 private:
  std::optional<IdIndex> index_;
};

void upgrade_master(Rewriter& rewriter, Element& master) {
  std::vector<const Element*> children(master.children().begin(), master.children().end());
  rewriter.rename(master, "clone");
  const std::string id =
      concat({"pcmk__3_10_upgrade-promotable-legacy-", master.id(), "-meta_attributes"});
  Element& set = rewriter.add(master, "meta_attributes", {{"id", id}, {"score", "INFINITY"}});
  rewriter.add(set, "nvpair",
               {{"id", id + "-promotable"}, {"name", "promotable"}, {"value", "true"}});
  children.insert(children.begin(), &set);
  rewriter.set_children(master, children);
}

void upgrade_masters(Rewriter& rewriter) {
  for (Element* master : rewriter.children(rewriter.section("resources"), "master")) {
    upgrade_master(rewriter, *master);
  }
}

// Drops pairs without a value, and spells out those that borrow a value under another name.
void complete_pairs(Rewriter& rewriter, const std::vector<Element*>& elements) {
  const Targets targets(rewriter.configuration(), elements);
  int borrowed = 0;
  for (Element* set : elements) {
    if (!is_attribute_set(*set)) continue;
    rewriter.remove_if(set, [&](Element& pair) {
      if (pair.name() != "nvpair") return false;
      const Element& target = targets.of(pair);
      const MaybeText value = target.attribute("value");
      // What else it lacks, or has by a slip, is for validation to name.
      if (!value && target.attribute("name") && target.attributes().size() == 2 &&
          target.attribute("id")) {
        return rewriter.report_dropped(
            target, concat({abridged(pair_name(target)), ", which has no value"}));
      }
      if (value && &target != &pair && pair.attribute("name")) {
        rewriter.unset(pair, "id-ref");
        rewriter.set(pair, "id",
                     concat({"pcmk__3_10_upgrade-", target.id(), "-", std::to_string(++borrowed)}));
        rewriter.set(pair, "value", *value);
      }
      return false;
    });
  }
}

void respell_options(Rewriter& rewriter, Element& set) {
  for (Element* each : rewriter.children(&set)) {
    Element& pair = *each;
    const std::string_view name = pair_name(pair);
    if (name == "stonith-action" && pair.attribute("value") == "poweroff") {
      rewriter.set(pair, "value", "off");
    } else if (is_one_of(name, {"crmd-integration-timeout", "crmd-finalization-timeout"})) {
      rewriter.set(pair, "name", concat({"join", name.substr(name.find('-'))}));
    } else if (name == "crmd-transition-delay") {
      rewriter.set(pair, "name", "transition-delay");
    }
  }
}

void respell_element(Rewriter& rewriter, Element& element) {
  if (element.name() == "cluster_property_set") respell_options(rewriter, element);
  if (is_one_of(element.name(), {"docker", "podman", "rkt"})) {
    rewriter.rename_attribute(element, "masters", "promoted-max");
  }
}

void drop_meta_attributes(Rewriter& rewriter, Element& owner,
                          std::initializer_list<std::string_view> names) {
  for (Element* set : rewriter.children(&owner, "meta_attributes")) {
    rewriter.remove_if(set, [&](const Element& pair) {
      return is_one_of(pair_name(pair), names) && rewriter.report_dropped(pair, pair_name(pair));
    });
  }
}

bool is_resource(const Element& element) {
  return is_one_of(element.name(), {"primitive", "group", "clone", "master", "bundle", "template"});
}

void upgrade_element(Rewriter& rewriter, Element& element) {
  respell_element(rewriter, element);
  const std::string_view name = element.name();
  if (name == "cluster_property_set") {
    rewriter.remove_if(&element, [&](const Element& pair) {
      return pair_name(pair) == "remove-after-stop" &&
             rewriter.report_dropped(pair, pair_name(pair));
    });
  } else if (name == "op" || name == "op_defaults") {
    drop_meta_attributes(rewriter, element, {"can_fail", "role_after_failure"});
  } else if (name == "rsc_defaults" || is_resource(element)) {
    drop_meta_attributes(rewriter, element, {"restart-type"});

  } else if (name == "date_spec" && element.attribute("moon")) {
    rewriter.report_dropped(element, "the phase of the moon");
    rewriter.unset(element, "moon");
  } else if (name == "fencing-topology") {
    rewriter.remove_if(&element, [&](const Element& level) {
      return parse_integer(level.attribute("index")) > 9 &&
             rewriter.report_dropped(level, "a fencing level above 9");
    });
  }
}

// Drops nagios, upstart and rkt resources, and whatever cannot do without them.
class UnsupportedResources {
 public:
  explicit UnsupportedResources(Rewriter& rewriter) : rewriter_(rewriter) {}

  void drop() {
    Element* const resources = rewriter_.section("resources");
    for (const Element* each : rewriter_.children(resources, "template")) {
      if (has_unsupported_class(*each)) templates_.insert(each->id());
    }
    drop_among(resources);
    if (dropped_.empty()) return;
    rewriter_.remove_if(rewriter_.section("constraints"), [&](Element& constraint) {
      return is_left_without_resource(constraint) &&
             rewriter_.report_dropped(constraint, "a constraint on a dropped resource");
    });
  }

 private:
  static bool has_unsupported_class(const Element& resource) {
    return is_one_of(resource.attribute("class").value_or(""), {"nagios", "upstart"});
  }

  static bool has_member(const Element& collective) {
    return collective.child("primitive") != nullptr || collective.child("group") != nullptr;
  }

  void drop_among(Element* parent) {
    rewriter_.remove_if(parent, [&](Element& resource) {
      if (!is_resource(resource) || !is_unsupported(resource)) return false;
      if (resource.name() != "template") dropped_.insert(resource.id());
      for (const Element* member : resource.children("primitive")) dropped_.insert(member->id());
      return rewriter_.report_dropped(resource, "a resource that needs nagios, upstart or rkt");
    });
  }

  bool is_unsupported(Element& resource) {
    if (has_unsupported_class(resource) || resource.child("rkt") != nullptr ||
        templates_.contains(resource.attribute("template").value_or("?"))) {
      return true;
    }
    if (!has_member(resource)) return false;
    drop_among(&resource);
    return !has_member(resource) && resource.name() != "bundle";
  }

  bool is_left_without_resource(Element& constraint) {
    for (const std::string_view side : {"rsc", "with-rsc", "first", "then"}) {
      const MaybeText id = constraint.attribute(side);
      if (id && dropped_.contains(*id)) return true;
    }
    if (constraint.child("resource_set") == nullptr) return false;
    rewriter_.remove_if(&constraint, [&](Element& set) {
      if (set.name() != "resource_set") return false;
      if (const MaybeText id = set.attribute("id-ref")) return dropped_.contains(*id);
      rewriter_.remove_if(&set, [&](const Element& each) { return dropped_.contains(each.id()); });
      if (set.children().empty()) dropped_.insert(set.id());
      return set.children().empty();
    });
    return constraint.child("resource_set") == nullptr;
  }

  Rewriter& rewriter_;
  Ids templates_;
  Ids dropped_;
};

// Puts sets behind their other siblings, by falling score.
void sort_sets(Rewriter& rewriter, Element& owner, const Targets& targets) {
  const auto rank = [&](const Element* child) -> std::pair<int, std::int64_t> {
    if (!is_attribute_set(*child)) return {0, 0};
    const Element& set = targets.of(*child);
    if (set.id() == "cib-bootstrap-options") return {1, 0};
    const std::string_view score = set.attribute("score").value_or("0");
    if (score.ends_with("INFINITY")) return {score.starts_with('-') ? 4 : 2, 0};
    return {3, ~parse_integer(score).value_or(0)};
  };
  if (std::ranges::is_sorted(owner.children(), {}, rank)) return;
  std::vector<const Element*> children(owner.children().begin(), owner.children().end());
  std::ranges::stable_sort(children, {}, rank);
  rewriter.set_children(owner, children);
}

// Keeps for each name the first pair after the last #default, or else that #default.
void drop_repeated_pairs(Rewriter& rewriter, Element& set, const Targets& targets) {
  if (set.children().size() < 2) return;
  const auto is_reset = [&](const Element* pair) {
    return targets.of(*pair).attribute("value") == "#default";
  };
  std::unordered_map<std::string_view, const Element*> winners;
  for (const Element* pair : rewriter.children(&set, "nvpair")) {
    const Element*& winner = winners[pair_name(targets.of(*pair))];
    if (winner == nullptr || is_reset(winner) || is_reset(pair)) winner = pair;
  }
  rewriter.remove_if(&set, [&](const Element& pair) {
    const std::string_view name = pair_name(targets.of(pair));
    return !name.empty() && winners[name] != &pair;
  });
}

void tidy(Rewriter& rewriter) {
  const std::vector<Element*> elements = rewriter.descendants(&rewriter.configuration());
  const Targets targets(rewriter.configuration(), elements);
  for (Element* element : elements) {
    if (is_attribute_set(*element)) {
      drop_repeated_pairs(rewriter, *element, targets);
    } else {
      sort_sets(rewriter, *element, targets);
    }
  }
}

}  // namespace

bool upgrade_to_4(Document& document, Diagnostics& diagnostics) {
  Rewriter rewriter(document, diagnostics, "3.0");
  const std::vector<Element*> elements = rewriter.descendants(&rewriter.configuration());
  complete_pairs(rewriter, elements);
  for (Element* element : elements) upgrade_element(rewriter, *element);
  UnsupportedResources(rewriter).drop();
  upgrade_constraints_to_4(rewriter);
  const auto is_master = [](const Element* each) { return each->name() == "master"; };
  if (!rewriter.changed() && std::ranges::none_of(elements, is_master)) return false;
  rewriter.restore_lost_targets();
  tidy(rewriter);
  rewriter.restore_lost_targets();
  upgrade_masters(rewriter);
  return true;
}

void respell_within_3(Document& document, Diagnostics& diagnostics) {
  Rewriter rewriter(document, diagnostics, "3.0");
  const std::vector<Element*> elements = rewriter.descendants(&rewriter.configuration());
  complete_pairs(rewriter, elements);
  for (Element* element : elements) respell_element(rewriter, *element);
  if (rewriter.changed()) rewriter.restore_lost_targets();
  upgrade_masters(rewriter);
}

}  // namespace forebeat
