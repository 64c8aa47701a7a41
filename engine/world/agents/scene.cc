#include "engine/world/agents/scene.h"

#include <algorithm>
#include <utility>

#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"

namespace forebeat::world::agents {
namespace {

using Kind = Variable::Kind;

std::string boolean_text(bool value) { return value ? "true" : "false"; }

std::string role_text(Role role) {
  if (role == Role::kPromoted) return "promoted";
  return role > Role::kStopped ? "unpromoted" : "stopped";
}

// Agents write plain pairs, so rules and references are not followed.
MaybeText pair_value(const Element* owner, std::string_view set_name, std::string_view name) {
  if (owner == nullptr) return std::nullopt;
  for (const Element* set : owner->children(set_name)) {
    for (const Element* pair : set->children()) {
      if (pair->attribute("name") == name) return pair->attribute("value");
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view service_id(const Resource& primitive) {
  return primitive.unique ? primitive.id : primitive.configured_id();
}

bool is_removed(const Resource& primitive) {
  return primitive.definition->element->name() == "lrm_resource";
}

const Node& attribute_holder(const Resource& primitive, const Node& node, bool arriving) {
  const Resource* launcher = launcher_of(node);
  if (launcher == nullptr || !primitive.attributes_from_host) return node;
  const Node* present = current_node(*launcher);
  const Node* next = launcher->assigned_node;
  const Node* host = next != nullptr && (arriving || present == nullptr) ? next : present;
  return host != nullptr ? *host : node;
}

std::vector<Resource*> primitives_of(WorkingSet& cluster, const Service& service) {
  std::vector<Resource*> found;
  Resource* root = cluster.resources.with_id(service.top_id);
  if (root == nullptr) root = cluster.resources.with_id(service.id);
  if (root == nullptr) return found;
  for_each_primitive(*root, [&](Resource& primitive) {
    if (service_id(primitive) == service.id) found.push_back(&primitive);
  });
  return found;
}

const Document& Scene::cib() const {
  return setting_.edited_cib != nullptr ? *setting_.edited_cib : setting_.cluster.document;
}

const Node* Scene::node_of(SiteIndex site) const {
  nodes_.resize(service_.sites.size());
  std::optional<const Node*>& node = nodes_[site];
  if (!node) node = setting_.cluster.nodes.named(service_.sites[site].node);
  return *node;
}

const Element* Scene::state_of(const Node& node) const {
  return cib().root().child("status")->child("node_state", node.xml_id);
}

// A remote node or a guest may have come up in the transition under way, and any node gone down.
bool Scene::is_online(SiteIndex site) const {
  const Node* node = node_of(site);
  if (node == nullptr) return false;
  if (service_.sites[site].alive) return true;
  if (setting_.scheduled && node->remote && node->connection != nullptr &&
      node->connection->next_role > Role::kStopped) {
    return true;
  }
  if (!node->online) return false;
  const Element* state = setting_.edited_cib != nullptr ? state_of(*node) : nullptr;
  return node->remote || state == nullptr || state->attribute("join") != "down";
}

// Before a cold start no node is online yet.
SiteIndex Scene::first_site() const {
  const bool any_online = std::ranges::any_of(setting_.cluster.nodes.ordered(), &Node::online);
  for (SiteIndex site = 0; site < service_.sites.size(); ++site) {
    const Node* node = node_of(site);
    if (node == nullptr || is_true(node->attributes.find("standby"))) continue;
    if (node->online || node->remote || !any_online) return site;
  }
  return 0;
}

Role Scene::planned_role(SiteIndex site) const {
  if (!setting_.scheduled) return service_.sites[site].role;
  for (const Resource* each : primitives_of(setting_.cluster, service_)) {
    const Node* node = each->assigned_node;
    if (node != nullptr && &attribute_holder(*each, *node, true) == node_of(site)) {
      return each->next_role;
    }
  }
  return Role::kStopped;
}

std::string Scene::fact(Fact fact, SiteIndex site) const {
  const WorkingSet& cluster = setting_.cluster;
  const Site& here = service_.sites[site];
  const Clone* clone = top(primitive_).as<Clone>();
  switch (fact) {
    case Fact::kResource:
      return service_.id;
    case Fact::kAgent:
      return service_.type;
    case Fact::kClone:
      return clone != nullptr ? std::string(top(primitive_).id) : "";
    case Fact::kCloneMax:
      return std::to_string(clone != nullptr ? clone->max_instances : 1);
    case Fact::kPromotable:
      return boolean_text(top(primitive_).promotable);
    case Fact::kCold:
      return boolean_text(service_.cold);
    case Fact::kNode:
      return here.node;
    case Fact::kSelf:
      return {};
    case Fact::kFirst:
      return boolean_text(site == first_site());
    case Fact::kOnline:
      return boolean_text(is_online(site));
    case Fact::kProbed:
      return boolean_text(here.probed);
    case Fact::kRole:
      return role_text(here.role);
    case Fact::kPlanned:
      return role_text(planned_role(site));
    case Fact::kRunning:
      return boolean_text(here.running());
    case Fact::kAlive:
      return boolean_text(here.alive);
    case Fact::kGiven:
      return boolean_text(here.given_score.has_value());
    case Fact::kNodes:
      return std::to_string(std::ranges::count(cluster.nodes.ordered(), false, &Node::remote));
    case Fact::kQuorum:
      return boolean_text(is_true(cib().root().attribute("have-quorum")));
    case Fact::kFencing:
      return boolean_text(cluster.options.fencing_enabled);
    case Fact::kReadAt:
      return std::to_string(service_.read_at);
  }
  return {};
}

MaybeText Scene::setting(const Variable& variable, SiteIndex site) const {
  if (variable.kind == Kind::kMeta) return primitive_.meta.find(variable.name);
  return parameters_of(setting_.cluster, primitive_, node_of(site)).find(variable.name);
}

MaybeText Scene::node_attribute(const Node& node, std::string_view name) const {
  if (setting_.edited_cib == nullptr) return node.attributes.find(name);
  const Element* state = state_of(node);
  const Element* transient = state != nullptr ? state->child("transient_attributes") : nullptr;
  if (const MaybeText value = pair_value(transient, "instance_attributes", name)) return value;
  const Element& nodes = *cib().root().child("configuration")->child("nodes");
  return pair_value(nodes.child("node", node.xml_id), "instance_attributes", name);
}

Scene::Place Scene::place_of(Kind kind, SiteIndex site, const std::string& name) {
  return {kind, kind == Kind::kProperty ? 0 : site, name};
}

std::string_view Scene::stored(const Place& place) const {
  if (place.kind == Kind::kProperty) {
    const Element* options = cib().root().child("configuration")->child("crm_config");
    return pair_value(options, "cluster_property_set", place.name).value_or("");
  }
  if (place.kind == Kind::kShared) {
    const auto found = shared_.find({service_.sites[place.site].node, place.name});
    return found == shared_.end() ? std::string_view() : found->second;
  }
  const Node* node = node_of(place.site);
  return node != nullptr ? node_attribute(*node, place.name).value_or("") : "";
}

std::string_view Scene::read(Kind kind, SiteIndex site, const std::string& name) const {
  const Place place = place_of(kind, site, name);
  const auto found = written_.find(place);
  return found != written_.end() ? found->second : stored(place);
}

bool Scene::write(Kind kind, SiteIndex site, const std::string& name, std::string value) {
  if (kind == Kind::kAttribute && !is_online(site)) return false;
  if (kind == Kind::kPermanent && node_of(site) == nullptr) return false;
  written_[place_of(kind, site, name)] = std::move(value);
  return true;
}

void Scene::flush(std::vector<Write>& writes, Memory::SharedValues& shared) {
  for (auto& [place, value] : std::exchange(written_, {})) {
    if (value == stored(place)) continue;
    if (place.kind == Kind::kShared) {
      const std::pair key(service_.sites[place.site].node, place.name);
      shared.erase(key);
      if (!value.empty()) shared.emplace(key, std::move(value));
    } else if (place.kind == Kind::kProperty) {
      writes.push_back({Write::Kind::kProperty, nullptr, place.name, std::move(value)});
    } else {
      const bool permanent = place.kind == Kind::kPermanent;
      writes.push_back({permanent ? Write::Kind::kPermanent : Write::Kind::kTransient,
                        node_of(place.site), place.name, std::move(value)});
    }
  }
}

bool Scene::has_constraint(std::string_view id) const {
  const Element& constraints = *cib().root().child("configuration")->child("constraints");
  return std::ranges::any_of(constraints.children(), [&](auto* each) { return each->id() == id; });
}

}  // namespace forebeat::world::agents
