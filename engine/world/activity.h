#pragma once

// What a cluster did to its resources that the states before and after do not show.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace forebeat {
struct Resource;
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

// The id under which a primitive is reported: its configured id or, for a container, its bundle's.
// Empty for a bundle's addresses and connections.
std::string_view reported_id(const Resource& primitive);

// What was done to one resource. The sets hold the names of nodes.
struct Activity {
  std::set<std::string, std::less<>> interrupted_on;
  std::set<std::string, std::less<>> migrated_from;
  std::set<std::string, std::less<>> started_on;
  bool reloaded = false;
};
// By reported_id.
using Activities = std::unordered_map<std::string, Activity>;

// For each top-level resource, those that a colocation or an order makes follow it.
using Followers = std::map<std::string, std::vector<std::string>, std::less<>>;
// Only what follows a promotable clone, directly or not.
Followers followers_of_promotables(const WorkingSet& scheduled);

}  // namespace forebeat::world
