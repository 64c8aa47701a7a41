#pragma once

// Fencing erases a node's history and attributes, and with them most of what tells two scenarios
// apart. So the failed stops on one node mostly come to the very same situation, and what follows
// need be settled only once.

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/world/settle.h"

namespace forebeat::world {

// For scenarios whose situations have the same environment apart from the time. Any number of
// threads may use it.
class Sequels {
 public:
  using Play = std::function<Plan(const Situation&)>;

  // What `play` gives for a situation in which `node` has just been fenced, or gave for an equal
  // one. Assumptions and the status, which is out of date, are not compared, so `play` must not
  // depend on them.
  std::shared_ptr<const Plan> after(const std::string& node, const Situation& fenced,
                                    const Play& play);

  // How often `play` has been spared.
  std::size_t shared() const;

 private:
  struct Sequel {
    Situation start;
    Plan plan;
  };

  std::vector<std::shared_ptr<const Sequel>> latest_of(const std::string& node) const;

  mutable std::mutex mutex_;
  std::map<std::string, std::vector<std::shared_ptr<const Sequel>>> latest_;  // By node.
  std::size_t shared_ = 0;
};

}  // namespace forebeat::world
