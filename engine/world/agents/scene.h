#pragma once

// What one service's agents can see of the cluster at one moment, and what they write there.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/agents/answer.h"
#include "engine/world/agents/service.h"

namespace forebeat::world::agents {

// The cluster in which agents are asked.
struct Setting {
  WorkingSet& cluster;
  // The CIB as it is now, or null if it has not been edited since `cluster` was loaded from it.
  const Document* edited_cib = nullptr;
  bool scheduled = false;  // Whether `cluster` has the plan of the transition under way.
};

// The id of the service that a primitive belongs to.
std::string_view service_id(const Resource& primitive);

// Whether it is no longer in the configuration, so that only its history names it.
bool is_removed(const Resource& primitive);

// The node that has the attributes of an instance on `node`. A container's host is the one that it
// is going to if `arriving`, and otherwise the one that it is on.
const Node& attribute_holder(const Resource& primitive, const Node& node, bool arriving);

// The primitives of a service: one, or each instance's. Empty if it is gone from the cluster.
std::vector<Resource*> primitives_of(WorkingSet& cluster, const Service& service);

// A place in Service::sites.
using SiteIndex = std::size_t;

class Scene {
 public:
  // `primitive` is any of the service's. All must outlive the scene.
  Scene(const Setting& setting, const Resource& primitive, const Service& service,
        const Memory::SharedValues& shared)
      : setting_(setting), primitive_(primitive), service_(service), shared_(shared) {}

  const Service& service() const { return service_; }
  Budget& budget() const { return setting_.cluster.budget; }
  // Null if the node is gone from the configuration.
  const Node* node_of(SiteIndex site) const;
  bool is_online(SiteIndex site) const;

  // Kind::kSelf is not for the scene to say.
  std::string fact(Fact fact, SiteIndex site) const;
  // A parameter or meta-attribute as it is configured now.
  MaybeText setting(const Variable& variable, SiteIndex site) const;

  // An attribute, property or shared value, with the writes of this moment.
  std::string_view read(Variable::Kind kind, SiteIndex site, const std::string& name) const;
  // Returns false if it cannot be written: a node that is down has no transient attributes.
  bool write(Variable::Kind kind, SiteIndex site, const std::string& name, std::string value);
  // Hands over the writes that change something, and applies those to shared values.
  void flush(std::vector<Write>& writes, Memory::SharedValues& shared);

  bool has_constraint(std::string_view id) const;

 private:
  struct Place {
    Variable::Kind kind = Variable::Kind::kAttribute;
    SiteIndex site = 0;
    std::string name;

    auto operator<=>(const Place&) const = default;
  };

  static Place place_of(Variable::Kind kind, SiteIndex site, const std::string& name);
  const Document& cib() const;
  const Element* state_of(const Node& node) const;
  std::string_view stored(const Place& place) const;
  MaybeText node_attribute(const Node& node, std::string_view name) const;
  SiteIndex first_site() const;
  Role planned_role(SiteIndex site) const;

  Setting setting_;
  const Resource& primitive_;
  const Service& service_;
  const Memory::SharedValues& shared_;
  std::map<Place, std::string> written_;
  mutable std::vector<std::optional<const Node*>> nodes_;
};

}  // namespace forebeat::world::agents
