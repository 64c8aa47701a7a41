#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace forebeat::cli {

struct HostPort {
  std::string host;  // Without the brackets of an IPv6 address.
  std::string port;
};

// Reads "HOST:PORT,[::1]:PORT". Throws a Refusal.
std::vector<HostPort> parse_endpoints(std::string_view text);

struct Address {
  std::string target;     // For gRPC, as in "ipv4:192.0.2.1:50051".
  std::string authority;  // The HOST:PORT that it came from.
  bool is_loopback = false;
};

// Every address of every endpoint. It fails only if there is none, and is UNAVAILABLE if that may
// pass.
absl::StatusOr<std::vector<Address>> resolve(std::span<const HostPort> endpoints);

}  // namespace forebeat::cli
