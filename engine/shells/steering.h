#pragma once

// What both tools leave to crm_resource and crm_attribute. All may throw a Refusal.

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scenario/change.h"
#include "engine/shells/session.h"

namespace forebeat::shells {

// The nodes on which any part of the resource runs, or is promoted. For a bundle, the hosts.
std::set<std::string> nodes_running(const ClusterStatus& status, std::string_view id,
                                    bool promoted);

// A move, ban or clear.
struct Relocation {
  std::string resource;
  std::optional<std::string> node;
  std::optional<std::string> lifetime;  // An ISO 8601 duration.
  bool promoted = false;                // Only that role is concerned.
};

// Without a node, these two ban the resource from where it runs. They return the id of their
// constraint, which is empty if they make none.
std::string move_resource(Session& session, const Relocation& move);
std::string ban_resource(Session& session, const Relocation& ban);
void ban_if_running(Session& session, const Relocation& ban);
void clear_resource(Session& session, const Relocation& clear, bool only_expired);

// A cleanup or a refresh. An empty resource or node stands for all. Unless it is `strict`, it takes
// in the whole group or clone.
void clean_up(Session& session, scenario::Change::Kind kind, std::string_view resource,
              std::string_view node, bool strict);

// Stops the resource, lets the cluster settle and starts it again.
void restart_resource(Session& session, std::string_view id, MaybeText node);

// Its <node>. A remote node that has none is given one, and so is any node of a whole
// configuration.
Item& node_named(Session& session, std::string_view name);
// The nodes that the words name, or with --all every node. Refuses "the node that this runs on".
std::vector<std::string> take_nodes(Session& session, const Command& command, Words& words);

// Starts or stops Pacemaker on the nodes, and waits for it.
void switch_nodes(Session& session, const Command& command, Words& words,
                  scenario::Change::Kind kind);

// For alerts and ACLs, which the scheduler never reads.
void pass_over(Session& session, const Command& command, Words& words);

}  // namespace forebeat::shells
