#include "engine/stages/constraints/locations.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <utility>

#include "engine/base/rules.h"
#include "engine/cib/pattern.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"

namespace forebeat {
namespace {

using Submatches = std::span<const std::string_view>;

class LocationReader {
 public:
  LocationReader(WorkingSet& cluster, References& references, const Element& constraint)
      : cluster_(cluster), references_(references), constraint_(constraint) {}

  void read() {
    const auto sets = references_.sets_of(constraint_, {{"rsc", "role", "role"}});
    if (!sets) return;
    discovery_ = read_discovery();
    if (!sets->empty()) {
      read_sets(*sets);
    } else if (const MaybeText pattern = constraint_.attribute("rsc-pattern");
               pattern && !constraint_.attribute("rsc")) {
      read_pattern(*pattern);
    } else if (Resource* resource =
                   references_.require(constraint_, constraint_.attribute("rsc"))) {
      locate(*resource, nullptr, {});
    }
  }

 private:
  Discovery read_discovery() {
    const std::string_view text = constraint_.attribute("resource-discovery").value_or("always");
    if (equals_ignoring_case(text, "never")) return Discovery::kNever;
    if (equals_ignoring_case(text, "exclusive")) return Discovery::kExclusive;
    if (!equals_ignoring_case(text, "always")) {
      references_.reject(constraint_, "invalid-resource-discovery",
                         concat({"has \"", text, "\" for resource-discovery, so always applies"}));
    }
    return Discovery::kAlways;
  }

  void read_sets(const std::vector<ResourceSet>& sets) {
    for (const ResourceSet& set : sets) {
      if (!set.attribute("id")) {
        references_.reject(constraint_, "unnamed-set", "has a set without an id");
        return;
      }
      for (const std::string_view id : set.members) {
        Resource* resource = references_.require(constraint_, id);
        if (resource == nullptr) return;
        locate(*resource, &set, {});
      }
    }
  }

  void read_pattern(std::string_view text) {
    const bool inverted = text.starts_with('!');
    const auto pattern = Pattern::compile(text.substr(inverted ? 1 : 0), constraint_.source());
    if (!pattern) {
      references_.reject(constraint_, "invalid-pattern", "has an invalid rsc-pattern");
      return;
    }
    cluster_.budget.charge(cluster_.resources.top_level().size());
    for (Resource* resource : cluster_.resources) {
      const auto match = pattern->search(resource->id);
      if (match.has_value() != inverted) locate(*resource, nullptr, match ? *match : Submatches{});
    }
  }

  MaybeText attribute(const ResourceSet* set, std::string_view name) const {
    const MaybeText of_set = set != nullptr ? set->attribute(name) : std::nullopt;
    return of_set ? of_set : constraint_.attribute(name);
  }

  void locate(Resource& resource, const ResourceSet* set, Submatches submatches) {
    const MaybeText node_name = constraint_.attribute("node");
    const MaybeText score_text = attribute(set, "score");
    if (!node_name || !score_text) {
      for (const Element* rule : constraint_.children("rule")) {
        locate_by_rule(resource, *rule, submatches);
        if (!cluster_.release.has(Rule::kSeveralLocationRules)) break;
      }
      return;
    }
    Node* node = cluster_.nodes.named(*node_name);
    if (node == nullptr) {
      cluster_.diagnostics.note("unknown-node", constraint_.source(),
                                concat({"the constraint ", constraint_.id(), " names ", *node_name,
                                        ", which is no node, and has no effect"}));
      return;
    }
    const std::optional<Score> score = references_.score(constraint_, *score_text);
    const std::optional<Role> role = references_.role(constraint_, attribute(set, "role"));
    if (score && role) add(resource, *role, {{node, *score}});
  }

  const Element* usable_rule(const Element& written) {
    const Element* rule = cluster_.evaluator.resolve(written);
    if (rule == nullptr) return nullptr;
    const std::string_view combine = rule->attribute("boolean-op").value_or("and");
    if (rule->id().empty() ||
        !(equals_ignoring_case(combine, "and") || equals_ignoring_case(combine, "or"))) {
      references_.reject(constraint_, "invalid-rule",
                         "has a rule without an id or a valid boolean-op");
      return nullptr;
    }
    if (!rule->attribute("score") && !rule->attribute("score-attribute") &&
        !cluster_.release.has(Rule::kMissingScoreAttribute)) {
      references_.reject(constraint_, "invalid-rule", "has a rule without a score, and is ignored");
      return nullptr;
    }
    return rule;
  }

  // Nullopt leaves the node out.
  std::optional<Score> score_from(std::string_view attribute, const Resource& resource,
                                  const Node& node) const {
    const MaybeText text = attribute_for(resource, node, attribute, HostChoice::kFirstActive);
    if (!text && cluster_.release.has(Rule::kMissingScoreAttribute)) return -kInfinity;
    return cluster_.parse_score(text);
  }

