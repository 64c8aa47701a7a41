#pragma once

// Runs failure tests on a small cluster, a line each.

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "engine/testing/test_cib.h"
#include "engine/world/settle.h"

namespace forebeat::world::agents {

// Pairs are written "name=value name=value"; a "~" in a value stands for a space.
std::string primitive(std::string_view id, std::string_view agent, std::string_view parameters = "",
                      std::string_view meta = "");
std::string clone_of(std::string_view id, std::string_view agent, std::string_view parameters = "",
                     std::string_view meta = "");
// The promotable clone db-clone of db.
std::string database(std::string_view agent, std::string_view parameters = "",
                     std::string_view meta = "");

// A cluster of the nodes a, b and so on, with fencing, in which nothing has run yet.
TestCib cluster_of(int nodes, std::string_view resources);
// Adds an address, ip, that starts after db is promoted and stops after it is demoted.
TestCib with_address(TestCib cib);

// A cluster that has been started from cold, and a second one read from the CIB which that left.
// Whatever is asked is asked of both, so it tests what a model reads as well as what it remembers.
class Trial {
 public:
  explicit Trial(const TestCib& cib, std::vector<std::string> models = {});

  // Steps are parted by ";" and the changes of one step by "+": "standby a + standby b; wait 1h".
  Plan plan(std::string_view story) const;
  // The cluster once the story is over, with only the CIB to remember it by.
  Trial saved_after(std::string_view story) const;

  // A letter for each node: P if the resource is promoted there, R if it runs, and - if not. A node
  // that was fenced has a ! too. "loops" if the cluster never settles.
  std::string after(std::string_view story, std::string_view resource = "db") const;
  // The values of a node attribute, with - where it is missing.
  std::string values_after(std::string_view story, std::string_view attribute = "master-db") const;
  bool disturbs(std::string_view story, std::string_view resource) const;

 private:
  Trial() = default;

  template <typename Read>
  std::string ask(std::string_view story, const Read& read) const;

  std::vector<std::string> models_;
  std::vector<Situation> starts_;
};

// The messages of the plan's assumptions, a line each.
std::string assumptions_of(const Plan& plan);

}  // namespace forebeat::world::agents
