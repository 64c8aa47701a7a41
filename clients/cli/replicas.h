#pragma once

// Splits one sweep or suite over the replicas of a server.

#include <chrono>

#include "clients/cli/remote.h"

namespace forebeat::cli {

bool can_be_shared(const service::Message& request);

// Gives each address a share, and the share of one that dies to the next. `emit` gets the messages
// that one server would have sent, once all are known.
absl::Status call_replicas(const Server& server, const service::Method& method,
                           const service::Message& request,
                           const service::Emit<service::Message>& emit,
                           std::chrono::system_clock::time_point deadline);

}  // namespace forebeat::cli
