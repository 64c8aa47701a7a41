#include "engine/analysis/sweep/parts.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_set>
#include <utility>

#include "engine/model/resource_queries.h"
#include "engine/world/agents/service.h"

namespace forebeat::analysis {
namespace {

using Names = std::unordered_map<std::string_view, Part>;

// Each is followed by the id of a resource.
constexpr auto kResourcePrefixes =
    std::to_array<std::string_view>({"fail-count-", "last-failure-", "master-"});

template <typename Visit>
void for_each_element(const Element& element, const Visit& visit) {
  visit(element);
  for (const Element* child : element.children()) for_each_element(*child, visit);
}

bool is_resource(const Element& element) {
  return is_one_of(element.name(), {"primitive", "group", "clone", "bundle"});
}

Part find_part(const Names& names, std::string_view resource) {
  auto found = names.find(resource);
  if (found == names.end()) found = names.find(base_name(resource));
  return found != names.end() ? found->second : kCore;
}

// The resource in the name of an attribute that begins with one of the prefixes.
MaybeText resource_in(std::string_view name, std::span<const std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (name.starts_with(prefix)) return name.substr(0, name.find('#')).substr(prefix.size());
  }
  return std::nullopt;
}

// Those of the prefixes with which no rule, colocation or fencing level can name an attribute.
std::vector<std::string_view> unread_prefixes(const Element& configuration) {
  std::vector<std::string_view> prefixes(kResourcePrefixes.begin(), kResourcePrefixes.end());
  for_each_element(configuration, [&](const Element& element) {
    for (const Attribute& attribute : element.attributes()) {
      if (!attribute.name().ends_with("attribute")) continue;
      // What follows a % comes from a pattern, and can be anything.
      const std::size_t open = attribute.value().find('%');
      const std::string known = lower_case(attribute.value().substr(0, open));
      std::erase_if(prefixes, [&](std::string_view prefix) {
        return known.starts_with(prefix) ||
               (open != std::string::npos && prefix.starts_with(known));
      });
    }
  });
  return prefixes;
}

bool reads_only_its_score(const world::agents::Model& model) {
  return std::ranges::all_of(model.variables, [&](const world::agents::Variable& variable) {
    return !variable.is_node_attribute() || &variable == &model.variables[model.score];
  });
}

bool is_needed_by_others(const WorkingSet& cluster, const Resource& resource) {
  return resource.fence_device || resource.connection || resource.is<Bundle>() ||
         resource.launcher != nullptr || !resource.launched.empty() ||
         std::ranges::any_of(resource.active_nodes, &Node::remote) ||
         (resource.priority != 0 && cluster.options.priority_fencing_delay > 0);
}

// Starts with a part for each child of <resources> and <constraints>, and joins them.
class Joiner {
 public:
  Joiner(const world::Situation& situation, const WorkingSet& cluster) : cluster_(cluster) {
    for (const Element* resource : cluster.section("resources")->children())
      add_resource(*resource);
    for (const Element* constraint : cluster.section("constraints")->children())
      add_constraint(*constraint);
    join_by_references();
    join_by_plan();
    join_by_dots();
    join_by_agents(situation.agents);
    numbers_.resize(leaders_.size());
    for (Part part = 0; part < leaders_.size(); ++part) {
      numbers_[part] = leader(part) == part ? count_++ : numbers_[leader(part)];
    }
  }

  std::size_t count() const { return count_; }
  Part part_of(const Element& element) const { return numbers_[first_part_of(element)]; }
  Names resources() && {
    for (auto& [name, part] : resources_) part = numbers_[part];
    return std::move(resources_);
  }

 private:
  Part first_part_of(const Element& element) const {
    const auto found = elements_.find(&element);
    return found != elements_.end() ? found->second : kCore;
  }

  Part add(const Element& element) {
    return elements_[&element] = leaders_.emplace_back(static_cast<Part>(leaders_.size()));
  }

  Part leader(Part part) {
    while (leaders_[part] != part) part = leaders_[part] = leaders_[leaders_[part]];
    return part;
  }

