#pragma once

// What the agents of a simulated cluster know that its CIB does not show, and why they did what
// they did.

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace forebeat::world::agents {

class Catalogue;
struct Service;

// Something that only a person can mend. The scenario's word for doing so is `repair`.
struct Repair {
  std::string resource;  // The primitive.
  std::string node;
  std::string outcome;  // "db stays stopped on hana1 until it is registered".
  std::string task;     // "Register HANA HA1 on hana1 as the secondary, and clean up db."

  bool operator==(const Repair&) const = default;
};

struct KeptAttribute {
  std::string attribute;
  std::string resource;
};

// A value, and cheap to copy: copies share each service until one of them changes it.
class Memory {
 public:
  using Services = std::map<std::string, std::shared_ptr<Service>, std::less<>>;
  // By node and name.
  using SharedValues = std::map<std::pair<std::string, std::string>, std::string>;

  // With the built-in models alone, or with these.
  Memory() = default;
  explicit Memory(Catalogue catalogue);

  // "the SAPHana agent lowers its score to 5, because PREFER_SITE_TAKEOVER is true", for any value
  // that the attribute has had on the way here; an empty value stands for its removal. Empty if no
  // model gave a reason.
  std::string why(std::string_view node, std::string_view attribute, std::string_view value) const;
  // "the pgsql agent refuses to start, because ...", of the last operation that its agent failed
  // there. `resource` is a primitive, without the number of an anonymous instance. May be empty.
  std::string refusal(std::string_view resource, std::string_view node) const;
  std::vector<Repair> repairs() const;
  // The node attributes that models set, promotion scores among them.
  std::vector<KeptAttribute> kept_attributes() const;
  // Whether a model steers the primitive. If not, its promotion scores stay as they are.
  bool is_modelled(std::string_view resource) const;

  // Takes what another copy remembers of a node, as when a partition heals.
  void take_node(const Memory& other, std::string_view node);

  // Differs when the agents' state does.
  std::size_t signature() const;
  bool operator==(const Memory& other) const;

  // The rest is for this package.
  const Catalogue& catalogue() const;
  const Services& services() const;
  const Service* find(std::string_view id) const;
  // The service must exist. What `services` and `find` returned before is no longer current.
  Service& edit(std::string_view id);
  void put(Service service);
  void erase(std::string_view id);
  const SharedValues& shared() const { return shared_; }
  SharedValues& shared() { return shared_; }

 private:
  Services& own_services();

  std::shared_ptr<const Catalogue> catalogue_;
  std::shared_ptr<Services> services_;
  SharedValues shared_;
};

}  // namespace forebeat::world::agents
