#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Takes in a cluster node's <node_state>: its attributes, and whether it is online or to be fenced.
void read_cluster_node_state(WorkingSet& cluster, Node& node, const Element& state);

// Decides whether a remote or guest node is online, from what is known of its connection so far.
void judge_remote_node(Node& node);

void read_remote_node_state(WorkingSet& cluster, Node& node, const Element& state);

}  // namespace forebeat
