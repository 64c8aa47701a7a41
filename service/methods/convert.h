#pragma once

// Turns the engine's values into the messages that all methods share.

#include <cstddef>
#include <limits>
#include <span>

#include "api/cluster.pb.h"
#include "api/common.pb.h"
#include "api/transition.pb.h"
#include "engine/base/diagnostics.h"
#include "engine/base/role.h"
#include "engine/cib/secrets.h"
#include "engine/outcome/outcome.h"

namespace forebeat::service {

v1::Role to_proto(Role role);
v1::Severity to_proto(Severity severity);

void add_diagnostics(std::span<const Diagnostic> diagnostics,
                     google::protobuf::RepeatedPtrField<v1::Diagnostic>& out);

void add_decisions(std::span<const Decision> decisions,
                   google::protobuf::RepeatedPtrField<v1::Decision>& out);

void to_proto(const ClusterStatus& status, v1::ClusterState& out);

// How much of each action's attributes a graph shows.
struct GraphDetail {
  bool parameters = false;
  const SecretFilter* filter = nullptr;  // Without one, parameters are shown as they are.
  // Parameters can grow with the square of the cluster. Past this size a Refusal is thrown.
  std::size_t byte_limit = std::numeric_limits<std::size_t>::max();
};

void to_proto(const TransitionGraph& graph, v1::TransitionGraph& out,
              const GraphDetail& detail = {});

void add_scores(std::span<const ListingLine> listing,
                google::protobuf::RepeatedPtrField<v1::ScoreEntry>& out);
void add_utilization(std::span<const ListingLine> listing, v1::Utilization& out);

}  // namespace forebeat::service
