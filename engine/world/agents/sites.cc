#include "engine/world/agents/sites.h"

#include <algorithm>
#include <set>

#include "engine/model/resource_queries.h"
#include "engine/world/agents/scene.h"

namespace forebeat::world::agents {
namespace {

bool has_history(WorkingSet& cluster, const Node& node, std::string_view id) {
  return std::ranges::any_of(cluster.histories_of(node.name), [&](NodeHistory* history) {
    return !history->blocks_named(id).empty();
  });
}

bool is_set_in(const Element& element, std::string_view name) {
  return (element.name() == "nvpair" && element.attribute("name") == name) ||
         std::ranges::any_of(element.children(),
                             [&](auto* child) { return is_set_in(*child, name); });
}

}  // namespace

std::vector<ActiveInstance> active_instances(std::span<Resource* const> primitives) {
  std::vector<ActiveInstance> instances;
  for (Resource* primitive : primitives) {
    for (Node* node : primitive->active_nodes) {
      instances.push_back({primitive, node, &attribute_holder(*primitive, *node, false)});
    }
  }
  return instances;
}

void take_over_belief(Site& site, const ActiveInstance& instance) {
  site.role = instance.primitive->role == Role::kPromoted ? Role::kPromoted : Role::kUnpromoted;
  site.alive = !instance.primitive->failed && instance.node->online;
  site.probed = true;
  if (instance.node != instance.holder) site.guest = instance.node->name;
}

std::vector<Site> SiteFinder::candidates(std::span<Resource* const> primitives) const {
  const Resource& primitive = *primitives.front();
  const std::vector<ActiveInstance> instances = active_instances(primitives);
  const bool on_bundle_nodes = is_bundled(primitive) && !primitive.attributes_from_host;
  std::vector<Site> sites;
  for (const Node* node : loaded_.nodes) {
    const auto active = std::ranges::find(instances, node, &ActiveInstance::holder);
    const bool of_its_bundle =
        is_bundle_node(*node) && &outermost(*launcher_of(*node)) == &outermost(primitive);
    if (active == instances.end() && (on_bundle_nodes ? !of_its_bundle : is_bundle_node(*node))) {
      continue;
    }
    Site& site = sites.emplace_back(Site{.node = std::string(node->name)});
    if (active != instances.end()) {
      take_over_belief(site, *active);
    } else {
      site.probed = has_history(loaded_, *node, service_id(primitive));
    }
  }
  return sites;
}

// Not the constraint of a move or a ban, nor a rule about a date or a transient attribute.
bool SiteFinder::is_lasting(const Element& constraint) const {
  if (constraint.id().starts_with("cli-") || constraint.name() == "date_expression") return false;
  if (constraint.name() == "expression") {
    const std::string_view name = constraint.attribute("attribute").value_or("");
    return is_one_of(name, {"#uname", "#id", "#kind"}) ||
           is_set_in(*loaded_.section("nodes"), name);
  }
  return std::ranges::all_of(constraint.children(),
                             [&](auto* child) { return is_lasting(*child); });
}

void SiteFinder::drop_barred(const Resource& primitive, std::vector<Site>& sites) {
  const std::string score = concat({"master-", service_id(primitive)});
  const auto takes_part = [&](const Site& site) {
    const Node& node = *loaded_.nodes.named(site.node);
    return site.running() || is_bundle_node(node) || node.attributes.contains(score);
  };
  const bool has_constraints = loaded_.section("constraints")->child("rsc_location") != nullptr;
  if (!has_constraints || std::ranges::all_of(sites, takes_part)) return;
  if (!scheduled_) {
    scheduled_ = Run::load(loaded_.document, loaded_.environment);
    scheduled_->schedule({.status = {}, .placements = false, .decisions = false, .graph = false});
  }
  std::set<std::string_view> barred;
  std::set<std::string_view> invited;
  const Resource& root = *scheduled_->cluster().resources.with_id(outermost(primitive).id);
  for_each_in_tree(root, [&](const Resource& part) {
    for (const Location* location : part.locations) {
      const bool bars = location->cause.element != nullptr && location->role != Role::kPromoted &&
                        is_lasting(*location->cause.element);
      for (const Location::NodeScore& entry : location->scores) {
        if (entry.score >= 0) invited.insert(entry.node->name);
        if (entry.score <= -kInfinity && bars) barred.insert(entry.node->name);
      }
    }
  });
  const auto is_out = [&](const Site& site) {
    return !takes_part(site) && (barred.contains(site.node) ||
                                 (!loaded_.options.symmetric && !invited.contains(site.node)));
  };
  if (!std::ranges::all_of(sites, is_out)) std::erase_if(sites, is_out);
}

}  // namespace forebeat::world::agents
