#pragma once

// Every action of a resource comes into being through a request. A request reuses the oldest action
// with its key that is on the node or on none, and judges anew whether it can run. So, as in
// Pacemaker, a repeated request can make an action runnable again and erase its reason.

#include <cstdint>
#include <string_view>

#include "engine/model/working_set.h"

namespace forebeat {

enum class Need : std::uint8_t { kOptional, kRequired };

constexpr Need required_if(bool condition) { return condition ? Need::kRequired : Need::kOptional; }

// Without a node, an action on any node is reused.
Action& request(WorkingSet& cluster, Resource& resource, ActionKey key, Node* node, Need need);

// For an operation that the configuration or the history names.
Action& request_operation(WorkingSet& cluster, Resource& resource, std::string_view name,
                          IntervalMs interval, Node* node, Need need);

// An action of a group, clone or bundle, or a frame of notifications. It has no node.
Action& request_pseudo(WorkingSet& cluster, Resource& resource, ActionKey key, Need need,
                       bool runnable = true);

// Turns the recurring operation's action on the node into its cancellation.
Action& request_cancel(WorkingSet& cluster, Resource& resource, std::string_view name,
                       IntervalMs interval, Node& node);

Action& request_failcount_clearing(WorkingSet& cluster, Resource& resource, Node& node);

// Has the resource's history on the node deleted between its stop and its start, if that can be
// done.
void request_cleanup(WorkingSet& cluster, Resource& resource, Node& node, Need need);

// A new optional and runnable pseudo-action that belongs to no resource.
Action& create_cluster_pseudo_action(WorkingSet& cluster, std::string_view name,
                                     Node* node = nullptr);

}  // namespace forebeat
