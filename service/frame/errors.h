#pragma once

// Whatever reads a request or works on it throws a Refusal. `guarded` turns that into a status,
// once, and from there on the transports and clients deal in statuses alone.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "api/common.pb.h"
#include "engine/base/refusal.h"

namespace forebeat::service {

// A failed status with a stable code, for causes that are not in the CIB.
absl::Status make_error(absl::StatusCode status, std::string_view code, std::string message);

// A failed status that carries the refusal's code, id and line.
absl::Status to_status(const Refusal& refusal);

// What a failed status carries. One made elsewhere gives its message and a generic code.
Diagnostic diagnostic_of(const absl::Status& status);

Refusal response_too_large(std::size_t limit);

// Runs `work`, and turns whatever it throws into a status.
absl::Status guarded(const std::function<void()>& work);

// The public shape of a failed status. Its text is valid UTF-8, and short enough for a trailer.
v1::Error to_error(const absl::Status& status, std::string_view request_id = {});

// The value of gRPC's status details for a failed status, and back. Details that hold no Error
// give a status of just `code` and `message`.
std::string to_status_details(const absl::Status& status, std::string_view request_id);
absl::Status from_status_details(int code, const std::string& message, const std::string& details);

}  // namespace forebeat::service