  // The lower one leads, so the core stays the core.
  void join(Part a, Part b) {
    a = leader(a);
    b = leader(b);
    leaders_[std::max(a, b)] = std::min(a, b);
  }

  Part named(std::string_view resource) const { return find_part(resources_, resource); }
  Part holding(const Resource& resource) const { return named(outermost(resource).id); }

  void add_resource(const Element& outermost) {
    if (!is_resource(outermost)) return;
    const Part part = add(outermost);
    for_each_element(outermost, [&](const Element& element) {
      if (is_resource(element)) join(part, resources_.emplace(element.id(), part).first->second);
    });
  }

  // A location or a ticket for a pattern, a tag or a template joins nothing. It stays in the core,
  // and applies to those of its resources that an excerpt has.
  void add_constraint(const Element& constraint) {
    const bool has_one_side = constraint.child("resource_set") == nullptr &&
                              is_one_of(constraint.name(), {"rsc_location", "rsc_ticket"});
    if (has_one_side && named(constraint.attribute("rsc").value_or("")) == kCore) return;
    const Part part = add(constraint);
    std::unordered_set<std::string_view> seen;
    for_each_element(constraint, [&](const Element& element) {
      for (const std::string_view side : {"rsc", "with-rsc", "first", "then"}) {
        if (const MaybeText name = element.attribute(side)) join_named(part, *name, seen);
      }
      if (element.name() == "resource_ref") join_named(part, element.id(), seen);
      // The counting actions of orders are told apart by these ids, but not by their case.
      if (!is_one_of(element.name(), {"rsc_order", "resource_set"})) return;
      join(part, counters_.emplace(lower_case(element.id()), part).first->second);
    });
  }

  void join_named(Part part, std::string_view name, std::unordered_set<std::string_view>& seen) {
    if (!seen.insert(name).second) return;
    cluster_.budget.check_stack();
    bool stands_for_others = false;
    for (const auto* lists : {&cluster_.template_users, &cluster_.tags}) {
      const auto found = lists->find(name);
      if (found == lists->end()) continue;
      stands_for_others = true;
      for (const std::string_view member : found->second) join_named(part, member, seen);
    }
    if (!stands_for_others || named(name) != kCore) join(part, named(name));
  }

  void join_by_references() {
    std::unordered_multimap<std::string_view, Part> referrers;
    for (const Element* section : cluster_.document.root().child("configuration")->children()) {
      for (const Element* child : section->children()) {
        const Part part = first_part_of(*child);
        for_each_element(*child, [&](const Element& element) {
          if (const MaybeText id = element.attribute("id-ref")) referrers.emplace(*id, part);
          if (element.attribute("name") != "container") return;
          join(part, named(element.attribute("value").value_or("")));
        });
      }
    }
    if (referrers.empty()) return;
    for (const auto& [child, part] : elements_) {
      for_each_element(*child, [&, part = part](const Element& element) {
        const auto [first, end] = referrers.equal_range(element.id());
        for (auto referrer = first; referrer != end; ++referrer) join(part, referrer->second);
      });
    }
  }

  void join_by_plan() {
    for (const Resource* resource : cluster_.resources) {
      const auto is_needed = [&](const Resource& each) {
        return is_needed_by_others(cluster_, each);
      };
      if (any_in_tree(*resource, is_needed)) join(kCore, holding(*resource));
    }
    for (const Colocation& each : cluster_.colocations) join(*each.dependent, *each.primary);
    for (const OrderingRecord& each : cluster_.transition.records()) {
      if (each.first.resource && each.then.resource)
        join(*each.first.resource, *each.then.resource);
    }
  }

  void join(const Resource& a, const Resource& b) {
    if (&outermost(a) != &outermost(b)) join(holding(a), holding(b));
  }

  // To Pacemaker, the fail counts of "a-b" are also those of "a.b".
  void join_by_dots() {
    for (const auto& [pattern, part] : resources_) {
      if (pattern.find('.') == std::string_view::npos) continue;
      for (const auto& [name, other] : resources_) {
        const auto matches = [](char a, char b) { return a == '.' || a == b; };
        if (std::ranges::equal(pattern, name, matches)) join(part, other);
      }
    }
  }

