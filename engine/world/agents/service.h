#pragma once

// What is remembered of one modelled resource. The instances of an anonymous clone are one service;
// each instance of a unique clone is a service of its own.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/role.h"
#include "engine/base/values.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/agents/memory.h"

namespace forebeat::world::agents {

// Why an agent gave an attribute a value.
struct Note {
  bool operator==(const Note&) const = default;

  std::string attribute;
  std::string value;
  std::string sentence;
};

// The service on one node.
struct Site {
  bool running() const { return role != Role::kStopped; }
  bool operator==(const Site&) const = default;

  std::string node;   // Where its attributes are: with container-attribute-target=host, the host.
  std::string guest;  // In that case, the node inside which it last ran.
  Role role = Role::kStopped;  // As the cluster believes. Never kStarted.
  bool alive = false;          // It runs, and has not died.
  bool unnoticed = false;      // It has died, and no monitor has found out yet.
  bool probed = false;         // The CIB had its history there.
  std::optional<std::string> given_score;
  // By Variable::slot: the state, the settings that it was started with, and what it last wrote.
  std::vector<std::string> slots;
  std::vector<Note> notes;
  std::string refusal;  // Why its last operation that failed did so.
};

struct Service {
  Site* site_on(std::string_view node);
  const Site* site_on(std::string_view node) const;
  bool operator==(const Service&) const = default;

  std::string id;      // The name of its history, which is also the one in its score.
  std::string top_id;  // Of the outermost resource around it.
  std::string type;    // Of its agent.
  SharedModel chosen;  // The model for its agent.
  SharedModel model;   // The same, or the default one if the CIB contradicts that.
  EpochSeconds read_at = 0;
  bool cold = false;                    // The CIB had no history of it.
  std::vector<Site> sites;              // In node order.
  std::vector<std::string> attributes;  // The names of the node attributes that it sets.
  std::vector<Repair> repairs;

  // Its monitors get a turn only if something has happened to it, or what they read has changed.
  // That is what keeps a cluster at rest at rest.
  bool awake = false;
  std::size_t inputs_at_rest = 0;
};

}  // namespace forebeat::world::agents