  void locate_by_rule(Resource& resource, const Element& written, Submatches submatches) {
    const Element* rule = usable_rule(written);
    const auto role = rule ? references_.role(constraint_, rule->attribute("role")) : std::nullopt;
    if (!role) return;
    const MaybeText attribute = rule->attribute("score-attribute");
    const std::string attribute_name = expand_submatches(attribute.value_or(""), submatches);
    const std::optional<Score> fixed =
        attribute ? std::nullopt
                  : references_.score(constraint_, rule->attribute("score").value_or("0"));
    if (!attribute && !fixed) return;

    std::vector<Location::NodeScore> scores;
    const Release& release = cluster_.release;
    const bool old_sources = release.has(Rule::kValueSourceNeedsPattern);
    const bool has_sources = !old_sources || !submatches.empty();
    const bool adds_base_score = release.has(Rule::kOrRulesAddBaseScore) &&
                                 equals_ignoring_case(rule->attribute("boolean-op"), "or");
    RuleInput input{.meta_attributes = has_sources ? &resource.meta : nullptr,
                    .submatches = submatches};
    for (Node* node : cluster_.nodes) {
      input.node_attributes = &node->attributes;
      if (has_sources)
        input.parameters = &parameters_of(cluster_, resource, old_sources ? nullptr : node);
      if (!cluster_.evaluator.passes(*rule, input)) continue;
      const std::optional<Score> score =
          fixed ? fixed : score_from(attribute_name, resource, *node);
      if (score)
        scores.push_back({node, add_scores(adds_base_score ? node->base_score : 0, *score)});
    }
    // Pacemaker lists them backwards, which shows in the hash order of the score table.
    if (!adds_base_score) std::ranges::reverse(scores);
    add(resource, *role, std::move(scores));
  }

  void add(Resource& resource, Role role, std::vector<Location::NodeScore> scores) {
    if (discovery_ == Discovery::kExclusive) resource.exclusive_discovery = true;
    add_location(cluster_, {&resource,
                            {Cause::Kind::kLocation, &constraint_, &resource},
                            role == Role::kUnpromoted ? Role::kUnknown : role,
                            discovery_,
                            std::move(scores)});
  }

  WorkingSet& cluster_;
  References& references_;
  const Element& constraint_;
  Discovery discovery_ = Discovery::kAlways;
};

void apply_to_tree(const Location& location, Resource& resource);

// Later members follow the first, so they get only the entries and not the scores.
void apply_to_members(const Location& location, const Resource& group) {
  apply_to_tree(location, *group.children.front());
  Location later = location;
  if (group.as<Group>()->colocated) {
    std::ranges::reverse(later.scores);
    for (Location::NodeScore& entry : later.scores) entry.score = 0;
  }
  for (Resource* member : std::span(group.children).subspan(1)) apply_to_tree(later, *member);
}

void apply_to_replicas(const Location& location, const Bundle& bundle) {
  for (const Replica& replica : bundle.replicas) {
    apply_to_tree(location, *replica.container);
    if (replica.address != nullptr) apply_to_tree(location, *replica.address);
  }
  if (bundle.inner_clone != nullptr && location.role == Role::kPromoted) {
    bundle.inner_clone->locations.push_back(&location);
  }
}

void apply_to_tree(const Location& location, Resource& resource) {
  if (apply_location(location, resource.next_role, resource.table)) {
    resource.exclusive_discovery = true;
  }
  std::visit(
      ByKind{[](const Primitive&) {}, [&](const Group&) { apply_to_members(location, resource); },
             [&](const Clone&) {
               for (Resource* instance : resource.children) apply_to_tree(location, *instance);
             },
             [&](const Bundle& bundle) { apply_to_replicas(location, bundle); }},
      resource.kind);
}

}  // namespace

void read_location(WorkingSet& cluster, References& references, const Element& constraint) {
  LocationReader(cluster, references, constraint).read();
}

void add_location(WorkingSet& cluster, Location location) {
  cluster.budget.charge_memory(sizeof(Location) +
                               (location.scores.size() * sizeof(Location::NodeScore)));
  cluster.locations.push_back(std::move(location));
  const Location& stored = cluster.locations.back();
  stored.resource->locations.push_back(&stored);
}

void apply_locations(WorkingSet& cluster) {
  for (const Location& location : std::views::reverse(cluster.locations)) {
    cluster.budget.charge(location.scores.size() * (1 + location.resource->children.size()));
    apply_to_tree(location, *location.resource);
  }
}

}  // namespace forebeat