  void join_by_agents(const world::agents::Memory& agents) {
    for (const auto& [id, service] : agents.services()) {
      const world::agents::Model& model = *service->model;
      if (model.acts_at(world::agents::Moment::kRest) || !model.repairs.empty())
        join(kCore, named(id));
      for (const std::string& attribute : service->attributes) {
        if (const MaybeText owner = resource_in(attribute, kResourcePrefixes))
          join(named(id), named(*owner));
      }
    }
  }

  const WorkingSet& cluster_;
  std::vector<Part> leaders_ = {kCore};
  std::unordered_map<const Element*, Part> elements_;
  Names resources_;
  std::unordered_map<std::string, Part> counters_;
  std::vector<Part> numbers_;  // The final part, by the first.
  Part count_ = 0;
};

}  // namespace

template <typename Owner>
void Parts::add_list(std::vector<const Element*> path, const Owner& owner_of) {
  List list{std::move(path)};
  for (const Element* child : list.path.back()->children()) list.owners.push_back(owner_of(*child));
  if (std::ranges::count(list.owners, kCore) < std::ssize(list.owners))
    lists_.push_back(std::move(list));
}

Parts::Parts(const world::Situation& situation, const WorkingSet& scheduled) : cib_(situation.cib) {
  const Element* configuration = cib_.root().child("configuration");
  Joiner joiner(situation, scheduled);
  count_ = joiner.count();
  for (const std::string_view section : {"resources", "constraints"}) {
    add_list({configuration, configuration->child(section)},
             [&](const Element& child) { return joiner.part_of(child); });
  }
  by_resource_ = std::move(joiner).resources();
  own_prefixes_ = unread_prefixes(*configuration);
  for (const Element* tags : configuration->children("tags")) {
    for (const Element* tag : tags->children()) {
      add_list({configuration, tags, tag}, [&](const Element& member) { return of(member.id()); });
    }
  }
  // The names of the attributes that a model reads are known only once it runs.
  add_status_lists(std::ranges::all_of(situation.agents.services(), [](const auto& each) {
    return reads_only_its_score(*each.second->model);
  }));
}

void Parts::add_status_lists(bool with_attributes) {
  const Element* status = cib_.root().child("status");
  for (const Element* state : status->children("node_state")) {
    const Element* lrm = state->child("lrm");
    if (const Element* blocks = lrm != nullptr ? lrm->child("lrm_resources") : nullptr) {
      add_list({status, state, lrm, blocks}, [&](const Element& block) { return of(block.id()); });
    }
    const Element* transient = state->child("transient_attributes");
    if (transient == nullptr || !with_attributes) continue;
    for (const Element* set : transient->children()) {
      add_list({status, state, transient, set}, [&](const Element& pair) {
        return owner_of_attribute(pair.attribute("name").value_or("")).value_or(kCore);
      });
    }
  }
}

Part Parts::of(std::string_view resource) const { return find_part(by_resource_, resource); }

std::optional<Part> Parts::owner_of_attribute(std::string_view name) const {
  const MaybeText resource = resource_in(name, own_prefixes_);
  if (!resource || !by_resource_.contains(base_name(*resource))) return std::nullopt;
  return of(*resource);
}

Document Parts::excerpt(const PartSet& kept) const {
  Document excerpt = cib_;
  std::vector<const Element*> children;
  for (const auto& [path, owners] : lists_) {
    children.clear();
    const std::span<const Element* const> all = path.back()->children();
    for (std::size_t place = 0; place < all.size(); ++place) {
      if (kept[owners[place]]) children.push_back(all[place]);
    }
    Element* list = &excerpt.edit_root();
    for (const Element* step : path) list = &excerpt.edit_child(*list, *step);
    excerpt.set_children(*list, children);
  }
  return excerpt;
}

}  // namespace forebeat::analysis
